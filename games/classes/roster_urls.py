"""Below /clubs/ID/."""

from django.urls import path

from .views import roster

urlpatterns = [
    path("players/", roster.players, name="club-players"),
    path("players/add/", roster.add, name="club-players-add"),
    path("players/<int:pupil_id>/", roster.pupil, name="club-pupil"),
    path("helpers/<int:member_id>/add/", roster.helper, {"is_helper": True}, "club-helper-add"),
    path(
        "helpers/<int:member_id>/remove/", roster.helper, {"is_helper": False}, "club-helper-remove"
    ),
]
