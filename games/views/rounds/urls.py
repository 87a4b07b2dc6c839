"""Below /clubs/ID/."""

from django.urls import path

from . import actions, cups, set_up

urlpatterns = [
    path("round/start/", actions.start, name="round-start"),
    path("round/latecomers/", actions.add_latecomers, name="round-latecomers"),
    path("round/pause/", actions.pause, name="round-pause"),
    path("round/resume/", actions.resume, name="round-resume"),
    path("round/end/", actions.end, name="round-end"),
    path("round/hand-over/<int:seat>/", actions.hand_over, name="round-hand-over"),
    path("round/take-part/", actions.take_part, name="round-take-part"),
    path("set-up/", set_up.set_up, name="club-set-up"),
    path("cups/new/", cups.new_cup, name="cup-new"),
    path("cups/<int:cup_id>/", cups.cup_page, name="cup"),
    path("cups/<int:cup_id>/end/", actions.end_cup, name="cup-end"),
]
