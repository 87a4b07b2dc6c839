from django.urls import include, path

from games.site.routes import Open, open_to

from .views import entry, roster, station, stations, year_end

_of_a_club = [
    path("players/", roster.players, name="club-players"),
    path("players/add/", roster.add, name="club-players-add"),
    path("players/<int:pupil_id>/", roster.pupil, name="club-pupil"),
    path("helpers/<int:member_id>/add/", roster.helper, {"is_helper": True}, "club-helper-add"),
    path(
        "helpers/<int:member_id>/remove/", roster.helper, {"is_helper": False}, "club-helper-remove"
    ),
    path("door/open/", entry.open_door, name="door-open"),
    path("door/close/", entry.close_door, name="door-close"),
    path("door/undo/<int:pupil_id>/", entry.undo_pick, name="door-undo"),
    path("door/code.svg", entry.door_picture, name="door-picture"),
    path("cards/", entry.card_sheet, name="club-cards"),
    path("cards/renew/", entry.renew_cards, name="cards-renew"),
    path("cards/renew/<int:pupil_id>/", entry.renew_cards, name="card-renew"),
    path("cards/bring-in/", entry.bring_in, name="cards-bring-in"),
    path("cards/bring-in/<int:pupil_id>/", entry.bring_in, name="card-bring-in"),
    path("stations/", stations.page, name="club-stations"),
    path("stations/call/", stations.call_first, name="station-call"),
    path("stations/<int:station_id>/end/", stations.end, name="station-end"),
    path("year-end/", year_end.page, name="club-year-end"),
    path("year-end/<int:handover_id>/withdraw/", year_end.withdraw, name="handover-withdraw"),
    path("year-end/afresh/", year_end.start_afresh, name="club-afresh"),
]
urlpatterns = [
    path("clubs/<int:club_id>/", include(_of_a_club)),
    *open_to(
        Open.ANYONE,
        path("in/", entry.faces, name="faces"),
        path("next-player/", entry.next_player, name="next-player"),
        path("station/", station.faces, name="station"),
        path("station/next/", station.go_on, name="station-next"),
    ),
    *open_to(Open.STRANGERS, path("station/about/", station.about, name="station-about")),
    *open_to(
        Open.ANYONE | Open.LINK_HOLDERS,
        path("in/<str:code>/", entry.door, name="door"),
        path("station/<str:code>/", station.claim, name="station-claim"),
    ),
    path("pupils/<str:code>/", year_end.arrival, name="handover"),
    path("teachers/", roster.teachers, name="teachers"),
]
