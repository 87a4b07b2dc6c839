"""What one seat did in a finished game that its person may be proud of."""

from enum import IntFlag
from typing import NamedTuple

from .facts import Facts
from .options import BICYCLE, HAND, MAX_SPOTS
from .state import PublicView

MANY_TAKEN = 3
MANY_WILDS = 4
MANY_SEATS = 4


class Feat(IntFlag):
    """These are stored, so a value never changes."""

    PLAYED = 1  # to the end
    SHARP_EYES = 2  # took many cards from the discard pile, and passed over none
    FREED_A_WILD = 4
    MANY_WILDS = 8  # in one hand
    BIG_TABLE = 16
    WON_BY_A_STEAL = 32  # in the last turn
    WON_WITH_A_WILD = 64
    WON_BY_A_CARD = 128  # someone else needed only one more
    WON_BICYCLE = 256
    WON_A_MATCH = 512
    IN_A_ROUND = 1024  # of a club or a cup


class Highlights(NamedTuple):
    """The ledger has a field for each. A moment is a move's number, and 0 means none."""

    feats: int = 0
    chain_began: int = 0  # the moments of its longest chain
    chain_ended: int = 0
    comeback: int = 0  # in a hand that it won: by how many cards it had trailed, and when
    comeback_at: int = 0
    turns_to_win: int = 0  # a hand of ten spots


def highlights_of(
    facts: Facts, view: PublicView, seat: int, *, in_a_round: bool = False
) -> Highlights:
    """For a person who stayed. `view` is the last one, which has no winner if others gave up."""
    options = view.options
    is_hand, has_won = options.length == HAND, view.winner == seat
    feats = {
        Feat.PLAYED: True,
        Feat.IN_A_ROUND: in_a_round,
        Feat.SHARP_EYES: facts.taken[seat] >= MANY_TAKEN and not facts.passed_over[seat],
        Feat.FREED_A_WILD: facts.freed[seat],
        Feat.MANY_WILDS: is_hand and facts.wilds[seat] >= MANY_WILDS,
        Feat.BIG_TABLE: len(view.layouts) >= MANY_SEATS,
    }
    if has_won:
        was_close = is_hand and any(row.count(None) == 1 < len(row) for row in view.layouts)
        feats |= {
            Feat.WON_BY_A_STEAL: facts.turn_has_steal,
            Feat.WON_WITH_A_WILD: facts.last_was_wild,
            Feat.WON_BY_A_CARD: was_close,
            Feat.WON_BICYCLE: options.edition == BICYCLE,
            Feat.WON_A_MATCH: not is_hand,
        }
    flags = sum(feat.value for feat, is_done in feats.items() if is_done)
    found = Highlights(flags, facts.chains_began[seat], facts.chains_ended[seat])
    if not (has_won and is_hand):
        return found
    return found._replace(
        comeback=facts.behind[seat],
        comeback_at=facts.behind_at[seat],
        turns_to_win=facts.turns[seat] if options.spots[seat] == MAX_SPOTS else 0,
    )
