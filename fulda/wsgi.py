"""The site for a WSGI server: `gunicorn fulda.wsgi`."""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fulda.settings")
django.setup(set_prefix=False)

# These need the models.
from fulda.web import heartbeat  # noqa: E402
from fulda.web.intake import Intake  # noqa: E402
from fulda.web.receiving import receiving  # noqa: E402

application = receiving(Intake())
heartbeat.start()
if hasattr(os, "register_at_fork"):  # with --preload, the workers are forked after this
    os.register_at_fork(after_in_child=heartbeat.start)
