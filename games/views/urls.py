from django.urls import include, path

from . import home, lobby, manifest, rules

urlpatterns = [
    path("", home.home, name="home"),
    path("play/", home.play_now, name="play-now"),
    path("friends/", home.play_with_friends, name="play-with-friends"),
    path("learn/", home.learn, name="learn"),
    path("lobby/", lobby.lobby, name="lobby"),
    path("quick/", lobby.quick_match, name="quick-match"),
    path("join/", lobby.join_by_code, name="join-by-code"),
    path("public/", lobby.open_public_table, name="open-public-table"),
    path("t/<str:code>/", include("games.views.table.urls")),
    path("rules/", rules.rules, name="rules"),
    path("manifest.webmanifest", manifest.manifest, name="manifest"),
    path("", include("games.views.accounts.urls")),
    path("", include("games.views.boards.urls")),
]
