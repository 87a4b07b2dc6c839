from django.urls import path

from games.site.routes import Open, open_to

from .views import context, language, pages

urlpatterns = [
    *open_to(
        Open.ANYONE,
        path("rules/", pages.rules, name="rules"),
        path("privacy/", pages.privacy, name="privacy"),
    ),
    *open_to(
        Open.ANYONE | Open.BACKGROUND,
        path("language/", language.choose, name="language"),
        path("theme/", context.choose_theme, name="theme"),
        path("manifest.webmanifest", pages.manifest, name="manifest"),
        path("service-worker.js", pages.service_worker, name="service-worker"),
    ),
]
