"""Finding a table by a code that someone sent, without letting codes be guessed."""

from django.conf import settings
from django.db.models import Q

from games.accounts.models import User
from games.codes import read_codes
from games.errors import NoSuchTable, NotForChildren, TooMany
from games.guesses import Guesser
from games.models import Game

from .members_only import may_see
from .table import game_by_code


def look_up(typed: str, guesser: Guesser, user: User | None) -> Game:
    """A table that they may not see is no table, and counts as a wrong guess."""
    guesser = guesser._replace(is_stranger=user is None and settings.TRASH_INVITATION_ONLY)
    codes = read_codes(typed)
    games = map(game_by_code.first, codes)
    game = next((game for game in games if game and may_see(game, user)), None)
    try:
        guesser.check()
    except TooMany:
        # A right guess must look like a wrong one, but nobody loses a game of their own.
        if guesser.is_stranger or not (
            game and (game.is_public or (user and _is_theirs(game, user)))
        ):
            raise
    guesser.missed(codes[: codes.index(game.code)] if game else codes)
    if game is None:
        raise NoSuchTable
    return game


def look_up_to_enter(typed: str, guesser: Guesser, user: User | None) -> Game:
    game = look_up(typed, guesser, user)
    if user and user.is_child and not game.is_among_friends:
        raise NotForChildren
    return game


def _is_theirs(game: Game, user: User) -> bool:
    # Only members have got this far, and so no guess can find a table that is for members only.
    return game.is_members_only or game.seats.filter(Q(user=user) | Q(device=user)).exists()
