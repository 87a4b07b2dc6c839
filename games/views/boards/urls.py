from django.urls import path

from . import clubs, leaderboard, profile

urlpatterns = [
    path("leaderboard/", leaderboard.leaderboard, name="leaderboard"),
    path("u/<str:name>/", profile.profile, name="profile"),
    path("clubs/", clubs.my_clubs, name="clubs"),
    path("clubs/new/", clubs.create, name="club-create"),
    path("clubs/join/", clubs.find_invitation, name="club-find"),
    path("clubs/join/<str:invitation>/", clubs.invitation, name="club-invitation"),
    path("clubs/<int:club_id>/", clubs.club_page, name="club"),
    path("clubs/<int:club_id>/tables/", clubs.tables, name="club-tables"),
    path("clubs/<int:club_id>/play/", clubs.play, name="club-play"),
    path("clubs/<int:club_id>/rename/", clubs.rename, name="club-rename"),
    path("clubs/<int:club_id>/renew/", clubs.renew, name="club-renew"),
    path("clubs/<int:club_id>/remove/<int:member_id>/", clubs.remove, name="club-remove"),
    path("clubs/<int:club_id>/leave/", clubs.leave, name="club-leave"),
    path("clubs/<int:club_id>/close/", clubs.close, name="club-close"),
]
