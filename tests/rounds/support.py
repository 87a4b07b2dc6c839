"""Classes and their rounds, made through the real services."""

from games.clubs.queries import members_of
from games.models import OPEN, Round
from tests.support import factories as f


def classroom(size, **fields):
    """A club, its teacher, and that many pupils who are here."""
    club = f.club()
    return club, members_of(club)[0], [f.pupil(club, is_here=True, **fields) for _ in range(size)]


def last_round(club):
    return Round.objects.filter(club=club).latest("number")


def tables_of(round_):
    """Who sits where, as sets of user ids. A bot is None."""
    return [{seat.user_id for seat in game.seats.all()} for game in round_.tables.order_by("pk")]


def play_out(round_):
    for game in round_.tables.filter(status__in=OPEN):
        f.play(game)
