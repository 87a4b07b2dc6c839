"""Rungs whose endings are known."""

from functools import cache
from unittest import mock

from games.bots.ladder import RUNGS
from games.computer import services
from games.models import Game, RungWin
from games.rules import Options
from games.tables.services import dealing
from tests.support import factories as f


def rules_of(rung):
    spots = (10, *(opponent.head_start or 10 for opponent in RUNGS[rung].opponents))
    return Options("classic", spots, "hand", ("J",))


@cache
def seed_won_by(rung, seat):
    return f.seed(f.find_deal(rules_of(rung), lambda view: view.winner == seat))


def begun(user, rung=1, winner=0):
    """On a deal that `winner` wins if Sharp plays every seat."""
    with mock.patch.object(dealing, "new_seed", return_value=seed_won_by(rung, winner)):
        return services.play_rung(user, rung)


def played(user, rung=1, winner=0):
    return f.play(begun(user, rung, winner))


def climbed(user, top):
    RungWin.objects.bulk_create(RungWin(user=user, rung=n) for n in range(1, top + 1))
    return user


def rungs_won(user):
    return sorted(user.rung_wins.values_list("rung", flat=True))


def game_at(response):
    return Game.objects.get(code=response.url.split("/")[2])


def bots_at(game):
    return list(game.seats.exclude(bot="").values_list("bot", "bot_level"))
