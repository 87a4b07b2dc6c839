from django.urls import include, path

from games.classes.views import roster
from games.site.views import context, language, pages
from games.tables.views import lobby

from . import views

urlpatterns = [
    path("", views.home, name="home"),
    path("play/", views.play_now, name="play-now"),
    path("again/", views.play_again, name="play-again"),
    path("friends/", views.play_with_friends, name="play-with-friends"),
    path("learn/", views.learn, name="learn"),
    path("lobby/", lobby.lobby, name="lobby"),
    path("quick/", lobby.quick_match, name="quick-match"),
    path("join/", lobby.join_by_code, name="join-by-code"),
    path("public/", lobby.open_public_table, name="open-public-table"),
    path("t/<str:code>/", include("games.tables.urls")),
    path("daily/", include("games.puzzles.urls")),
    path("", include("games.computer.urls")),
    path("prizes/", include("games.prizes.urls")),
    path("alerts/", include("games.alerts.urls")),
    path("", include("games.classes.urls")),
    path("rules/", pages.rules, name="rules"),
    path("privacy/", pages.privacy, name="privacy"),
    path("teachers/", roster.teachers, name="teachers"),
    path("language/", language.choose, name="language"),
    path("theme/", context.choose, name="theme"),
    path("manifest.webmanifest", pages.manifest, name="manifest"),
    path("service-worker.js", pages.service_worker, name="service-worker"),
    path("", include("games.people.urls")),
    path("household/", include("games.counting.household_urls")),
    path("", include("games.results.urls")),
    path("clubs/", include("games.clubs.urls")),
]
