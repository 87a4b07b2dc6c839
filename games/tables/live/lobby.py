"""The lobby's socket. Its lists are read once for all of a process's readers."""

import json
import time
from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any
from urllib.parse import parse_qsl

from django.dispatch import receiver
from django.template.loader import render_to_string
from django.utils import translation

from games.accounts.models import User
from games.live.listener import Feed, Listener, Parts, wake
from games.people.queries.sessions import Login, current_among, person_on_socket
from games.site.queries import is_let_in
from games.tables.display.pieces import one_line
from games.tables.queries.lobby import (
    Choice,
    ListedTable,
    Pages,
    PublicLists,
    Stamp,
    own_stamps,
    own_tables,
)
from games.tables.queries.table import Table
from games.tables.signals import move_made, table_changed
from games.tools.errors import NotAllowed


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


LOBBY = "lobby"
LOGINS_SECONDS = 10.0
MOST_OWN_AT_ONCE = 50  # a crowd that comes back after a restart must not hold up the boards


@dataclass(eq=False, slots=True)
class Reader:
    login: Login | None
    cookies: dict[str, str]
    language: str
    choice: Choice
    may_stay: bool = True
    stamp: Stamp | None = None  # of their own tables, as `sections` has them
    sections: dict[str, str] = field(default_factory=dict)


class LobbyConsumer(Listener[Reader]):
    def admit(self) -> tuple[Reader, "LobbyFeed"]:
        sent = self.handshake
        _, login = person_on_socket(sent.cookies)
        if login and login.is_child:
            raise NotAllowed
        choice = Choice.read(dict(parse_qsl(sent.query.decode("latin-1"))))
        return Reader(login, sent.cookies, sent.language, choice), LobbyFeed()


class LobbyFeed(Feed[Reader]):
    def __init__(self) -> None:
        super().__init__(LOBBY)
        self.logins_due_at = time.monotonic() + LOGINS_SECONDS
        self._own: list[Hashable] = []  # the readers, and the codes of their tables
        self._public: dict[tuple[str, Choice], PublicSections] = {}

    def read(self, readers: Sequence[Reader], is_whole: bool) -> Mapping[Reader, Parts]:
        stamps = own_stamps({one.login.user_id for one in readers if one.login})
        self._own = [("player", one.login.user_id) for one in readers if one.login]
        self._own += [row[0] for stamp in stamps.values() for row in stamp]
        stale, no_tables = {}, own_section([])
        for one in readers:
            stamp = stamps.get(one.login.user_id, Stamp()) if one.login else Stamp()
            if not stamp:
                one.stamp, one.sections["own"] = stamp, no_tables
            elif stamp != one.stamp:
                stale[one] = stamp
        # Nobody is sent news of their own tables without a look at their login.
        checks_everyone = time.monotonic() >= self.logins_due_at
        _check(readers if checks_everyone else stale)
        if checks_everyone:
            self.logins_due_at = time.monotonic() + LOGINS_SECONDS
        if len(stale) > MOST_OWN_AT_ONCE:
            wake(LOBBY)
        # Newcomers first, so that other people's busy games cannot keep them waiting.
        for one in sorted(stale, key=lambda one: one.stamp is not None)[:MOST_OWN_AT_ONCE]:
            _read_own(one, stale[one])
        self._read_public(readers)
        return {one: one.sections for one in readers if one.may_stay}

    def topics(self) -> list[Hashable]:
        return self._own

    def message(self, changed: Parts, sent: Parts) -> str:
        return _message(*changed.values())

    def _read_public(self, readers: Collection[Reader]) -> None:
        views = {(one.language, one.choice) for one in readers}
        lists = PublicLists({choice for _, choice in views})
        self._public = {view: self._public.get(view) or PublicSections(view[1]) for view in views}
        for (language, choice), sections in self._public.items():
            with translation.override(language):
                sections.show(lists.pages(choice))
        for one in readers:
            one.sections |= self._public[one.language, one.choice].html


@receiver(move_made)
def _on_move(code: str, **signal: Any) -> None:
    wake(code)  # any feed may follow a table by its code


@receiver(table_changed)
def _on_change(table: Table, **signal: Any) -> None:
    wake(table.setup.code, *(("player", player.user_id) for player in table.players))
    if not table.setup.is_among_friends:
        wake(LOBBY)


@lru_cache(maxsize=16)
def _message(*sections: str) -> str:
    """Most readers are sent the same one."""
    return json.dumps({"lists": "".join(sections)}, ensure_ascii=False)


def _check(readers: Collection[Reader]) -> None:
    current = current_among({one.login for one in readers if one.login})
    for one in readers:
        one.may_stay = one.login in current if one.login else is_let_in(None, one.cookies)


def _read_own(reader: Reader, stamp: Stamp) -> None:
    assert reader.login is not None
    if reader.may_stay and (user := User.objects.filter(pk=reader.login.user_id).first()):
        with translation.override(reader.language):
            reader.sections["own"], reader.stamp = own_section(own_tables(user)), stamp
