from django.urls import path

from . import afterwards, page, playing, waiting

app_name = "table"
urlpatterns = [
    path("", page.page, name="page"),
    path("state/", page.poll),
    path("move/", page.move),
    path("react/", page.react),
    path("qr.svg", page.qr_code),
    path("join/", waiting.join),
    path("leave/", waiting.leave),
    path("ready/", waiting.ready),
    path("setup/", waiting.setup),
    path("start/", waiting.start),
    path("close/", waiting.close),
    path("bots/", waiting.add_bot),
    path("extras/", waiting.add_extra),
    path("fill/", waiting.fill_with_bots),
    path("seats/<int:seat>/", waiting.adjust_seat),
    path("seats/<int:seat>/remove/", waiting.remove_seat),
    path("seats/<int:seat>/name/", waiting.name_seat),
    path("seats/<int:seat>/style/", waiting.set_style),
    path("seats/<int:seat>/hand-over/", playing.hand_over),
    path("seats/<int:seat>/link/", playing.seat_link),
    path("claim/<str:token>/", playing.claim),
    path("speed/", playing.set_speed),
    path("resign/", playing.resign),
    path("resign/confirm/", playing.confirm_resign, name="confirm-resign"),
    path("take-back/", playing.take_back),
    path("claim-win/", playing.claim_win, name="claim-win"),
    path("rematch/", playing.rematch),
    path("record.json", afterwards.record),
    path("replay/", afterwards.replay),
    path("fair/", afterwards.fair, name="fair"),
]
