"""Who is looking: their seats, their buttons, and what they call the players and the cards."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from django.utils import translation
from django.utils.safestring import SafeString
from django.utils.translation import pgettext

from games.models import Status
from games.queries.people.household import Relative, relatives
from games.queries.people.sessions import Login
from games.queries.tables.table import Player, Table
from games.rules import Card
from games.rules.cards import NUMBERS
from games.words import cards
from games.words.sentences import as_name, listed

ACE_COOKIE = "ace"


class Viewer(NamedTuple):
    user_id: int | None
    has_account: bool
    origin: str  # the site's address, for invitation links
    ace_as_one: bool = False
    language: str = "en"
    device_id: int | None = None
    is_child: bool = False
    household: tuple[Relative, ...] = ()  # only in a waiting room among friends

    @classmethod
    def of(
        cls, login: Login | None, origin: str, cookies: Mapping[str, str], language: str
    ) -> "Viewer":
        viewer = cls(None, False, origin, cookies.get(ACE_COOKIE) == "1", language)
        if login is None:
            return viewer
        return viewer._replace(
            user_id=login.user_id,
            has_account=not login.is_guest,
            device_id=login.device_id,
            is_child=login.is_child,
        )

    def with_household(self, table: Table) -> "Viewer":
        """It reads the database, so a socket does it once, as it connects."""
        is_wanted = table.setup.status == Status.WAITING and table.setup.is_among_friends
        if not (is_wanted and self.user_id and self.device_id):
            return self
        return self._replace(household=relatives(self.user_id, self.device_id))

    def players(self, table: Table) -> tuple[Player, ...]:
        return table.players_of(self.user_id, self.device_id)

    def at(self, table: Table) -> "Viewer":
        """Without what makes no difference at this table, so that watchers share one render."""
        viewer = self._replace(household=()) if self.household and table.view else self
        return viewer if self.players(table) else viewer._replace(user_id=None, device_id=None)


class Words(NamedTuple):
    names: tuple[str, ...]  # by seat
    you: int | None = None  # the viewer's seat, if they have just one
    ace_as_one: bool = False
    language: str = "en"  # it must be the active one. It is here so that caches tell them apart

    def gettext(self, message: str) -> str:
        """Django's, remembered, because a move says a dozen things."""
        return _gettext(message, self.language)

    def ngettext(self, one: str, many: str, count: int) -> str:
        return _ngettext(one, many, count, self.language)

    def name(self, seat: int) -> SafeString:
        """As a label. A sentence about "you" is a sentence of its own, since its verb differs."""
        if seat == self.you:
            return SafeString(pgettext("a player’s name", "You"))
        return _marked(self.names[seat])

    def others(self, seats: Sequence[int]) -> list[str]:
        return [self.name(seat) for seat in seats if seat != self.you]

    def listed_others(self, seats: Sequence[int]) -> str:
        return listed(self.others(seats))

    def card(self, card: Card | None) -> dict[str, str]:
        """The holes `card`, `a_card` and `the_card`."""
        is_one = self.ace_as_one and NUMBERS.get(card or "") == 1
        return _phrases("1" if is_one else card, self.language)


class Perspective(NamedTuple):
    mine: tuple[Player, ...]  # the seats on this device
    front: Player  # the seat drawn large, at the bottom
    acting: Player | None  # the seat that this viewer may move for now
    words: Words

    @classmethod
    def of(cls, table: Table, viewer: Viewer) -> "Perspective":
        players, view = table.players, table.view
        assert view is not None
        mine = viewer.players(table)
        front = mine[0] if mine else players[0]
        if len(mine) > 1:
            # A shared device faces whichever of its people is playing, or played last.
            front = min(mine, key=lambda p: (p.has_left, (view.turn - p.seat) % len(players)))
        is_due = bool(mine) and front.seat == view.turn and table.setup.status == "playing"
        you = front.seat if len(mine) == 1 else None
        words = Words(
            tuple([player.name for player in players]), you, viewer.ace_as_one, viewer.language
        )
        return cls(mine, front, front if is_due and not front.has_left else None, words)


_marked = lru_cache(maxsize=4096)(as_name)


@cache
def _gettext(message: str, language: str) -> str:
    return translation.gettext(message)


@cache
def _ngettext(one: str, many: str, count: int, language: str) -> str:
    return translation.ngettext(one, many, count)


@cache
def _phrases(card: Card | None, language: str) -> dict[str, str]:
    if card is None:
        return {}
    name, a_card, the_card = cards.card_name(card), cards.a_card(card), cards.the_card(card)
    return {"card": name, "a_card": a_card, "the_card": the_card}
