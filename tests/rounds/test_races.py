"""Two teachers, or two processes, at the same instant."""

from functools import partial

import pytest
from django.utils import timezone

from games.models import Cup, Game, Round, Seat
from games.rounds.services import leading
from games.rounds.services.cups import advance_cups
from games.tools.errors import Refused
from tests.rounds.support import classroom, last_round, play_out
from tests.support import factories as f
from tests.support.racing import race

pytestmark = pytest.mark.django_db(transaction=True)


def test_two_teachers_deal_one_round():
    club, teacher, _ = classroom(6)
    answers = race(
        partial(leading.start_round, club.pk, teacher, 0),
        partial(leading.start_round, club.pk, f.helper(club), 0),
        partial(leading.start_cup, club.pk, teacher, 3, seen=0),
    )
    assert sum(isinstance(answer, Refused) for answer in answers) == 2
    assert (Round.objects.count(), Game.objects.count()) == (1, 3)


def test_a_latecomer_is_seated_once():
    club, teacher, _ = classroom(2)
    leading.start_round(club.pk, teacher)
    late = f.pupil(club, is_here=True)
    race(*[partial(leading.add_latecomers, club.pk, teacher)] * 2)
    assert Seat.objects.filter(user=late).count() == 1


def test_two_processes_and_a_leader_deal_a_cups_next_round_once(caplog):
    club, teacher, pupils = classroom(4)
    leading.start_cup(club.pk, teacher, 3, {pupil.pk for pupil in pupils})
    play_out(last_round(club))
    advance = partial(advance_cups, timezone.now())
    race(advance, advance, partial(leading.start_round, club.pk, teacher, 1))
    assert (Cup.objects.get().rounds.count(), Game.objects.count()) == (2, 4)
    assert not caplog.text


def test_a_game_that_ends_as_its_round_is_ended_ends_one_way():
    club, teacher, _ = classroom(2)
    game = leading.start_round(club.pk, teacher).tables.get()
    race(partial(f.play, game), partial(leading.end_round, club.pk, teacher))
    game = f.fresh(game)
    assert (game.ending, game.results.count()) in (("won", 2), ("called", 0))
