"""Django's test client, without the cost of loading the middleware for each one."""

from functools import cache

from django.dispatch import receiver
from django.test import Client as DjangoClient
from django.test.client import ClientHandler
from django.test.signals import setting_changed


class Client(DjangoClient):
    """All share a handler, since each new one has WhiteNoise go through the static files."""

    def __init__(self, enforce_csrf_checks=False, **options):
        super().__init__(enforce_csrf_checks, **options)
        self.handler = _handler(enforce_csrf_checks)


@cache
def _handler(enforce_csrf_checks):
    return ClientHandler(enforce_csrf_checks)


@receiver(setting_changed)
def _load_the_middleware_again(**_):
    _handler.cache_clear()
