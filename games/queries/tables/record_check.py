"""Whether a stored game is sound, told without giving away a running game's cards."""

from games import rules
from games.models import Game

from .records import record_of
from .soundness import is_damaged
from .table import seats_of

UNREADABLE = "The stored position cannot be read."


def is_readable(game: Game) -> bool:
    return not is_damaged(game, seats_of(game))


def fault_in(game: Game) -> str:
    """What is wrong with a dealt game's record, or nothing if it holds."""
    if not is_readable(game):
        return UNREADABLE
    try:
        replayed = rules.check_record(record_of(game))
    except rules.RecordError as error:
        # The cause may quote the seed, or a card that is still face down.
        return str(error) if game.may_reveal_cards else "The cause is shown once the game is over."
    if replayed != game.read_state():
        return "The moves do not lead to the stored position."
    return ""
