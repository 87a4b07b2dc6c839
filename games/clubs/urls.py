from django.urls import include, path

from . import views

urlpatterns = [
    path("", views.my_clubs, name="clubs"),
    path("new/", views.create, name="club-create"),
    path("join/", views.find_invitation, name="club-find"),
    path("join/<str:invitation>/", views.invitation, name="club-invitation"),
    path("<int:club_id>/", views.club_page, name="club"),
    path("<int:club_id>/", include("games.counting.urls")),
    path("<int:club_id>/asked/", views.own_request, name="club-asked"),
    path("<int:club_id>/requests/", views.requests, name="club-requests"),
    path("<int:club_id>/tables/", views.tables, name="club-tables"),
    path("<int:club_id>/play/", views.play, name="club-play"),
    path("<int:club_id>/rename/", views.rename, name="club-rename"),
    path("<int:club_id>/renew/", views.renew, name="club-renew"),
    path("<int:club_id>/remove/<int:member_id>/", views.remove, name="club-remove"),
    path("<int:club_id>/hand-over/<int:member_id>/", views.hand_over, name="club-hand-over"),
    path("<int:club_id>/bring/<int:child_id>/", views.bring_child, name="club-bring-child"),
    path(
        "<int:club_id>/withdraw/<int:child_id>/", views.withdraw_child, name="club-withdraw-child"
    ),
    path("<int:club_id>/players/<int:pupil_id>/data.json", views.download, name="pupil-data"),
    path("<int:club_id>/leave/", views.leave, name="club-leave"),
    path("<int:club_id>/", include("games.classes.door_urls")),
    path("<int:club_id>/close/", views.close, name="club-close"),
    path("<int:club_id>/", include("games.classes.roster_urls")),
    path("<int:club_id>/", include("games.rounds.urls")),
    path("<int:club_id>/", include("games.rounds.board_urls")),
]
