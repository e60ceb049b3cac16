"""The site for a WSGI server: `gunicorn fulda.wsgi`."""

import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fulda.settings")
django_application = get_wsgi_application()

# These need the models.
from fulda.web import heartbeat  # noqa: E402
from fulda.web.receiving import receiving  # noqa: E402

application = receiving(django_application)
heartbeat.start()
if hasattr(os, "register_at_fork"):  # with --preload, the workers are forked after this
    os.register_at_fork(after_in_child=heartbeat.start)
