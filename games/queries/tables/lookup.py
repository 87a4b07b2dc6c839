"""Finding a table by a code that someone sent, without letting codes be guessed."""

from games.codes import read_codes
from games.errors import NoSuchTable, TooMany
from games.guesses import Guesser
from games.models import Game


def look_up(typed: str, guesser: Guesser, user_id: int | None) -> Game:
    codes = read_codes(typed)
    game = next(filter(None, (Game.objects.filter(code=code).first() for code in codes)), None)
    try:
        guesser.check()
    except TooMany:
        # A right guess must look like a wrong one, but nobody loses a game of their own.
        if not (
            game and (game.is_public or (user_id and game.seats.filter(user=user_id).exists()))
        ):
            raise
    guesser.missed(codes[: codes.index(game.code)] if game else codes)
    if game is None:
        raise NoSuchTable
    return game
