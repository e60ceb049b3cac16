"""The site for a WSGI server: `gunicorn fulda.wsgi`."""

import os

import django

from fulda.collector import spare_the_collector
from fulda.intake import Intake

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fulda.settings")
django.setup(set_prefix=False)
application = Intake()
spare_the_collector()
