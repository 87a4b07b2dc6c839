"""Django's settings. What a site may change is in the environment: docs/running/settings.md."""

import os
from datetime import timedelta
from hashlib import sha256
from pathlib import Path
from typing import Any

from . import logs
from .config import data_folder, environment, stores
from .errors import SetupError

PACKAGE_DIR = Path(__file__).resolve().parent
DEBUG = environment.flag("TRASH_DEBUG")

DATA_DIR = data_folder.location()
DATABASES: dict[str, Any] = {"default": stores.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
REDIS_URL = stores.redis_url()
CACHES = stores.caches(REDIS_URL, DATABASES["default"]["NAME"])
CHANNEL_LAYERS = stores.channel_layers(REDIS_URL, DATABASES["default"]["NAME"])
TRASH_BACKUPS_KEPT = environment.count("TRASH_BACKUPS_KEPT", 7, 1000)
TRASH_BACKUP_DATABASE_URL = stores.database_for_backups()
# Every copy that the site made by itself is deleted after this many days.
TRASH_BACKUP_DAYS = max(30, TRASH_BACKUPS_KEPT)

SECRET_KEY = data_folder.given_secret()
if not SECRET_KEY or Path(DATABASES["default"]["NAME"]).parent == DATA_DIR:
    data_folder.prepare(DATA_DIR)
SECRET_KEY = SECRET_KEY or data_folder.stored_secret(DATA_DIR)

# Every site on a host shares its cookies, whatever the port, so ours have names of their own. They
# follow the secret that signs them, which a restore or a move brings along.
TRASH_COOKIE_PREFIX = f"trash_{sha256(f'cookies:{SECRET_KEY}'.encode()).hexdigest()[:8]}_"
CSRF_COOKIE_NAME = f"{TRASH_COOKIE_PREFIX}csrf"
MESSAGE_STORAGE = "games.site.views.cookies.MessageStorage"


def session_cookie_name(database: object) -> str:
    """A backup that is tried out beside its site has the same secret, and other sessions."""
    return f"{TRASH_COOKIE_PREFIX}session_{sha256(os.fsencode(str(database))).hexdigest()[:6]}"


SESSION_COOKIE_NAME = session_cookie_name(DATABASES["default"]["NAME"])

_public = environment.public_address()
if DEBUG and _public.is_secure:
    raise SetupError("TRASH_DEBUG would show secrets to everyone at TRASH_PUBLIC_URL. Unset one.")
TRASH_PUBLIC_URL = _public.url
# For invitations that are made at localhost. `serve --lan` sets it to the network address.
TRASH_LINK_ORIGIN = _public.url
TRASH_TRUSTED_PROXIES = environment.trusted_proxies(_public)
ALLOWED_HOSTS = environment.allowed_hosts(_public)
# `serve` sets it when it answers to any address, so that a mail never links to a visitor's choice.
TRASH_ANSWERS_TO_ANY_ADDRESS = False
CSRF_TRUSTED_ORIGINS = [_public.url] if _public.url else []
CSRF_FAILURE_VIEW = "trash_site.error_pages.refused_form"
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _public.is_secure
SECURE_SSL_HOST = _public.url.partition("://")[2] or None
SECURE_HSTS_SECONDS = 180 * 24 * 3600 if _public.is_secure else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = _public.is_secure
# Over a home network's plain HTTP, browsers ignore this header and log an error about it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _public.is_secure else None
# The largest request is a form, but for the backup that a new site can start from.
DATA_UPLOAD_MAX_MEMORY_SIZE = 256 * 1024
TRASH_LARGEST_UPLOAD = 200_000_000

_mail = environment.mail_server()
TRASH_MAIL_CONFIGURED = bool(_mail.scheme)
EMAIL_HOST, EMAIL_PORT = _mail.host, _mail.port
EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = _mail.user, _mail.password
EMAIL_USE_TLS, EMAIL_USE_SSL = _mail.scheme == "smtp+tls", _mail.scheme == "smtps"
EMAIL_BACKEND = "games.tools.mail.EmailBackend"
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = _mail.sender
# What a push service is called with. Tests put a stand-in here, as they do for EMAIL_BACKEND.
PUSH_CONNECTION = "http.client.HTTPSConnection"

# Those that are set, and so win over the owner's page: see games/tools/site_settings.py.
TRASH_VARIABLES = frozenset(filter(environment.text, environment.NAMES))
TRASH_INVITATION_ONLY = environment.flag("TRASH_INVITATION_ONLY")
# Multiplies every pause between automatic moves.
TRASH_PACE = environment.factor("TRASH_PACE", 0, 100)
# Multiplies every limit in games.tools.limits.
TRASH_LIMIT_SCALE = environment.factor("TRASH_LIMIT_SCALE", 0.001, 1_000_000)

TRASH_METRICS_TOKEN = environment.token("TRASH_METRICS_TOKEN")

# Each is a package of `games`: docs/architecture.md. Routes, receivers and slots go in this order.
TRASH_SUBJECTS = [
    *("site", "tables", "people", "results", "clubs", "family", "card_sets"),
    *("puzzles", "computer", "trail", "prizes", "counting", "rounds", "classes", "alerts"),
    *("television", "home"),
]
INSTALLED_APPS = [
    "trash_site",
    "games",
    "games.accounts",
    *(f"games.{subject}" for subject in TRASH_SUBJECTS),
    "games.home.admin_site.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "axes",
]
MIDDLEWARE = [
    # These two come first, so that even the earliest refusal has the right form and language.
    "django_htmx.middleware.HtmxMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "games.site.views.context.in_the_sites_zone",
    "trash_site.error_pages.advise",
    "django.middleware.security.SecurityMiddleware",
    "trash_site.error_pages.only_utf8",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "games.site.views.bounds.BoundsMiddleware",
    "games.site.views.cookies.share_csrf_token",
    "games.site.views.idempotency.IdempotencyMiddleware",
    "games.site.views.cookies.find_session",
    "games.alerts.views.keep_subscription_with_session",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "games.people.views.sessions.renew_session",
    "games.site.views.language.restore_saved_language",
    "games.people.views.gate.ChildMiddleware",
    "games.puzzles.state.store_sittings",
    "games.people.views.password_reset.tell_of_reset_links",
    "games.people.views.sessions.BanMiddleware",
    "games.classes.views.tablets.VacantTabletMiddleware",
    "games.site.views.invitation_only.InvitationOnlyMiddleware",
    "games.site.views.errors.RefusalMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "trash_site.urls"
ASGI_APPLICATION = "trash_site.asgi.application"
_loaders = [
    "django.template.loaders.filesystem.Loader",
    "django.template.loaders.app_directories.Loader",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A wheel carries the templates inside this package; a checkout has them beside it.
        "DIRS": [
            PACKAGE_DIR / "templates"
            if (PACKAGE_DIR / "templates").is_dir()
            else PACKAGE_DIR.parent / "templates"
        ],
        "OPTIONS": {
            "loaders": _loaders if DEBUG else [("django.template.loaders.cached.Loader", _loaders)],
            "builtins": ["games.site.tags"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "games.site.views.context.frame",
                "games.site.views.context.admission",
            ],
        },
    }
]

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "games.accounts.backend.NameBackend",
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
# A guest has nothing but the cookie, and browsers keep none for longer than this.
SESSION_COOKIE_AGE = 400 * 24 * 3600

AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"games.accounts.passwords.{rule}"}
    for rule in ("LongEnough", "NotOnlyDigits", "NotCommon", "NotTheName")
]
PASSWORD_RESET_TIMEOUT = 24 * 3600

# By name and address together, so that one forgetful child locks out neither the household nor
# their own account on another network.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "games.accounts.throttle.name_tried"
AXES_CLIENT_IP_CALLABLE = "games.accounts.throttle.address_of"
AXES_FAILURE_LIMIT = 8
AXES_COOLOFF_TIME = timedelta(minutes=5)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_LOCKOUT_CALLABLE = "games.people.views.accounts.locked_out"
# Keep no lasting record of who logged in from where.
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False
AXES_VERBOSE = False

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}

TIME_ZONE = environment.time_zone("TRASH_TIME_ZONE")
LANGUAGE_CODE = "en"
# Each under its own name. docs/development/languages.md says how to add one.
LANGUAGES = [("en", "English"), ("es", "Español"), ("fr", "Français")]
LANGUAGE_COOKIE_AGE = SESSION_COOKIE_AGE
LANGUAGE_COOKIE_SECURE = _public.is_secure
LANGUAGE_COOKIE_SAMESITE = "Lax"
STATIC_URL = "/static/"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "trash_site.static_files.FingerprintStorage"},
}

LOGGING = logs.configuration(
    environment.choice("TRASH_LOG_LEVEL", ("debug", "info", "warning", "error"), "info").upper()
)
