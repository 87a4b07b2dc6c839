"""The facts of a game that is over. Every move keeps them up to date, in `Game.facts`."""

from functools import lru_cache

from games import rules
from games.models import Ending, Game, Move
from games.rules.facts import Facts

_NOT_TO_CHEER = (Ending.STOPPED, Ending.EXPIRED)


def kept_facts(game: Game, seats: int) -> Facts | None:
    """None if some of its moves were made by a release that kept no facts."""
    if game.version == 0:
        return Facts.at_the_deal(seats)
    facts = Facts.from_text(game.facts, seats)
    return facts if facts and facts.moves == game.version else None


def facts_to_tell(game: Game, state: rules.State) -> str:
    """As `Facts.to_text` has them, or nothing."""
    if not game.may_reveal_cards or game.ending in _NOT_TO_CHEER:
        return ""
    if facts := kept_facts(game, len(state.view.sizes)):
        return facts.to_text()
    return _replayed(game.code, game.version, state.view.options, state.seed, game.first)


@lru_cache(maxsize=4096)
def _replayed(code: str, version: int, options: rules.Options, seed: str, first: int) -> str:
    """An older game is played through once by each process that shows it."""
    made = Move.objects.filter(game__code=code, number__lte=version)
    moves = made.values_list("text", flat=True)
    try:
        facts = Facts.of(rules.positions(options, seed, first, moves), len(options.spots))
    except (rules.RulesError, ValueError):
        return ""
    return facts.to_text() if facts.moves == version else ""
