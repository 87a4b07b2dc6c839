from django.urls import include, path

from games.site.routes import Open, open_to

from .views import board, cups, family, set_up

_of_a_club = [
    path("board/", board.page, name="club-board"),
    path("round/start/", board.start, name="round-start"),
    path("round/latecomers/", board.add_latecomers, name="round-latecomers"),
    path("round/pause/", board.pause, name="round-pause"),
    path("round/resume/", board.resume, name="round-resume"),
    path("round/end/", board.end, name="round-end"),
    path("round/hand-over/<int:seat>/", board.hand_to_bot, name="round-hand-over"),
    path("round/take-part/", board.take_part, name="round-take-part"),
    path("set-up/", set_up.set_up, name="club-set-up"),
    path("cups/new/", cups.new_cup, name="cup-new"),
    path("cups/<int:cup_id>/end/", board.end_cup, name="cup-end"),
    *open_to(Open.CHILDREN | Open.BACKGROUND, path("here/", board.here, name="club-here")),
    *open_to(Open.CHILDREN, path("cups/<int:cup_id>/", cups.cup_page, name="cup")),
]
urlpatterns = [
    path("clubs/<int:club_id>/", include(_of_a_club)),
    path("household/cups/", family.start, name="family-cup-start"),
    path("household/cups/<int:cup_id>/end/", family.end, name="family-cup-end"),
    *open_to(
        Open.CHILDREN,
        path("household/cups/<int:cup_id>/", family.page, name="family-cup"),
        path("t/<str:code>/cup/", family.cup_of_table, name="cup-of-table"),
    ),
]
