from django.urls import path

from . import afterwards, page, playing, waiting_room

app_name = "table"
urlpatterns = [
    path("", page.page, name="page"),
    path("state/", page.poll, name="state"),
    path("move/", page.move, name="move"),
    path("react/", page.react, name="react"),
    path("qr.svg", page.qr_code, name="qr-code"),
    path("join/", waiting_room.join, name="join"),
    path("leave/", waiting_room.leave, name="leave"),
    path("ready/", waiting_room.ready, name="ready"),
    path("decline/", waiting_room.decline, name="decline"),
    path("household/", waiting_room.seat_relative, name="seat-relative"),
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
    path("seats/<int:seat>/hand-over/", playing.hand_over, name="hand-over"),
    path("seats/<int:seat>/link/", playing.seat_link, name="seat-link"),
    path("claim/<str:token>/", playing.claim, name="claim"),
    path("speed/", playing.set_speed, name="set-speed"),
    path("resign/", playing.resign, name="resign"),
    path("resign/confirm/", playing.confirm_resign, name="confirm-resign"),
    path("take-back/", playing.take_back, name="take-back"),
    path("claim-win/", playing.claim_win, name="claim-win"),
    path("rematch/", playing.rematch, name="rematch"),
    path("record.json", afterwards.record, name="record"),
    path("replay/", afterwards.replay, name="replay"),
    path("fair/", afterwards.fair, name="fair"),
]
