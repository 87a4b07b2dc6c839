import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.clubs.signals import club_changed
from games.models import FirstTap, Game, Kind
from games.models.counting import TRASH
from games.rules.cards import NUMBERS
from games.tables.services.moves import StaleMove, submit_move, submit_tap
from games.tools.errors import BadInput, NotAllowed, Refused
from tests.counting.scenes import counting, fits, is_dead, may_be_trashed
from tests.support import factories as f
from tests.support.sockets import TableSocket

pytestmark = pytest.mark.django_db
HTMX = {"HX-Request": "true"}


def noted():
    return list(FirstTap.objects.values_list("number", "tapped"))


def move(game, user, text, first_tap=None):
    submit_move(game.code, f.login(user), text, game.version, first_tap)


def tap(game, user, spot):
    submit_tap(game.code, f.login(user), spot, game.version)


def post(client, game, headers=None, **fields):
    fields = {"version": game.version} | fields
    return client.post(f"/t/{game.code}/move/", fields, headers=headers, follow=True)


def test_a_right_first_tap_is_noted_with_the_move():
    club = f.club()
    game, pupil = counting("blank", fits(7), f.pupil(club))
    move(game, pupil, "place 7")
    row = FirstTap.objects.values_list("user", "game", "version", "club", "level").get()
    assert row == (pupil.pk, game.pk, game.version, club.pk, "blank")
    assert noted() == [(7, 7)]


def test_the_first_wrong_tap_stands_and_changes_no_table():
    game, child = counting("dots", fits(6))
    tap(game, child, "9")
    tap(game, child, "5")
    assert f.fresh(game).revision == game.revision
    move(game, child, "place 6", "5")
    assert noted() == [(6, 9)]


def test_a_wrong_tap_that_its_move_overtakes_is_still_wrong():
    game, child = counting("dots", fits(6))
    client = f.client_of(child)
    assert post(client, game, HTMX, move="place 6", first_tap="9").status_code == 200
    assert post(client, game, HTMX, tap="9").status_code == 409
    assert noted() == [(6, 9)]


def test_over_a_socket_a_wrong_tap_and_the_right_one_at_once(server, transactional_db):
    game, child = counting("dots", fits(6))
    with TableSocket(server, game.code, child) as socket:
        socket.send(tap="9", version=str(game.version))
        socket.move("place 6")
        assert "<!--pong-->" in socket.heard
        socket.send(tap="9", version=str(game.version))
        socket.read_to("<!--pong-->")
        socket.send(tap=[], version="1")
        socket.read_to("A tap needs its spot")
    assert noted() == [(6, 9)]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("place 9", [(6, 9)]),
        ("discard", [(6, TRASH)]),
        ("draw", []),
        ("place 0", []),
        ("place 11", []),
        ("steal 1 1", []),
    ],
)
def test_a_wrong_move_is_refused_and_noted_without_naming_the_dots(text, rows):
    game, child = counting("dots", fits(6))
    with pytest.raises(BadInput) as refusal:
        move(game, child, text)
    assert "6" not in str(refusal.value)
    assert (noted(), f.fresh(game).version) == (rows, game.version)


@pytest.mark.parametrize("junk", ["", "11", "-1", "x", ["3"], True, 1.5, "٣"])
def test_a_malformed_tap_is_refused_alone_and_ignored_beside_a_move(junk):
    game, child = counting("dots", fits(6))
    with pytest.raises(BadInput):
        tap(game, child, junk)
    move(game, child, "place 6", junk)
    assert noted() == [(6, 6)]


def test_a_tap_is_checked_as_a_move_is():
    game, child = counting("dots", fits(6))
    for login in (None, f.login(f.guest()), f.login(game.seats.get(index=1).user)):
        with pytest.raises(NotAllowed):
            submit_tap(game.code, login, "9", game.version)
    with pytest.raises(StaleMove):
        submit_tap(game.code, f.login(child), "9", game.version - 1)
    tap(game, child, "6")  # only the move is the right answer
    Game.objects.update(is_paused=True)
    with pytest.raises(Refused, match="paused"):
        tap(game, child, "9")
    assert noted() == []


def holds_a_wild(view):
    return view.turn == 0 and view.held in view.options.wild_cards


@pytest.mark.parametrize(
    ("level", "wanted", "is_child"),
    [
        ("dots", is_dead, True),
        ("dots", holds_a_wild, True),
        ("guided", fits(6), True),
        ("dots", fits(6), False),
    ],
)
def test_what_is_not_noted(level, wanted, is_child):
    game, player = counting(level, wanted, None if is_child else f.account())
    tap(game, player, "1")
    move(game, player, f.best_move(f.view_of(game)))
    assert (noted(), f.fresh(game).version) == ([], game.version + 1)


def test_an_extra_seat_and_the_clock_are_not_noted():
    game, child = counting("dots", fits(6), turn_seconds=15)
    game.seats.filter(index=0).update(is_extra=True)
    tap(game, child, "9")
    game.seats.update(is_extra=False)
    while f.fresh(game).version == game.version:
        f.tick(game)
    assert noted() == []


def test_noting_costs_two_queries_and_only_the_child_who_counts():
    counts = []
    for level in ("guided", "dots"):
        game, child = counting(level, fits(6))
        login = f.login(child)
        with CaptureQueriesContext(connection) as queries:
            submit_move(game.code, login, "place 6", game.version)
        counts.append(len(queries))
    assert counts[1] == counts[0] + 2


def test_a_wrong_tap_in_a_round_tells_the_board(django_capture_on_commit_callbacks):
    club, heard = f.club(), []
    game, child = counting("dots", fits(6))
    Game.objects.update(kind=Kind.ROUND, club=club, round=club.rounds.create(number=1))

    def listen(club_id, **_):
        heard.append(club_id)

    club_changed.connect(listen)
    with django_capture_on_commit_callbacks(execute=True):
        tap(game, child, "9")
    club_changed.disconnect(listen)
    assert heard == [club.pk] == [FirstTap.objects.get().club_id]


def test_without_scripts_help_rises_and_a_card_that_fits_is_kept_until_it_has():
    game, child = counting("blank", may_be_trashed, edition="bicycle")
    number, client = NUMBERS[f.view_of(game).held], f.client_of(child)
    assert 'name="helps_first"' in client.get(game.get_absolute_url()).text
    for words in ("Let’s count the spots. 1", f"It goes in spot {number}."):
        assert words in post(client, game, move="discard", helps_first="1").text
        assert f.fresh(game).version == game.version
    post(client, game, move="discard", helps_first="1")
    assert (noted(), f.fresh(game).version) == ([(number, TRASH)], game.version + 1)


def test_without_scripts_a_dead_number_is_explained_and_trashed_at_once():
    game, child = counting("blank", is_dead)
    client = f.client_of(child)
    assert "is already filled. Tap the trash." in post(client, game, tap="1").text
    post(client, game, move="discard", helps_first="1")
    assert f.fresh(game).version == game.version + 1


def test_a_programs_legal_discard_is_made_at_once():
    game, child = counting("blank", may_be_trashed, edition="bicycle")
    post(f.client_of(child), game, move="discard")
    assert f.fresh(game).version == game.version + 1
