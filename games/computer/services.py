"""A game against bots, which is dealt at once."""

from games.accounts.models import User
from games.bots.opponent import Opponent
from games.models import Game, Kind
from games.tables.services.hosting import deal_against, open_table
from games.tools.write_locks import writing

from .queries import SetUp, last_speed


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
