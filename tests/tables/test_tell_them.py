"""Who is offered "Tell them", and what it says."""

import html
import re

import pytest

from games.models import Game, Kind
from games.rounds.services import leading
from games.tables.display.screen import Screen
from games.tables.display.viewer import Viewer
from games.tables.queries.table import load_table
from games.tables.services import absence, rematches
from tests.rounds.support import classroom
from tests.support import factories as f

pytestmark = pytest.mark.django_db


def screen(game, user):
    return Screen.of(load_table(game.code), Viewer(user and user.pk, True, "http://test"))


def message(game, user):
    found = re.search('id="tell-message".*?>(.*?)<', screen(game, user).whole())
    return found and html.unescape(found[1])


def goes_away(game, user):
    game.seats.filter(user=user).update(is_away=True)


def test_a_player_may_tell_someone_who_is_away_of_their_turn():
    ann, gran = f.account(), f.guest()
    game = f.playing(ann, gran, first=1)
    game.seats.filter(user=gran).update(nickname="<Gran> & co")
    assert message(game, ann) is None
    goes_away(game, gran)
    assert message(game, ann) == (
        f"<Gran> & co, it’s your turn in our game of Trash! http://test/t/{game.code}/"
    )
    assert [message(game, other) for other in (gran, None)] == [None, None]
    absence.hand_to_bot(game.code, None, game.seats.get(user=gran).pk)
    assert message(game, ann) is None


def test_a_pupil_in_a_round_is_given_no_message_to_send():
    club, teacher, _pupils = classroom(2)
    game = leading.start_round(club.pk, teacher).tables.get()
    away, waiting = (
        seat.user for seat in sorted(game.seats.all(), key=lambda s: s.index != game.turn)
    )
    goes_away(game, away)
    page = f.client_of(waiting).get(game.get_absolute_url()).text
    assert "is away" in page
    assert "tell-message" not in page


def test_a_clock_needs_no_telling():
    ann, bob = f.account(), f.account()
    game = f.playing(ann, bob, first=1, turn_seconds=180)
    goes_away(game, bob)
    assert message(game, ann) is None


def test_only_the_move_that_passes_the_turn_carries_it():
    ann, bob = f.account(), f.account()
    game = f.playing(ann, bob)
    goes_away(game, bob)
    shown, carried = screen(game, ann), []
    while (view := f.view_of(game)).turn == 0:
        f.play(game, lambda now, view=view: now != view)
        old, shown = shown, screen(game, ann)
        carried.append('id="tell"' in shown.update_from(old))
    assert carried == [False] * (len(carried) - 1) + [True]


def test_a_rematch_names_everyone_whom_it_waits_for():
    ann, bob, cy = f.account("Ann"), f.account("Bob"), f.account("Cyd")
    game = f.finished(ann, bob, cy)
    goes_away(game, bob)
    goes_away(game, cy)
    rematch = Game.objects.get(code=rematches.rematch(game.code, ann))
    assert message(rematch, ann) == (
        "Bob and Cyd, come and play Trash with me! The table is ready: "
        f"http://test/t/{rematch.code}/"
    )
    assert [message(rematch, other) for other in (bob, None)] == [None, None]


def test_a_challenge_has_it_and_an_ordinary_waiting_room_does_not():
    ann, bob = f.account(), f.account("Bob")
    game = f.waiting(ann, bob)
    game.seats.filter(user=bob).update(is_ready=False)
    assert message(game, ann) is None
    Game.objects.update(kind=Kind.INVITED)
    assert message(game, ann).startswith("Bob, come and play")
