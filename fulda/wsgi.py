"""The site for a WSGI server: `gunicorn fulda.wsgi`."""

import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fulda.settings")
application = get_wsgi_application()
