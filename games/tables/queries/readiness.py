"""Whether a waiting table can be dealt as it stands."""

import json
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from games.models import Edition, Game, Length, Seat, Status
from games.models.options import USUAL_TURN_SECONDS, departures
from games.words.sentences import listed

# What someone who presses Quick match has asked for, and whether a table is that game.


# Those that the terms themselves settle. Every other option must be standard.
_SETTLED = {"edition", "length", "max_seats", "is_public", "is_rated", "turn_seconds"}


class QuickMatchTerms(NamedTuple):
    edition: str
    length: str
    size: int

    def __str__(self) -> str:
        return f"{self.edition} {self.length} {self.size}"

    @classmethod
    def read(cls, text: str) -> "QuickMatchTerms":
        edition, length, size = text.split()
        return cls(edition, length, int(size))


def standard_terms(game: Game, seats: Sequence[Seat]) -> QuickMatchTerms | None:
    """None if the table has anything that a quick match would not."""
    is_standard = (
        game.is_public
        and game.clock == USUAL_TURN_SECONDS
        and all(option.name in _SETTLED for option in departures(game.options))
        and not any(s.bot or s.is_extra or s.starts or 0 < s.head_start < game.spots for s in seats)
    )
    return QuickMatchTerms(game.edition, game.length, game.capacity) if is_standard else None


# Whole sentences, by key. Every process renders a table in each of its viewers' languages.
_PROBLEMS = {
    "alone": _("Trash needs two players. Invite someone, or add a computer."),
    "crowded": _("This table seats %(seats)s at most. Remove a player, or change the options."),
    "crowded_bicycle": _(
        "Bicycle seats %(seats)s at most. Remove a player, or change the options."
    ),
    "unready": ngettext_lazy(
        "Waiting for %(names)s to be ready.", "Waiting for %(names)s to be ready.", "count"
    ),
    "away": ngettext_lazy(
        "Waiting for %(names)s to come back.", "Waiting for %(names)s to come back.", "count"
    ),
    "rated_away": ngettext_lazy(
        "A rated game needs everyone here. Waiting for %(names)s to come back.",
        "A rated game needs everyone here. Waiting for %(names)s to come back.",
        "count",
    ),
    "unfilled": ngettext_lazy(
        "%(names)s asked for a game of %(seats)s. Wait for more players, or choose fewer seats.",
        "%(names)s asked for a game of %(seats)s. Wait for more players, or choose fewer seats.",
        "count",
    ),
    "last_turn": _("One last turn needs a match, because a single hand ends at once."),
    "rated_guests": _("A rated game is between accounts: no guests, computers or shared devices."),
    "rated_rules": _("A rated game uses the standard rules, and no house rules."),
    "rated_head_start": _("A rated game has no head starts."),
    "rated_starter": _("In a rated game, who starts is drawn by lot."),
}
# By key, with the seats that each is about.
Problems = dict[str, list[int]]


def problems(game: Game, seats: Sequence[Seat]) -> Problems:
    """Each reason that the game cannot start."""
    found: Problems = {key: [] for key in _with_table(game, seats)}
    # Being ready would not help a guest at a rated table.
    able = [seat for seat in seats if is_account(seat) or not game.is_rated]
    if unready := [seat.index for seat in able if not has_agreed(game, seats, seat)]:
        found["unready"] = unready
    agreed = [seat for seat in seats if seat.index not in unready]
    # A clock would run out on them.
    if game.clock and (away := [seat.index for seat in agreed if seat.user_id and seat.is_away]):
        found["rated_away" if game.is_rated else "away"] = away
    matched = [seat.index for seat in agreed if seat.matched_for]
    if matched and len(seats) < game.capacity:
        found["unfilled"] = matched
    return found | {key: [] for key in _with_rating(game, seats)}


def say_problems(found: Problems, names: Sequence[str], capacity: int) -> list[str]:
    """With what to do about each. `names` go by seat."""
    return [
        _PROBLEMS[key]
        % {
            "seats": capacity,
            "count": len(seats),
            "names": listed([names[n] for n in seats] or [""]),
        }
        for key, seats in found.items()
    ]


def has_head_start(game: Game, seat: Seat) -> bool:
    return 0 < seat.head_start < game.spots


def is_account(seat: Seat) -> bool:
    return seat.user is not None and not seat.user.is_guest and not seat.is_extra


def starts_when_ready(game: Game) -> bool:
    """Whether it deals by itself once everyone has said yes."""
    if game.table_kind.waits_for_host:
        return False
    return game.table_kind.starts_when_ready or Game.objects.filter(rematch=game).exists()


def must_look(game: Game, seat: Seat) -> bool:
    """Whether someone else's tap could deal this person into a game with a clock.

    They then count as here only while the table is in front of them.
    """
    if game.status != Status.WAITING:
        return game.is_over and bool(game.clock)  # by Rematch
    return game.table_kind.starts_when_full or bool(
        seat.matched_for or (seat.moved_from and game.clock)
    )


def has_agreed(game: Game, seats: Sequence[Seat], seat: Seat) -> bool:
    """Someone who came by quick match has agreed to its terms, and to no others."""
    if seat.matched_for and game.status == Status.WAITING:
        return seat.is_ready and seat.matched_for == str(standard_terms(game, seats))
    return seat.is_ready


def _with_table(game: Game, seats: Sequence[Seat]) -> Iterator[str]:
    if len(seats) < 2 and not game.table_kind.starts_when_full:
        yield "alone"
    if len(seats) > game.capacity:
        yield "crowded" if game.capacity == game.max_seats else "crowded_bicycle"
    if game.edition == Edition.CLASSIC and game.last_turn and game.length == Length.HAND:
        yield "last_turn"


def _with_rating(game: Game, seats: Sequence[Seat]) -> Iterator[str]:
    if not game.is_rated:
        return
    if not all(map(is_account, seats)):
        yield "rated_guests"
    if game.has_house_rules:
        yield "rated_rules"
    if any(has_head_start(game, seat) for seat in seats):
        yield "rated_head_start"
    if any(seat.starts for seat in seats):
        yield "rated_starter"


# What a yes to a table is a yes to.


# They change nobody's game. The clock is taken as it will run.
_LEFT_OUT = ("speed", "max_seats", "turn_seconds")


def terms_of(game: Game, seats: Iterable[Seat]) -> str:
    """A digest of the rules, the stakes, the computers and the odds, for a form to send back."""
    names = [option.name for option in departures(game.options) if option.name not in _LEFT_OUT]
    odds = [
        (seat.user_id or 0, seat.bot_level, _given_head_start(game, seat), seat.starts)
        for seat in seats
    ]
    terms = [{name: getattr(game, name) for name in names}, game.clock]
    unusual = sorted(each for each in odds if any(each[1:]))
    return sha256(json.dumps([terms, unusual]).encode()).hexdigest()[:12]


def needs_every_yes(game: Game) -> bool:
    """Anywhere else, staying at the table is a yes to whatever casual game the host sets up."""
    return not game.table_kind.starts_when_full and (game.is_rated or starts_when_ready(game))


def _given_head_start(game: Game, seat: Seat) -> int:
    """A child's own goes everywhere with them, and is no part of one table's terms."""
    is_own = seat.is_child and not seat.head_start_is_hosts
    return seat.head_start if has_head_start(game, seat) and not is_own else 0


# Two at one table who have the same name are "Sam" and "Sam (2)".


def namesakes_before(game: Game, seats: Sequence[Seat], seat: Seat) -> int:
    """An account keeps its plain name, and otherwise whoever sat down first does."""
    if seat.is_banned or not (seat.user_id or seat.bot):
        return 0  # they have no name
    name = seat.name_at_table(game).casefold()
    same = [other for other in seats if other.name_at_table(game).casefold() == name]
    return sorted(same, key=lambda other: not is_account(other)).index(seat)


def numbered(name: str, namesakes: int) -> str:
    return f"{name} ({namesakes + 1})" if namesakes else name
