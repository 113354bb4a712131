"""Settings. Whatever differs between installations comes from the environment."""

import hmac
import ssl
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import environ
from psycopg.conninfo import conninfo_to_dict

from config.database import ImpatientConnection
from config.embedded.home import Home, SetupError, cache_folder

django_stubs_ext.monkeypatch()
env = environ.Env()
CONFIG_DIR = Path(__file__).resolve().parent

STAFFROOM_HOME = Home.from_environment()
STAFFROOM_CACHE = cache_folder()
STAFFROOM_URL = env.str("STAFFROOM_URL", "http://127.0.0.1:8000").rstrip("/")
STAFFROOM_WORKER_THREADS = env.int("STAFFROOM_WORKER_THREADS", 8)
STAFFROOM_LEASE_SECONDS = env.int("STAFFROOM_LEASE_SECONDS", 30)
STAFFROOM_SWEEP_SECONDS = env.int("STAFFROOM_SWEEP_SECONDS", 5)

# Security

DEBUG = env.bool("STAFFROOM_DEBUG", False)
SECRET_KEY = env.str("STAFFROOM_SECRET_KEY", "") or STAFFROOM_HOME.secret("secret.key")
# Apart from SECRET_KEY, so that rotating that one leaves the chains verifiable.
STAFFROOM_AUDIT_KEY = env.str("STAFFROOM_AUDIT_KEY", "") or STAFFROOM_HOME.secret("audit.key")
STAFFROOM_ENCRYPTION_KEY = env.str("STAFFROOM_ENCRYPTION_KEY", "") or STAFFROOM_HOME.secret(
    "encryption.key"
)
STAFFROOM_OLD_ENCRYPTION_KEY = env.str("STAFFROOM_OLD_ENCRYPTION_KEY", "")  # See `reencrypt`.
ALLOWED_HOSTS = [urlsplit(STAFFROOM_URL).hostname, "127.0.0.1", "localhost"]
CSRF_TRUSTED_ORIGINS = [STAFFROOM_URL]
if STAFFROOM_URL.startswith("https://"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

# Applications

KITS = [
    "tools.kits.base",
    "tools.kits.documents",
    "tools.kits.mailroom",
    "tools.kits.workflow",
    "tools.kits.production",
    "tools.kits.sales",
    "tools.kits.purchasing",
    "tools.kits.logistics",
    "tools.kits.finance",
    "tools.kits.banking",
    "tools.kits.closing",
    "tools.kits.customs",
    *env.list("STAFFROOM_KITS", default=[]),
]
INSTALLED_APPS = [
    "config",
    "unfold.apps.BasicAppConfig",
    "config.apps.CompanyAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.postgres",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "channels",
    "django_filters",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "guardian",
    "pgtrigger",
    "rest_framework",
    "simple_history",
    "audit",
    "orgchart",
    "orgchart.sso",
    "approvals",
    "memory",
    "tools",
    "tools.webhooks",
    "tools.connectors",
    "tools.assistants",
    "tools.incoming",
    *KITS,
    "tools.robots",
    "agents",
    "agents.routines",
    "agents.hooks",
    "agents.direction",
]
MIDDLEWARE = [
    "config.operations.probes.middleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "config.security.content_security_policy",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "config.operations.busy.Middleware",
    # Last, since whatever followed it would run asynchronously, with a thread switch each way.
    "orgchart.middleware.employee_middleware",
]
ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"

# Pages

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A wheel carries the templates inside `config`; a checkout has them at the top.
        "DIRS": [
            CONFIG_DIR / "_templates"
            if (CONFIG_DIR / "_templates").is_dir()
            else CONFIG_DIR.parent / "templates"
        ],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "config.views.base.context",
                "orgchart.sso.views.context",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "orgchart.templatetags.staffroom",
                "tools.templatetags.record_links",
                "config.charts",
            ],
        },
    },
]
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000  # The form that edits the largest batch.
FORM_RENDERER = "config.forms.FormRenderer"
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True  # Served straight from the packages: there is no collectstatic step.

UNFOLD = {
    "SITE_TITLE": "Staffroom",
    "SITE_HEADER": "Staffroom",
    "SITE_SUBHEADER": "agents.admin.home.company_name",
    "SITE_ICON": f"{STATIC_URL}staffroom/logo.svg",
    "SITE_FAVICONS": [{"rel": "icon", "href": f"{STATIC_URL}staffroom/logo.svg"}],
    "DASHBOARD_CALLBACK": "agents.admin.home.dashboard",
    "SIDEBAR": {"navigation": "agents.admin.home.navigation"},
    "SCRIPTS": [f"{STATIC_URL}staffroom/back.js"],
    "STYLES": [f"{STATIC_URL}orgchart/admin.css", f"{STATIC_URL}orgchart/shared.css"],
}

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ko", "한국어")]
LOCALE_PATHS = [CONFIG_DIR / "locale"]
TIME_ZONE = "UTC"

# Signing in

AUTH_USER_MODEL = "orgchart.User"
AUTHENTICATION_BACKENDS = [
    "config.security.ThrottledPasswords",
    "orgchart.sso.backends.SingleSignOn",
    "guardian.backends.ObjectPermissionBackend",
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "/sign-in/"
LOGIN_REDIRECT_URL = "/"
ANONYMOUS_USER_NAME = None
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
# Single sign-on, with any OpenID Connect provider. With no issuer, there are only passwords.
STAFFROOM_OIDC_ISSUER = env.str("STAFFROOM_OIDC_ISSUER", "")
STAFFROOM_OIDC_CLIENT_ID = env.str("STAFFROOM_OIDC_CLIENT_ID", "")
STAFFROOM_OIDC_CLIENT_SECRET = env.str("STAFFROOM_OIDC_CLIENT_SECRET", "")
STAFFROOM_OIDC_REQUIRED = env.bool("STAFFROOM_OIDC_REQUIRED", False)
if STAFFROOM_OIDC_REQUIRED and not STAFFROOM_OIDC_ISSUER:
    raise SetupError("STAFFROOM_OIDC_REQUIRED needs STAFFROOM_OIDC_ISSUER, or nobody can sign in.")

# The REST API

STAFFROOM_API_RATE = env.str("STAFFROOM_API_RATE", "20000/min")  # For each employee.
# Hosts that webhooks and connectors may reach. With none listed, they reach nothing.
STAFFROOM_OUTBOUND_HOSTS = env.list("STAFFROOM_OUTBOUND_HOSTS", default=[])
REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["tools.rest.authentication.BearerToken"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "config.api.parsing.AlwaysJSON",
    "DEFAULT_FILTER_BACKENDS": ["django_filters.rest_framework.DjangoFilterBackend"],
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_PAGINATION_CLASS": "orgchart.rest.paging.Pages",
    "DEFAULT_PARSER_CLASSES": ["config.api.parsing.BoundedJSON"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_PERMISSION_CLASSES": ["config.api.parsing.BoundedQuery"],
    "DEFAULT_THROTTLE_CLASSES": ["tools.rest.authentication.EmployeeRate"],
    "EXCEPTION_HANDLER": "tools.rest.problems.answer_exception",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Staffroom",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
    "POSTPROCESSING_HOOKS": [],  # Choices stay inline: many records have a `status` of their own.
}

# PostgreSQL

STAFFROOM_LOCK_SECONDS = env.int("STAFFROOM_LOCK_SECONDS", 10)
DATABASE_ROUTERS = ["orgchart.models.scope_guard.Router"]
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
# Read by libpq itself, so every form of address that psql takes works here.
_database: dict[str, Any] = conninfo_to_dict(env.str("DATABASE_URL", "")) or {
    "host": str(STAFFROOM_HOME.sockets),
    "port": 5432,
    "dbname": "staffroom",
    "user": "staffroom",
}
DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.postgresql",
        "NAME": _database.pop("dbname", ""),
        **{key.upper(): _database.pop(key, "") for key in ("host", "port", "user", "password")},
        "CONN_HEALTH_CHECKS": True,
        "OPTIONS": {
            **_database,
            "pool": {
                "min_size": 1,
                "max_size": 2 * STAFFROOM_WORKER_THREADS + 4,  # A thread, and its lease's renewal.
                "max_idle": 10,  # One spare connection is closed every so many seconds.
                "connection_class": ImpatientConnection,
            },
        },
    }
}

# Valkey: the cache, the channel layer and Celery's broker

REDIS_URL = env.str("REDIS_URL", "") or f"unix://{STAFFROOM_HOME.valkey_socket}"
CACHES = {
    "default": {"BACKEND": "django.core.cache.backends.redis.RedisCache", "LOCATION": REDIS_URL}
}
CHANNEL_LAYERS = {
    "default": {
        # A push is one command, and open pages subscribe again after Valkey restarts.
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {
            "hosts": [REDIS_URL],
            # Pushes ignore the database number, and another installation may share the server.
            "prefix": hmac.digest(SECRET_KEY.encode(), b"pushes", "sha256").hex()[:16],
        },
    }
}
CELERY_BROKER_URL = REDIS_URL.replace("unix://", "redis+socket://")
if REDIS_URL.startswith("rediss://"):  # Left alone, Celery would accept any certificate.
    CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": ssl.CERT_REQUIRED}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False

# Mail. With no EMAIL_URL, messages stay in the outbox, marked as not delivered.

EMAIL_URL = env.str("EMAIL_URL", "")
EMAIL_TIMEOUT = 20
STAFFROOM_FROM_EMAIL = env.str("STAFFROOM_FROM_EMAIL", "")  # Empty: see `orgchart.company.senders`.
if EMAIL_URL:
    vars().update(env.email_url("EMAIL_URL"))
else:
    EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"

# A central bank's exchange rates. With no feed, the bundled ones and a company's own are used.

STAFFROOM_RATE_FEED = env.str("STAFFROOM_RATE_FEED", "")
STAFFROOM_RATE_FEED_FORMAT = env.str("STAFFROOM_RATE_FEED_FORMAT", "ecb")
STAFFROOM_RATE_FEED_KEY = env.str("STAFFROOM_RATE_FEED_KEY", "")

# Chat models. The installation's serves the companies that have connected none of their own.

STAFFROOM_MODEL = env.str("STAFFROOM_MODEL", "")
STAFFROOM_MODEL_PROVIDER = env.str("STAFFROOM_MODEL_PROVIDER", "")  # Empty: told by the address.
# USD for a million tokens. Empty: as `agents.llm.prices` has it.
STAFFROOM_MODEL_INPUT_PRICE = env.str("STAFFROOM_MODEL_INPUT_PRICE", "")
STAFFROOM_MODEL_CACHED_PRICE = env.str("STAFFROOM_MODEL_CACHED_PRICE", "")
STAFFROOM_MODEL_OUTPUT_PRICE = env.str("STAFFROOM_MODEL_OUTPUT_PRICE", "")
# Reasoning counts towards the cap, and OpenAI advises leaving this much for both.
STAFFROOM_MODEL_MAX_OUTPUT_TOKENS = env.int("STAFFROOM_MODEL_MAX_OUTPUT_TOKENS", 25_000)
STAFFROOM_MODEL_EFFORT = env.str("STAFFROOM_MODEL_EFFORT", "")
STAFFROOM_MODEL_TIMEOUT = env.int("STAFFROOM_MODEL_TIMEOUT", 300)
OPENAI_BASE_URL = env.str("OPENAI_BASE_URL", "")
OPENAI_API_KEY = env.str("OPENAI_API_KEY", "")
# Where an admin may connect the company's model, beside STAFFROOM_OUTBOUND_HOSTS.
_model_hosts = [
    "api.openai.com:443",
    "api.anthropic.com:443",
    "generativelanguage.googleapis.com:443",
    "*.openai.azure.com:443",
    "*.services.ai.azure.com:443",
    "*.cognitiveservices.azure.com:443",
    "ollama.com:443",
]
if urlsplit(STAFFROOM_URL).hostname in ("127.0.0.1", "localhost"):
    # Staffroom serves this computer alone, whose users can reach its Ollama anyway.
    _model_hosts += ["localhost:11434", "127.0.0.1:11434"]
STAFFROOM_MODEL_HOSTS = env.list("STAFFROOM_MODEL_HOSTS", default=_model_hosts)
# What one request may use, with all its delegations. The cost is in USD.
STAFFROOM_MAILS_PER_SENDER = env.int("STAFFROOM_MAILS_PER_SENDER", 50)
STAFFROOM_MAILS_PER_STRANGER = env.int("STAFFROOM_MAILS_PER_STRANGER", 5)
STAFFROOM_MAILS_FROM_STRANGERS = env.int("STAFFROOM_MAILS_FROM_STRANGERS", 50)
STAFFROOM_MAILS_PER_DAY = env.int("STAFFROOM_MAILS_PER_DAY", 500)
STAFFROOM_RUN_MAX_TURNS = env.int("STAFFROOM_RUN_MAX_TURNS", 40)
STAFFROOM_RUN_MAX_TOKENS = env.int("STAFFROOM_RUN_MAX_TOKENS", 600_000)
STAFFROOM_RUN_MAX_COST = env.str("STAFFROOM_RUN_MAX_COST", "10")

# Embeddings: a model that fastembed runs here, one at an OpenAI-compatible URL, or "none".

STAFFROOM_EMBEDDING_MODEL = env.str("STAFFROOM_EMBEDDING_MODEL", "Xenova/all-MiniLM-L6-v2")
STAFFROOM_EMBEDDING_URL = env.str("STAFFROOM_EMBEDDING_URL", "")
STAFFROOM_EMBEDDING_KEY = env.str("STAFFROOM_EMBEDDING_KEY", "")

# Regulations that are read from files: a folder in here for each company, named by its slug.

STAFFROOM_REGULATION_FOLDER = env.str("STAFFROOM_REGULATION_FOLDER", "")

# Scans. With no tesseract named, conda-forge's is installed on first use.

STAFFROOM_TESSERACT = env.str("STAFFROOM_TESSERACT", "")
STAFFROOM_DOCUMENT_MODEL = "agents.loop.form_filling.FormFiller"
STAFFROOM_PROGRAM_INSTALLER = "config.embedded.programs.install"

# Robots that speak VDA 5050: mqtt://user:password@host:1883, or mqtts://.

STAFFROOM_MQTT_URL = env.str("STAFFROOM_MQTT_URL", "")
STAFFROOM_MQTT_TOPIC = env.str("STAFFROOM_MQTT_TOPIC", "vda5050/v3,vda5050/v2,uagv/v2")

# Logs and metrics

STAFFROOM_METRICS_TOKEN = env.str("STAFFROOM_METRICS_TOKEN", "")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"()": "config.operations.logs.Plain"},
        "json": {"()": "config.operations.logs.Json"},
    },
    "handlers": {
        "console": {
            "class": "logging.StreamHandler",
            "formatter": env.str("STAFFROOM_LOG_FORMAT", "plain"),
        }
    },
    "root": {"handlers": ["console"], "level": env.str("STAFFROOM_LOG_LEVEL", "WARNING")},
    # Below WARNING, httpx2 logs whole addresses, and a chat webhook's address is its secret.
    "loggers": {"django": {"level": "ERROR"}, "httpx2": {"level": "WARNING"}},
}
