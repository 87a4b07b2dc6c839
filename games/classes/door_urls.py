"""Below /clubs/ID/."""

from django.urls import path

from .views import entry

urlpatterns = [
    path("door/open/", entry.open_door, name="door-open"),
    path("door/close/", entry.close_door, name="door-close"),
    path("door/undo/<int:pupil_id>/", entry.undo, name="door-undo"),
    path("door/code.svg", entry.picture, name="door-picture"),
    path("cards/", entry.sheet, name="club-cards"),
    path("cards/renew/", entry.renew, name="cards-renew"),
    path("cards/renew/<int:pupil_id>/", entry.renew, name="card-renew"),
]
