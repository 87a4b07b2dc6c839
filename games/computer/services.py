"""Games against bots that are dealt at once: a set-up of one's own, or a rung of the ladder."""

from django.utils.translation import gettext as _

from games.accounts.models import User
from games.bots.ladder import RUNGS, Opponent
from games.models import Game, Kind
from games.tables.services.hosting import deal_against, open_table
from games.tools.errors import Refused
from games.tools.write_locks import writing

from .queries import SetUp, last_speed, open_rung_games, progress_of


class RungIsLocked(Refused):
    def __init__(self, rung: int) -> None:
        super().__init__(_("Win rung %(number)s first.") % {"number": rung - 1})


@writing()
def play_set_up(user: User, set_up: SetUp) -> Game:
    game = open_table(
        user,
        kind=Kind.COMPUTER,
        edition=set_up.edition,
        length=set_up.length,
        speed=last_speed(user),
    )
    return deal_against(game, [Opponent(set_up.level, bot) for bot in set_up.opponents])


@writing()
def play_rung(user: User, rung: int) -> Game:
    """Their open game of this rung, or else a new one."""
    # Two tabs may ask at once.
    list(User.objects.filter(pk=user.pk).select_for_update(no_key=True))
    if begun := open_rung_games(user).get(rung):
        return begun
    if not progress_of(user).is_open(rung):
        raise RungIsLocked(rung)
    game = open_table(user, kind=Kind.LADDER, rung=rung, speed=last_speed(user))
    # The stated chance is for ten spots, so a child's own head start stays behind.
    game.seats.update(head_start=0)
    return deal_against(game, RUNGS[rung].opponents)


def play_rung_again(user: User, rung: int) -> Game:
    """A game that came along at a login may be of a rung that the account has not reached."""
    progress = progress_of(user)
    return play_rung(user, rung if progress.is_open(rung) else progress.next_rung)


# Notes each rung that is won.
