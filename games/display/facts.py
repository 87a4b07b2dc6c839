"""A game's facts in words, each with its moment in the replay. Dull ones are left out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Ending
from games.queries.tables.table import Player, Setup
from games.rules.facts import Facts
from games.rules.options import HAND

LEAST_CHAIN = 2
LEAST_CARDS_BEHIND = 2  # whoever goes second is often one behind


class Fact(NamedTuple):
    kind: str  # its picture's name
    line: str
    moment: str  # what happens at `move`
    who: tuple[tuple[Player, int | None], ...]  # with a count each, where they differ
    move: int
    until: int  # the last move of a moment that takes several
    code: str

    @property
    def picture(self) -> str:
        return f"games/art/facts/{self.kind}.svg"

    @property
    def address(self) -> str:
        query = {"move": self.move} | ({"until": self.until} if self.until > self.move else {})
        return reverse("table:replay", args=[self.code], query=query)


def facts_of(setup: Setup, players: Sequence[Player]) -> list[Fact]:
    facts = Facts.from_text(setup.facts, len(players))
    if facts is None:
        return []
    return [
        *_chain(facts, setup, players),
        *_comeback(facts, setup, players),
        *_wilds(facts, setup, players),
    ]


def _chain(facts: Facts, setup: Setup, players: Sequence[Player]) -> Iterator[Fact]:
    # Where a game went on without someone, the computer may have made the chain in their seat.
    went_on = setup.ending != Ending.GIVEN_UP
    makers = [player for player in players if facts.has_chain[player.seat]]
    if facts.chain < LEAST_CHAIN or (went_on and any(player.has_left for player in makers)):
        return
    # Translators: how many cards were placed in one turn.
    line = _("Longest chain: %(cards)s") % {"cards": facts.chain}
    who = tuple((player, None) for player in makers)
    yield Fact("chain", line, line, who, facts.chain_began, facts.chain_ended, setup.code)


def _comeback(facts: Facts, setup: Setup, players: Sequence[Player]) -> Iterator[Fact]:
    # A win by someone else's leaving is no comeback.
    winner = next((p for p in players if p.won and p.seat == facts.winner), None)
    if winner is None:
        return
    gap, move = facts.behind[winner.seat], facts.behind_at[winner.seat]
    if setup.options["length"] == HAND:
        if gap < LEAST_CARDS_BEHIND:
            return
        line = ngettext("Won from %(gap)s card behind", "Won from %(gap)s cards behind", gap)
    elif gap:
        line = ngettext("Won from %(gap)s hand behind", "Won from %(gap)s hands behind", gap)
    else:
        return
    line %= {"gap": gap}
    yield Fact("comeback", line, line, ((winner, None),), move, move, setup.code)


def _wilds(facts: Facts, setup: Setup, players: Sequence[Player]) -> Iterator[Fact]:
    if any(facts.wilds):
        who = sorted(zip(players, facts.wilds, strict=True), key=lambda pair: -pair[1])
        # Translators: above how many wild cards each player drew or turned up.
        line, moment, move = _("Wilds found"), _("The first wild"), facts.first_wild
        yield Fact("wilds", line, moment, tuple(who), move, move, setup.code)
