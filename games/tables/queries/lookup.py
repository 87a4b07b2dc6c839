"""Finding a table by a code that someone sent, without letting codes be guessed."""

from django.db.models import Q

from games.accounts.models import User
from games.models import Game, Seat
from games.tools import site_settings
from games.tools.codes import read_codes
from games.tools.errors import NoSuchTable, Refused, TooMany
from games.tools.limits import Guesser

from .access import Company, refusal_to_see
from .table import game_by_code, seats_of


def look_up(typed: str, guesser: Guesser, user: User | None) -> Game:
    """A table that they may see. One that is hidden from them counts as a wrong guess."""
    return look_up_with_seats(typed, guesser, user)[0]


def look_up_with_seats(typed: str, guesser: Guesser, user: User | None) -> tuple[Game, list[Seat]]:
    """The seats are those by which they were let in, though someone may have sat down since."""
    guesser = guesser._replace(is_stranger=user is None and site_settings.is_by_invitation())
    codes = read_codes(typed)
    game, seats, refusal = _first_found(codes, user)
    try:
        guesser.check()
    except TooMany:
        # A right guess must look like a wrong one, but nobody loses a game of their own.
        if guesser.is_stranger or not (
            game and (game.is_public or (user and _is_theirs(game, user)))
        ):
            raise
    guesser.missed(codes[: codes.index(game.code)] if game else codes)
    if game is None or refusal:
        raise refusal or NoSuchTable
    return game, seats


def _first_found(
    codes: list[str], user: User | None
) -> tuple[Game | None, list[Seat], Refused | None]:
    for game in filter(None, map(game_by_code, codes)):
        seats = seats_of(game)
        refusal = refusal_to_see(Company.of(game, seats), user)
        if not isinstance(refusal, NoSuchTable):
            return game, seats, refusal
    return None, [], None


def _is_theirs(game: Game, user: User) -> bool:
    # Only members have got this far, and so no guess can find a table that is for members only.
    return game.is_members_only or game.seats.filter(Q(user=user) | Q(device=user)).exists()
