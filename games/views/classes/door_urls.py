"""Below /clubs/ID/."""

from django.urls import path

from . import cards, door

urlpatterns = [
    path("door/open/", door.open_door, name="door-open"),
    path("door/close/", door.close_door, name="door-close"),
    path("door/undo/<int:pupil_id>/", door.undo, name="door-undo"),
    path("door/code.svg", door.picture, name="door-picture"),
    path("cards/", cards.sheet, name="club-cards"),
    path("cards/renew/", cards.renew, name="cards-renew"),
    path("cards/renew/<int:pupil_id>/", cards.renew, name="card-renew"),
]
