"""The site as a whole: settings, URLs, the Celery app and the `fulda` command."""
