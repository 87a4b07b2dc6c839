from django.urls import include, path

from games.site.routes import Open, open_to

from .views import lobby, playing, preferences, replay, table, waiting_room

# `look_up` keeps children from strangers' tables.
_of_a_table = [
    *open_to(
        Open.CHILDREN,
        path("", table.page, name="page"),
        path("state/", table.poll, name="state"),
        path("move/", table.move, name="move"),
        path("react/", table.react, name="react"),
        path("qr.svg", table.invitation_picture, name="qr-code"),
        path("join/", waiting_room.join, name="join"),
        path("leave/", waiting_room.leave, name="leave"),
        path("ready/", waiting_room.ready, name="ready"),
        path("decline/", waiting_room.decline, name="decline"),
        path("household/", waiting_room.seat_relative, name="seat-relative"),
        path("ask/", waiting_room.ask, name="ask"),
        path("setup/", waiting_room.setup, name="setup"),
        path("start/", waiting_room.start, name="start"),
        path("close/", waiting_room.close, name="close"),
        path("bots/", waiting_room.add_bot, name="add-bot"),
        path("extras/", waiting_room.add_extra, name="add-extra"),
        path("fill/", waiting_room.fill_with_bots, name="fill-with-bots"),
        path("seats/<int:seat>/", waiting_room.adjust_seat, name="adjust-seat"),
        path("seats/<int:seat>/remove/", waiting_room.remove_seat, name="remove-seat"),
        path("seats/<int:seat>/name/", waiting_room.name_seat, name="name-seat"),
        path("seats/<int:seat>/style/", waiting_room.set_style, name="set-style"),
        path("seats/<int:seat>/hand-over/", playing.hand_to_bot, name="hand-over"),
        path("speed/", playing.set_speed, name="set-speed"),
        path("preferences/", preferences.save, name="preferences"),
        path("resign/", playing.resign, name="resign"),
        path("resign/confirm/", playing.confirm_resign, name="confirm-resign"),
        path("take-back/", playing.take_back, name="take-back"),
        path("claim-win/", playing.claim_win, name="claim-win"),
        path("rematch/", playing.rematch, name="rematch"),
        path("record.json", replay.record, name="record"),
        path("replay/", replay.replay, name="replay"),
        path("fair/", replay.fair, name="fair"),
    ),
    path("approve/", waiting_room.approve, name="approve"),
    path("seats/<int:seat>/link/", playing.seat_link, name="seat-link"),
    path("claim/<str:token>/", playing.claim, name="claim"),
]
urlpatterns = [
    path("t/<str:code>/", include((_of_a_table, "table"))),
    path("lobby/", lobby.lobby, name="lobby"),
    path("quick/", lobby.quick_match, name="quick-match"),
    path("public/", lobby.open_public_table, name="open-public-table"),
    *open_to(Open.CHILDREN, path("join/", lobby.join_by_code, name="join-by-code")),
]
