"""Finding a table by a code that someone sent, without letting codes be guessed."""

from games import limits
from games.codes import read_code
from games.errors import NoSuchTable, TooMany
from games.models import Game


def look_up(typed: str, network: str, user_id: int | None) -> Game:
    code = read_code(typed)
    game = Game.objects.filter(code=code).first() if code else None
    if game is None:
        limits.WRONG_CODES.spend(network)
        raise NoSuchTable
    try:
        limits.WRONG_CODES.check(network)
    except TooMany:
        # A right guess must look like a wrong one, but a guesser's neighbours keep their games.
        if not (game.is_public or (user_id and game.seats.filter(user=user_id).exists())):
            raise
    return game
