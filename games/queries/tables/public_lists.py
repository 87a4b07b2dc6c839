"""The lobby's public lists. They are the same for every reader, so one reading serves them all."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple, Self

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.utils.http import urlencode

from games.models import Edition, Game, Length

from .lobby import ListedTable, as_listed, games_to_watch, loaded_to_list, open_tables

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
