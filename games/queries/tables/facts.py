"""The facts of a game that is over. Every move keeps them up to date, in `Game.facts`."""

from games import rules
from games.models import Ending, Game
from games.rules.facts import Facts

_NOT_TO_CHEER = (Ending.STOPPED, Ending.EXPIRED)


def kept_facts(game: Game, seats: int) -> Facts | None:
    """None if they are damaged, or have fallen behind its moves."""
    if game.version == 0:
        return Facts.at_the_deal(seats)
    facts = Facts.from_text(game.facts, seats)
    return facts if facts and facts.moves == game.version else None


def facts_to_tell(game: Game, state: rules.State) -> str:
    """As `Facts.to_text` has them, or nothing."""
    if not game.may_reveal_cards or game.ending in _NOT_TO_CHEER:
        return ""
    facts = kept_facts(game, len(state.view.sizes))
    return facts.to_text() if facts else ""
