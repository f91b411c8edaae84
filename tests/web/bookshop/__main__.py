"""Makes and fills the database at the given path, prints its port, and serves until it is ended."""

import sys

import django
from django.conf import settings
from django.contrib import admin
from django.contrib.staticfiles.handlers import StaticFilesHandler
from django.core.management import call_command
from django.core.servers.basehttp import run
from django.core.wsgi import get_wsgi_application
from django.urls import path

CONTRIB = ["admin", "auth", "contenttypes", "sessions", "messages", "staticfiles"]

settings.configure(
    SECRET_KEY="for tests",
    ALLOWED_HOSTS=["127.0.0.1"],
    ROOT_URLCONF=__name__,
    STATIC_URL="/static/",
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": sys.argv[1]}},
    DEFAULT_AUTO_FIELD="django.db.models.AutoField",
    INSTALLED_APPS=[*(f"django.contrib.{app}" for app in CONTRIB), "tests.web.bookshop"],
    MIGRATION_MODULES=dict.fromkeys(CONTRIB),
    PASSWORD_HASHERS=["django.contrib.auth.hashers.MD5PasswordHasher"],
    MIDDLEWARE=[
        "django.middleware.security.SecurityMiddleware",
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.middleware.csrf.CsrfViewMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
        "django.contrib.messages.middleware.MessageMiddleware",
    ],
    TEMPLATES=[
        {
            "BACKEND": "django.template.backends.django.DjangoTemplates",
            "APP_DIRS": True,
            "OPTIONS": {
                "context_processors": [
                    "django.template.context_processors.request",
                    "django.contrib.auth.context_processors.auth",
                    "django.contrib.messages.context_processors.messages",
                ]
            },
        }
    ],
)
django.setup()
urlpatterns = [path("admin/", admin.site.urls)]


def fill_database():
    from django.contrib.auth.models import User

    from tests.web.bookshop.models import Author, Topic

    call_command("migrate", run_syncdb=True, verbosity=0)
    User.objects.create_superuser("clerk", password="open sesame")
    Topic.objects.bulk_create(Topic(name=name) for name in ("History", "Poetry", "Travel"))
    austen = Author.objects.create(name="Jane Austen")
    for title, in_print in (("Emma", True), ("Lady Susan", False), ("Sanditon", False)):
        austen.book_set.create(title=title, in_print=in_print)


fill_database()
application = StaticFilesHandler(get_wsgi_application())
run("127.0.0.1", 0, application, threading=True, on_bind=lambda port: print(port, flush=True))
