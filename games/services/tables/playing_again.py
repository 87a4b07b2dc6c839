"""The home page's "Play again"."""

from django.db.models import Q
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.codes import read_code
from games.errors import Refused
from games.models import Game
from games.queries.people.home import last_game_id
from games.queries.tables.table import seats_of
from games.services.site.write_locks import writing

from .changing import save_and_announce
from .hosting import open_table
from .matchmaking import quick_match
from .rematches import rematch
from .seats import seat_bot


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
