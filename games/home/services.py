"""The home page's "Play again"."""

from django.db.models import Q
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.models import Game
from games.tables.queries.table import seats_of
from games.tables.services.hosting import open_table
from games.tables.services.locking import save_and_announce
from games.tables.services.quick_match import quick_match
from games.tables.services.rematches import rematch
from games.tables.services.seats import seat_bot
from games.tools.codes import read_code
from games.tools.errors import Refused
from games.tools.write_locks import writing

from .queries import last_game_id


def play_again(user: User, code: str = "") -> str:
    """The next table's code. `code` is the game that the page showed, or else it is their last."""
    wanted = Q(code=read_code(code)) if code else Q(pk=last_game_id(user))
    last = Game.objects.filter(wanted, results__player=user.pk).first()
    if last is None:
        raise Refused(_("Finish a game first. Then you can play it again."))
    seats = seats_of(last)
    if last.is_among_friends or all(seat.bot or seat.is_moved_by(user) for seat in seats):
        return rematch(last.code, user)
    # Strangers are not sent for. The same game is offered to whoever is there now.
    if last.table_kind.starts_when_full:
        return quick_match(user, last.edition, last.length, last.max_seats).code
    with writing():
        game = open_table(user, **last.options)
        new_seats = seats_of(game)
        for seat in seats:
            if seat.bot:
                seat_bot(game, new_seats, seat.bot_level)
        save_and_announce(game)
    return game.code
