"""Below /clubs/ID/."""

from django.urls import path

from .views import board

urlpatterns = [
    path("board/", board.page, name="club-board"),
    path("here/", board.here, name="club-here"),
]
