"""The real site's settings, with the demo's pages added."""

from fulda.settings import *  # noqa: F403
from fulda.settings import TEMPLATES

ROOT_URLCONF = "fulda.demo.urls"
TEMPLATES[0]["OPTIONS"]["context_processors"].append("fulda.demo.bar.demo_bar")

# Cookies ignore ports, so the usual names would sign people out of a real site on this machine.
SESSION_COOKIE_NAME = "demo_session"
CSRF_COOKIE_NAME = "demo_csrf"
