"""Finding a table by a code that someone sent, without letting codes be guessed."""

from django.db.models import Q

from games.codes import read_codes
from games.errors import NoSuchTable, NotForChildren, TooMany
from games.guesses import Guesser
from games.models import Game


def look_up(typed: str, guesser: Guesser, user_id: int | None, *, for_child: bool = False) -> Game:
    codes = read_codes(typed)
    game = next(filter(None, (Game.objects.filter(code=code).first() for code in codes)), None)
    try:
        guesser.check()
    except TooMany:
        # A right guess must look like a wrong one, but nobody loses a game of their own.
        if not (
            game
            and (
                game.is_public
                or (user_id and game.seats.filter(Q(user=user_id) | Q(device=user_id)).exists())
            )
        ):
            raise
    guesser.missed(codes[: codes.index(game.code)] if game else codes)
    if game is None:
        raise NoSuchTable
    if for_child and not game.is_among_friends:
        raise NotForChildren
    return game
