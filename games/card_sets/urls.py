from django.urls import path

from . import views

urlpatterns = [
    path("card-sets/", views.every_set, name="card-sets"),
    path("card-sets/<slug:key>/", views.one_set, name="card-set"),
    path("card-sets/<slug:key>/print/", views.sheets, name="card-set-print"),
    path("t/<str:code>/seats/<int:seat>/cards/", views.for_seat, name="seat-card-set"),
    path("clubs/<int:club_id>/card-sets/", views.own_sets, name="club-card-sets"),
    path(
        "clubs/<int:club_id>/card-sets/<int:set_id>/delete/",
        views.delete,
        name="club-card-set-delete",
    ),
    path("household/card-sets/", views.own_sets, name="household-card-sets"),
    path(
        "household/card-sets/<int:set_id>/delete/", views.delete, name="household-card-set-delete"
    ),
]
