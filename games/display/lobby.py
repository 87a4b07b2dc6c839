"""The lobby's three sections as HTML, for its sockets. All are in the active language."""

from collections.abc import Sequence
from typing import Any

from django.template.loader import render_to_string

from games.queries.tables.lobby import ListedTable
from games.queries.tables.public_lists import Choice, Pages

from .pieces import one_line


class PublicSections:
    """For one choice and one language. A section is rendered only when its tables differ."""

    def __init__(self, choice: Choice) -> None:
        self._choice = choice
        self._pages: Pages | None = None
        self.html: dict[str, str] = {}

    def show(self, pages: Pages) -> None:
        for name, page in pages._asdict().items():
            if self._pages is None or page != getattr(self._pages, name):
                self.html[name] = _section(name, page, choice=self._choice)
        self._pages = pages


def own_section(tables: Sequence[ListedTable]) -> str:
    return _section("own", tables)


def _section(name: str, shown: object, **context: Any) -> str:
    return one_line(
        render_to_string(f"tables/lobby/_{name}_section.html", {name: shown, **context})
    )
