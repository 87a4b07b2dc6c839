"""A pupil's ways in and out."""

from django.urls import path

from .views import entry

urlpatterns = [
    path("in/", entry.faces, name="faces"),
    path("in/<str:code>/", entry.door, name="door"),
    path("card/", entry.scanned_card, name="scanned-card"),
    path("card/<slug:token>/", entry.card, name="card"),
    path("next-player/", entry.next_player, name="next-player"),
]
