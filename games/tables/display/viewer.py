"""Who is looking: their seats, their buttons, and what they call the players and the cards."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from django.utils import translation
from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy, pgettext

from games.accounts.models import COUNTING_LEVELS, PlayStyle, User
from games.accounts.preferences import NAMES, Preferences, chosen_in, preferences_in
from games.card_sets.catalogue import PLAIN, CardSet
from games.card_sets.deal import Faces, deal_faces
from games.card_sets.faces import Face
from games.card_sets.queries import set_at_table
from games.models import Status
from games.people.queries.household import Relative, at_device, relatives
from games.people.queries.sessions import Login
from games.rules import Card, EventKind, Reason
from games.rules.cards import NUMBERS
from games.tables.queries.table import Player, Table
from games.words import cards
from games.words.reasons import say_reason
from games.words.sentences import as_name, listed

ACE_COOKIE = "ace"  # a visitor's choice, or one from the first release


class Viewer(NamedTuple):
    user_id: int | None
    has_account: bool
    origin: str  # the site's address, for invitation links
    preferences: Preferences = Preferences()
    language: str = "en"
    device_id: int | None = None
    screen_id: int | None = None
    is_child: bool = False
    household: tuple[Relative, ...] = ()  # only in a waiting room among friends
    shared_preferences: tuple[tuple[int, Preferences], ...] = ()  # by person, on a shared device
    template: str = ""  # for a screen that lays the same pieces out in its own way

    @classmethod
    def of(
        cls, login: Login | None, origin: str, cookies: Mapping[str, str], language: str
    ) -> "Viewer":
        viewer = cls(None, False, origin, _own_preferences(login, cookies), language)
        if login is None:
            return viewer
        return viewer._replace(
            user_id=login.user_id,
            has_account=not login.is_guest,
            device_id=login.device_id,
            screen_id=login.screen_id,
            is_child=login.is_child,
        )

    def with_household(self, table: Table) -> "Viewer":
        """It reads the database, so a socket does it once, as it connects."""
        if not (self.user_id and self.device_id):
            return self
        viewer = self
        may_seat = table.setup.status == Status.WAITING and table.setup.is_among_friends
        if may_seat:
            viewer = viewer._replace(household=relatives(self.user_id, self.device_id))
        beside = {player.user_id or 0 for player in self.players(table)} - {self.user_id}
        if may_seat or beside:
            here = at_device(self.device_id) if may_seat else User.objects.filter(pk__in=beside)
            others = here.exclude(pk=self.user_id)
            shared = tuple([(user.pk, preferences_in(user.preferences)) for user in others])
            viewer = viewer._replace(shared_preferences=shared)
        return viewer

    @property
    def ace_as_one(self) -> bool:
        return self.preferences.ace_as_one

    def preferences_of(self, user_id: int | None) -> Preferences:
        """Of someone on this device. With no id, the viewer's own."""
        if user_id is None or user_id == self.user_id:
            return self.preferences
        return dict(self.shared_preferences).get(user_id, Preferences())

    def players(self, table: Table) -> tuple[Player, ...]:
        return table.players_of(self.user_id, self.screen_id)

    def at(self, table: Table) -> "Viewer":
        """Without what makes no difference at this table, so that watchers share one render."""
        viewer = self._replace(household=()) if self.household and table.view else self
        if self.players(table):
            return viewer
        return viewer._replace(user_id=None, device_id=None, screen_id=None, shared_preferences=())


def _own_preferences(login: Login | None, cookies: Mapping[str, str]) -> Preferences:
    """The browser's ace holds only until a grown-up has choices of their own."""
    if login and (login.is_child or chosen_in(login.preferences)):
        return preferences_in(login.preferences)
    return Preferences(ace_as_one=cookies.get(ACE_COOKIE) == "1")


class Words(NamedTuple):
    names: tuple[str, ...]  # by seat
    language: str  # it must be the active one. It is here so that caches tell them apart
    you: int | None = None  # the viewer's seat, if they have just one
    ace_as_one: bool = False
    faces: Faces | None = None  # of this hand, unless the cards are plain

    @property
    def cards(self) -> CardSet:
        return self.faces.cards if self.faces else PLAIN

    def face(self, card: Card | None) -> Face | None:
        return self.faces.of(NUMBERS[card]) if self.faces and card in NUMBERS else None

    def as_of(self, log: str) -> "Words":
        """For the first events of this last part of the log, which may be of an earlier hand."""
        if (faces := self.faces) is None or not (deals := log.count(f"{EventKind.DEALT},")):
            return self
        for _ in range(deals):
            faces = faces.of_hand_before()
        return self._replace(faces=faces)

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

    def spot(self, spot: int | None) -> str:
        """Its label, as HTML."""
        if spot is None or self.faces is None:
            return str(spot)
        return _spots(self.faces.cards, self.language)[spot - 1]

    def reason(self, reason: Reason | None) -> str:
        """Why a card has nowhere to go, as HTML."""
        if self.faces is None or reason is None:
            return _reason(reason, self.language)
        return say_reason(reason, number=self.spot(reason.number), **self.card(reason.card))

    def card(self, card: Card | None, *, is_placed: bool = False) -> dict[str, str]:
        """The holes `card`, `a_card` and `the_card`.

        A face that stood beside its spot in the log would give the answer for the next like it.
        """
        if face := self.face(card):
            is_said = face.is_said and not is_placed
            return _said(face, self.language) if is_said else _unnamed(self.language)
        is_one = self.ace_as_one and NUMBERS.get(card or "") == 1
        return _phrases("1" if is_one else card, self.language)


class Perspective(NamedTuple):
    mine: tuple[Player, ...]  # the seats on this device
    front: Player  # the seat drawn large, at the bottom
    acting: Player | None  # the seat that this viewer may move for now
    words: Words
    level: str = ""  # the front seat's, while it is on this device and is counting

    @property
    def has_blank_backs(self) -> bool:
        return self.level == PlayStyle.BLANK and not self.words.cards.needs_labels

    @classmethod
    def of(cls, table: Table, viewer: Viewer) -> "Perspective":
        players, view = table.players, table.view
        assert view is not None
        mine = viewer.players(table)
        front = mine[0] if mine else players[0]
        if len(mine) > 1:
            # A shared device faces whichever of its people is playing, or played last.
            front = min(mine, key=lambda p: (p.has_left, (view.turn - p.seat) % len(players)))
        is_playing = table.setup.status == "playing"
        is_running = is_playing and not table.setup.is_paused
        is_due = bool(mine) and front.seat == view.turn and is_running
        you = front.seat if len(mine) == 1 else None
        ace_as_one = viewer.preferences_of(front.user_id if mine else None).ace_as_one
        level = front.style if mine and is_playing and front.style in COUNTING_LEVELS else ""
        names = tuple([player.name for player in players])
        faces = None
        if mine and (own := set_at_table(front.card_set, front.own_pairs)) is not PLAIN:
            faces = deal_faces(own, table.setup.seed_hash, view.hand, front.missed_faces)
        words = Words(names, viewer.language, you, ace_as_one, faces)
        return cls(mine, front, front if is_due and not front.has_left else None, words, level)


_marked = lru_cache(maxsize=4096)(as_name)


@cache
def _gettext(message: str, language: str) -> str:
    return translation.gettext(message)


@cache
def _ngettext(one: str, many: str, count: int, language: str) -> str:
    return translation.ngettext(one, many, count)


@cache
def _unnamed(language: str) -> dict[str, str]:
    # Translators: a card whose number is not said, as in "You drew a card".
    a_card = pgettext("unnamed card", "a card")
    # Translators: a card whose number is not said, as in "You took the card from the trash".
    the_card = pgettext("unnamed card", "the card")
    return {"card": a_card, "a_card": a_card, "the_card": the_card}


@cache
def _reason(reason: Reason | None, language: str) -> str:
    return say_reason(reason)


@cache
def _said(face: Face, language: str) -> dict[str, str]:
    # Translators: what is on a card, as in: You drew “3 plus 4”.
    words = escape(translation.gettext("“%(face)s”") % {"face": face.name})
    return {"card": words, "a_card": words, "the_card": words}


@lru_cache(maxsize=512)
def _spots(card_set: CardSet, language: str) -> list[str]:
    return list(map(as_name, card_set.labels) if card_set.is_own else card_set.labels)


@cache
def _phrases(card: Card | None, language: str) -> dict[str, str]:
    if card is None:
        return {}
    name, a_card, the_card = cards.card_name(card), cards.a_card(card), cards.the_card(card)
    return {"card": name, "a_card": a_card, "the_card": the_card}


# Whose sound, speech and ace a dealt table follows, and the menu's form for each person.


LABELS = dict(
    zip(
        NAMES,
        (
            gettext_lazy("Sounds"),
            gettext_lazy("Read the prompts aloud"),
            gettext_lazy("Show an ace as 1"),
        ),
        strict=True,
    )
)


class Chooser(NamedTuple):
    user_id: int | None  # None for a watcher, whose screen other watchers share
    name: str  # empty if there is only the reader to mean
    switched_on: list[str]


def preferences_context(viewer: Viewer, me: Perspective) -> dict[str, Any]:
    front = me.front.user_id if me.mine else None
    names: dict[int | None, str] = {}
    for player in me.mine:
        if not player.is_extra or player.user_id not in names:
            names[player.user_id] = player.name
    if names.keys() <= {viewer.user_id}:
        names = {front: ""}
    return {
        "front_person": front,
        "preferences": viewer.preferences_of(front),
        "preference_labels": LABELS.items(),
        "choosers": [
            Chooser(user_id, name, viewer.preferences_of(user_id).switched_on)
            for user_id, name in names.items()
        ],
    }
