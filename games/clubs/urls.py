from django.urls import include, path

from games.site.routes import Open, open_to

from . import views

_of_a_club = [
    *open_to(
        Open.CHILDREN,
        path("", views.club_page, name="club"),
        path("about/", views.about, name="club-about"),
        path("tables/", views.tables, name="club-tables"),
        path("play/", views.play, name="club-play"),
    ),
    path("asked/", views.own_request, name="club-asked"),
    path("requests/", views.requests, name="club-requests"),
    path("rename/", views.rename, name="club-rename"),
    path("renew/", views.renew_link, name="club-renew"),
    path("remove/<int:member_id>/", views.remove, name="club-remove"),
    path("hand-over/<int:member_id>/", views.transfer_ownership, name="club-hand-over"),
    path("bring/<int:child_id>/", views.bring_child, name="club-bring-child"),
    path("withdraw/<int:child_id>/", views.withdraw_child, name="club-withdraw-child"),
    path("players/<int:pupil_id>/data.json", views.download_pupil_data, name="pupil-data"),
    path("leave/", views.leave, name="club-leave"),
    path("close/", views.close, name="club-close"),
]
urlpatterns = [
    path("clubs/<int:club_id>/", include(_of_a_club)),
    *open_to(Open.CHILDREN, path("clubs/", views.my_clubs, name="clubs")),
    path("clubs/new/", views.create, name="club-create"),
    path("clubs/join/", views.find_invitation, name="club-find"),
    path("clubs/join/<str:invitation>/", views.invitation, name="club-invitation"),
]
