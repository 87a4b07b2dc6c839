"""Lists of tables. A private table is listed to its own players alone."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple, Self

from django.core.paginator import Paginator
from django.db.models import Exists, F, OuterRef, Prefetch, Q, QuerySet
from django.utils.http import urlencode

from games.accounts.models import User
from games.models import OPEN, Approval, Edition, Game, Length, Seat, Status
from games.models.options import Options
from games.people.queries.acquaintance import seat_names
from games.rules.options import MAX_SEATS

from .access import Access, Company
from .readiness import terms_of

MOST_OWN_TABLES = 50

# It differs whenever a list of the same tables may.
Stamp = frozenset[tuple[object, ...]]


class ListedSeat(NamedTuple):
    name: str  # as the reader may see it, in their language
    face: str
    is_reader: bool


class ListedTable(NamedTuple):
    """All that a list shows of a table. It has no way to a card."""

    code: str
    kind: str
    options: Options
    seats: list[ListedSeat]
    capacity: int
    clock: int
    is_waiting: bool
    is_my_turn: bool
    is_invitation: bool  # it waits for the reader's answer
    terms: str  # of an invitation

    @property
    def others(self) -> list[ListedSeat]:
        return [seat for seat in self.seats if not seat.is_reader]


def listed_tables(games: QuerySet[Game], viewer: User | None = None) -> list[ListedTable]:
    """Those that the viewer may see, in a few queries however many there are."""
    found = {Company.of(game, game.seats.all()): game for game in loaded_to_list(games)}
    access = Access(viewer, *found)
    return as_listed([game for each, game in found.items() if not access.to_see(each)], viewer)


def loaded_to_list(games: QuerySet[Game]) -> list[Game]:
    seats = Prefetch("seats", Seat.objects.select_related("user"))
    return list(games.defer("snapshot", "log").prefetch_related(seats))


def as_listed(found: Sequence[Game], viewer: User | None = None) -> list[ListedTable]:
    """In the active language."""
    names = seat_names(viewer, found)
    return [
        ListedTable(
            code=game.code,
            kind=game.kind,
            options=game.options,
            seats=[
                ListedSeat(
                    names[seat.pk],
                    seat.face,
                    viewer is not None and seat.user_id == viewer.pk and not seat.is_extra,
                )
                for seat in game.seats.all()
            ],
            capacity=game.capacity,
            clock=game.clock,
            is_waiting=game.status == Status.WAITING,
            is_my_turn=viewer is not None and _is_turn_of(game, viewer),
            is_invitation=viewer is not None and _waits_for(game, viewer),
            terms=terms_of(game, game.seats.all()) if viewer and _waits_for(game, viewer) else "",
        )
        for game in found
    ]


def attended(games: QuerySet[Game]) -> QuerySet[Game]:
    """Tables where at least one person is really there."""
    people = Seat.objects.filter(game=OuterRef("pk"), user__isnull=False, is_away=False)
    return games.filter(Exists(people))


def open_tables() -> QuerySet[Game]:
    return _with_room(attended(Game.objects.filter(status=Status.WAITING, is_public=True)))


def games_to_watch() -> QuerySet[Game]:
    return attended(Game.objects.filter(status=Status.PLAYING, is_public=True))


def own_tables(user: User) -> list[ListedTable]:
    """Open tables with a seat of theirs: their turn first, then running games, newest first."""
    seats = Seat.objects.filter(user=user, place=None, resigned=False)
    games = Game.objects.filter(pk__in=seats.values("game"), status__in=OPEN)
    tables = listed_tables(games.order_by("-active_at")[:MOST_OWN_TABLES], user)
    return sorted(tables, key=lambda table: (not table.is_my_turn, table.is_waiting))


def own_stamps(user_ids: Collection[int]) -> dict[int, Stamp]:
    """For those who have `own_tables`, in one query. Each row starts with a code."""
    seats = Seat.objects.filter(
        user__in=user_ids, place=None, resigned=False, game__status__in=OPEN
    )
    # A move adds one to both, so within a turn it changes nothing here.
    changes = F("game__revision") - F("game__version")
    rows = defaultdict(list)
    for user_id, *row in seats.order_by().values_list("user", "game__code", "game__turn", changes):
        rows[user_id].append(tuple(row))
    return {user_id: frozenset(own) for user_id, own in rows.items()}


def _with_room(games: QuerySet[Game]) -> QuerySet[Game]:
    seats = Seat.objects.filter(game=OuterRef("pk"))
    last_seat = Exists(seats.filter(index=OuterRef("max_seats") - 1))
    last_bicycle_seat = Exists(seats.filter(index=MAX_SEATS[Edition.BICYCLE] - 1))
    return games.filter(~last_seat, Q(edition=Edition.CLASSIC) | ~last_bicycle_seat)


def _waits_for(game: Game, user: User) -> bool:
    return game.status == Status.WAITING and any(
        seat.user_id == user.pk and not seat.is_ready for seat in game.seats.all()
    )


def _is_turn_of(game: Game, user: User) -> bool:
    return game.status == Status.PLAYING and any(
        seat.index == game.turn and seat.is_moved_by(user) and seat.left_at is None
        for seat in game.seats.all()
    )


# The lobby's public lists. They are the same for every reader, so one reading serves them all.


PAGE_SIZE = 10
CASUAL, RATED = "casual", "rated"


class Choice(NamedTuple):
    """The filters and the pages that an address asks for."""

    edition: str = ""
    length: str = ""
    stakes: str = ""
    open: int = 1
    watch: int = 1

    @classmethod
    def read(cls, query: Mapping[str, object]) -> Self:
        """A value that is no choice filters nothing."""

        def one_of(name: str, choices: Sequence[str]) -> str:
            return str(query[name]) if query.get(name) in choices else ""

        def page(name: str) -> int:
            text = str(query.get(name))
            return max(int(text), 1) if text.isdecimal() and len(text) < 10 else 1

        return cls(
            one_of("edition", Edition.values),
            one_of("length", Length.values),
            one_of("stakes", (CASUAL, RATED)),
            page("open"),
            page("watch"),
        )

    @property
    def is_filtered(self) -> bool:
        return bool(self.edition or self.length or self.stakes)

    def query_with(self, **pages: int) -> str:
        chosen = self._asdict() | pages
        return urlencode({name: value for name, value in chosen.items() if value not in ("", 1)})


class TablePage(NamedTuple):
    tables: list[ListedTable]
    number: int
    last: int


class Pages(NamedTuple):
    open: TablePage
    watch: TablePage


class PublicLists:
    """In four queries at most, however many choices and tables there are."""

    def __init__(self, choices: Collection[Choice]) -> None:
        waiting, running = (
            _rows(open_tables().order_by("pk")),
            _rows(games_to_watch().order_by("-pk")),
        )
        self._pages = {
            choice: (_page(waiting, choice, choice.open), _page(running, choice, choice.watch))
            for choice in choices
        }
        shown = {pk for pages in self._pages.values() for page in pages for pk in page.ids}
        # One may have gone private since the first query.
        games = Game.objects.filter(pk__in=shown, is_public=True)
        self._games = {game.pk: game for game in loaded_to_list(games)}

    def pages(self, choice: Choice) -> Pages:
        """In the active language."""
        return Pages(*map(self._listed, self._pages[choice]))

    def _listed(self, page: "_Page") -> TablePage:
        games = [self._games[pk] for pk in page.ids if pk in self._games]
        return TablePage(as_listed(games), page.number, page.last)


class _Page(NamedTuple):
    ids: Sequence[int]
    number: int
    last: int


_Row = tuple[int, str, str, bool]


def _rows(games: QuerySet[Game]) -> list[_Row]:
    return list(games.values_list("pk", "edition", "length", "is_rated"))


def _page(rows: Sequence[_Row], choice: Choice, number: int) -> _Page:
    """A number past the end gives the last page."""
    ids = [
        pk
        for pk, edition, length, is_rated in rows
        if choice.edition in ("", edition)
        and choice.length in ("", length)
        and choice.stakes in ("", RATED if is_rated else CASUAL)
    ]
    page = Paginator(ids, PAGE_SIZE).get_page(number)
    return _Page(list(page), page.number, page.paginator.num_pages)


# What children have asked of their grown-up, and are waiting to hear.


def has_asked(child: User, code: str) -> bool:
    asked = Approval.objects.filter(game__code=code, child__isnull=False)
    return asked.filter(guardian=child.household_id).exists()


def questions_for(guardian: User) -> list[tuple[User, ListedTable]]:
    """Each child who is asking, with the table."""
    own = Approval.objects.filter(guardian=guardian.household_id)
    asked = own.exclude(child=None).select_related("child", "game")
    children = {each.game.code: each.child for each in asked if not each.game.closed_undealt}
    tables = listed_tables(Game.objects.filter(code__in=children), guardian) if children else []
    return [(child, table) for table in tables if (child := children[table.code])]
