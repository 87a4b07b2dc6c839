from django.urls import include, path

from . import home, manifest, rules

urlpatterns = [
    path("", home.home, name="home"),
    path("play/", home.play_now, name="play-now"),
    path("friends/", home.play_with_friends, name="play-with-friends"),
    path("learn/", home.learn, name="learn"),
    path("rules/", rules.rules, name="rules"),
    path("manifest.webmanifest", manifest.manifest, name="manifest"),
    path("", include("games.views.accounts.urls")),
    path("", include("games.views.boards.urls")),
]
