"""One set of settings for every real site. docs/hosting.md lists the variables that it reads."""

import os
import tempfile
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from fulda import environment
from fulda.folders import ASSETS, default_data_folder
from fulda.web import static_files

SECRET_KEY = environment.secret_key()
DEBUG = os.environ.get("FULDA_DEBUG") == "1"

SITE_URL = environment.site_url()
LOCAL_URL = "http://localhost:8000"
"""For links, until the site has an address. `fulda serve` sets it to where it listens."""
ALLOWED_HOSTS = environment.allowed_hosts()
if SITE_URL:
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
if SITE_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_HOST = urlsplit(SITE_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]  # a proxy checks it over plain HTTP, and says so
    SECURE_HSTS_SECONDS = 30 * 24 * 3600
    # These two ask for HTTPS on the host's subdomains too, which are not Fulda's to bind.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    "api",
    "umpire",
    "personnel",
    "orders",
    "combat",
    "recruiting",
    "scenarios",
    "campaign",
    "notices",
    "accounts",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",  # for the htmx that it bundles
]

MIDDLEWARE = [
    "campaign.clock.stamp_arrival",
    "fulda.middleware.headers.security_headers",
    "fulda.middleware.proxies.assume_https",
    "django.middleware.security.SecurityMiddleware",
    "fulda.middleware.compression.GZipUnlessPacked",
    "django.middleware.http.ConditionalGetMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "fulda.middleware.background.run_slow_views_in_background",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.browsers.remember_browsers",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "accounts.zones.use_own_zone",
    "fulda.middleware.sizes.limit_request_size",
    "accounts.resending.middleware.ResendMiddleware",
    "umpire.solo.middleware.play_solo_turns",
]

# Signing in with Discord needs the `discord` extra. Without it none of this is loaded.
if find_spec("allauth"):
    INSTALLED_APPS += [
        "allauth",
        "allauth.account",
        "allauth.socialaccount",
        "allauth.socialaccount.providers.discord",
    ]
    MIDDLEWARE.append("allauth.account.middleware.AccountMiddleware")
    SOCIALACCOUNT_ADAPTER = "accounts.discord.adapter.Adapter"
    SOCIALACCOUNT_PROVIDERS = {"discord": {"SCOPE": ["identify"]}}
    ACCOUNT_EMAIL_VERIFICATION = "none"

ROOT_URLCONF = "fulda.urls"
WSGI_APPLICATION = "fulda.wsgi.application"

TEMPLATES: list[dict[str, Any]] = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "notices.views.unread",
                "fulda.web.context.csrf_cookie",
            ],
            "builtins": [
                "campaign.templatetags.campaign_words",
                "django.contrib.humanize.templatetags.humanize",
                "django.templatetags.static",
            ],
        },
    }
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"

DATABASES = {"default": environment.database()}
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "cache",
        "OPTIONS": {"MAX_ENTRIES": 10_000},
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "accounts:sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "umpire:home"
SESSION_COOKIE_AGE = 90 * 24 * 3600
API_CALLS_A_MINUTE = 120
CSRF_FAILURE_VIEW = "accounts.resending.views.csrf_failure"

LANGUAGE_CODE = "en-us"
USE_I18N = False
TIME_ZONE = "UTC"

STATIC_URL = f"/static/{static_files.stamp()}/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True
WHITENOISE_IMMUTABLE_FILE_TEST = None if DEBUG else STATIC_URL

SWEEP_SECONDS = 5
CELERY_BROKER_URL = environment.redis_url() or "memory://localhost/"
CELERY_BROKER_USE_SSL = environment.redis_tls()
CELERY_BROKER_TRANSPORT_OPTIONS = (
    # No task needs delivering again, since the next sweep makes another. Kombu's way of doing so
    # crashes a worker that holds a task when Redis goes away.
    {"ack_emulation": False, "socket_timeout": 10, "socket_connect_timeout": 10}
    if os.environ.get("REDIS_URL")
    else {"polling_interval": 0.1}
)
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
# A worker serves both queues unless it is given --queues.
CELERY_TASK_QUEUES: dict[str, Any] = {
    "celery": {},
    "notices": {"exchange": "notices", "routing_key": "notices"},
}
# Slow work stays off the queue that the clock uses.
CELERY_TASK_ROUTES = {
    tasks: {"queue": "notices"} for tasks in ("notices.tasks.*", "combat.games.tasks.*")
}
# Tasks between one connection and the next. Otherwise Celery opens one for every task.
CELERY_DB_REUSE_MAX = 1000
CELERY_BEAT_SCHEDULER = "fulda.beat:Scheduler"
CELERY_BEAT_SCHEDULE: dict[str, dict[str, Any]] = {
    # One that has waited for three rounds is dropped, since later ones do the same work.
    name: {"task": task, "schedule": seconds, "options": {"expires": 3 * seconds}}
    for name, task, seconds in (
        ("sweep", "umpire.tasks.sweep", SWEEP_SECONDS),
        ("reminders", "umpire.notifications.tasks.sweep_reminders", 30),
        ("requests", "umpire.desk.tasks.sweep_requests", 30),
        ("seeds", "umpire.clock.seed_tasks.sweep_seeds", 30),
        ("plans", "orders.computer.tasks.sweep_plans", 15),
        ("outbox", "notices.tasks.sweep_outbox", SWEEP_SECONDS),
        ("missions", "combat.games.tasks.sweep_missions", SWEEP_SECONDS),
        ("tidy", "umpire.tasks.tidy", 3600),
        ("tidy notices", "notices.tasks.tidy", 3600),
    )
}

EMAIL_TIMEOUT = 15
NOTICES_SOURCE = "umpire.notifications.source"
MAILBOX = Path(os.environ.get("FULDA_DATA") or default_data_folder("site")) / "mail"
PREVIEWS = Path(os.environ.get("FULDA_DATA") or tempfile.gettempdir())
"""For files that wait: archives, unsent uploads and jobs' responses. Web processes share it."""
DISCORD_API = os.environ.get("FULDA_DISCORD_API", "https://discord.com/api/v10").rstrip("/")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "filters": {"full_disk": {"()": "umpire.uptime.disk.FullDiskFilter"}},
    "handlers": {
        "console": {
            "class": "logging.StreamHandler",
            "formatter": "plain",
            "filters": ["full_disk"],
        }
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "httpx": {"level": "WARNING"},  # below this it logs each address, and a webhook's is secret
        "umpire": {"level": "INFO"},
    },
}
