"""Users, signing in and time zones."""

import django_stubs_ext

# Lets Django's classes take the type arguments that mypy asks for. Every app imports this one.
django_stubs_ext.monkeypatch()
