from django.urls import path

from games.site.routes import Open, open_to

from . import views

urlpatterns = [
    *open_to(
        Open.CHILDREN,
        path("", views.home, name="home"),
        path("play/", views.play_now, name="play-now"),
        path("again/", views.play_again, name="play-again"),
        path("friends/", views.play_with_friends, name="play-with-friends"),
        path("learn/", views.learn, name="learn"),
    ),
]
