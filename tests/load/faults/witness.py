"""What the clients of one table saw and sent, and the audit of its record against that."""

import re
from collections import defaultdict
from typing import Any

from games import rules
from games.tables.display import cards

from ..plans import Plan

# Each spot, the piles and the card in hand, by element id, in the words of a screen reader.
Cards = dict[str, str]

_CARD = re.compile(r'id="(s\d-\d+|stock|held|discard)"[^>]*? aria-label="(?:[^":]*: )?([^"]*)"')
_GONE = re.compile(r'hx-swap-oob="delete" id="(.+?)"')


def cards_after(message: str, before: Cards) -> Cards:
    """A message holds either the form that has every card, or those that have changed or gone."""
    gone = before if 'id="moves"' in message else _GONE.findall(message)
    kept = {name: card for name, card in before.items() if name not in gone}
    return kept | dict(_CARD.findall(message))


def cards_of(view: rules.PublicView) -> Cards:
    def name(card: rules.Card | None, otherwise: str) -> str:
        return cards.face(card, is_wild=card in view.options.wild_cards).name if card else otherwise

    return {
        "stock": f"{view.stock} left",
        "held": name(view.held, "No card in hand"),
        "discard": name(view.discard[-1] if view.discard else None, "empty"),
    } | {
        f"s{seat}-{spot}": name(card, "face down")
        for seat, layout in enumerate(view.layouts)
        for spot, card in enumerate(layout, 1)
    }


class Witness:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.newest = 0
        self.is_over = False
        self.seen: dict[int, list[Cards]] = defaultdict(list)  # by version; one, if all is well
        self.sent: dict[int, set[str]] = defaultdict(set)  # by the version that was sent with it
        self.taken_back: set[int] = set()

    def saw(self, version: int, table: Cards, at_least: int) -> None:
        """`at_least` had been seen before this socket opened, or on it since."""
        self.taken_back.update(range(version + 1, at_least + 1))
        self.newest = max(self.newest, version)
        if table not in self.seen[version]:
            self.seen[version].append(table)

    def lost(self, record: rules.Record) -> set[int]:
        """Moves that were seen, and later were not there."""
        return self.taken_back | set(range(len(record.moves) + 1, self.newest + 1))

    def changed(self, record: rules.Record) -> set[int]:
        """Versions at which someone saw other cards than the record gives."""
        positions = rules.positions(record.options, record.seed, record.first, record.moves)
        return {
            version
            for version, (state, _) in enumerate(positions)
            if any(table != cards_of(state.view) for table in self.seen.get(version, ()))
        }

    def unasked(self, record: rules.Record) -> set[int]:
        """Moves that nobody sent for that position, as when a repeated message counts twice."""
        if self.plan.bots or self.plan.turn_seconds:
            return set()  # the site makes moves of its own there
        return {n + 1 for n, move in enumerate(record.moves) if move not in self.sent.get(n, ())}


def replayed(data: Any) -> rules.Record | None:
    """None unless the moves are legal, and lead to the stored position."""
    try:
        record = rules.Record.from_json(data)
        record.check()
    except rules.RecordError:
        return None
    return record
