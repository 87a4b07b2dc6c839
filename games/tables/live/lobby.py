"""The lobby's socket. Its lists are read once for all of a process's readers."""

import asyncio
import json
import time
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from django.template.loader import render_to_string
from django.utils import translation

from games.accounts.models import User
from games.live import worker
from games.live.lanes import in_turn
from games.people.queries.sessions import Login, current_among
from games.rounds.live import EVERY_SECONDS, SOONEST_SECONDS, Socket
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

# The lobby's three sections as HTML, for its sockets. All are in the active language.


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


# Reads the lobby for all of a process's sockets at once, on a worker thread.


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


class LobbyReading:
    def __init__(self) -> None:
        self.own_codes: set[object] = set()
        self.is_behind = False
        self._public: dict[tuple[str, Choice], PublicSections] = {}

    def bring_up_to_date(self, readers: Collection[Reader], checks_everyone: bool) -> None:
        stamps = own_stamps({one.login.user_id for one in readers if one.login})
        self.own_codes = {row[0] for stamp in stamps.values() for row in stamp}
        stale, no_tables = {}, own_section([])
        for one in readers:
            stamp = stamps.get(one.login.user_id, Stamp()) if one.login else Stamp()
            if not stamp:
                one.stamp, one.sections["own"] = stamp, no_tables
            elif stamp != one.stamp:
                stale[one] = stamp
        # Nobody is sent news of their own tables without a look at their login.
        _check(readers if checks_everyone else stale)
        self.is_behind = len(stale) > MOST_OWN_AT_ONCE
        # Newcomers first, so that other people's busy games cannot keep them waiting.
        for one in sorted(stale, key=lambda one: one.stamp is not None)[:MOST_OWN_AT_ONCE]:
            _read_own(one, stale[one])
        self._read_public(readers)

    def _read_public(self, readers: Collection[Reader]) -> None:
        views = {(one.language, one.choice) for one in readers}
        lists = PublicLists({choice for _, choice in views})
        self._public = {view: self._public.get(view) or PublicSections(view[1]) for view in views}
        for (language, choice), sections in self._public.items():
            with translation.override(language):
                sections.show(lists.pages(choice))
        for one in readers:
            one.sections |= self._public[one.language, one.choice].html


def _check(readers: Collection[Reader]) -> None:
    current = current_among({one.login for one in readers if one.login})
    for one in readers:
        one.may_stay = one.login in current if one.login else is_let_in(None, one.cookies)


def _read_own(reader: Reader, stamp: Stamp) -> None:
    assert reader.login is not None
    if reader.may_stay and (user := User.objects.filter(pk=reader.login.user_id).first()):
        with translation.override(reader.language):
            reader.sections["own"], reader.stamp = own_section(own_tables(user)), stamp


# The lobby's sockets in one process. Each is sent the sections that have changed for it.


LOGINS_SECONDS = 10.0
REST_TIMES = 4  # as long as a refresh took, so that a busy lobby leaves the process to moves


class LobbyRoom:
    def __init__(self) -> None:
        self._sent: dict[Socket[Reader], dict[str, str]] = {}
        self._people: set[int | None] = set()
        self._reading = LobbyReading()
        self._checked_at = time.monotonic()
        self._loop = asyncio.get_running_loop()
        self._woken = asyncio.Event()
        move_made.connect(self._on_move)
        table_changed.connect(self._on_table)

    def close(self) -> None:
        move_made.disconnect(self._on_move)
        table_changed.disconnect(self._on_table)

    def add(self, socket: Socket[Reader]) -> None:
        self._sent[socket] = {}
        self._woken.set()

    def remove(self, socket: Socket[Reader]) -> None:
        del self._sent[socket]

    async def refresh_next(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(EVERY_SECONDS - SOONEST_SECONDS if self._sent else None):
                await self._woken.wait()
        self._woken.clear()
        if self._sent:
            began = time.monotonic()
            await self._refresh(began)
            rest = REST_TIMES * (time.monotonic() - began)
            await asyncio.sleep(min(max(rest, SOONEST_SECONDS), EVERY_SECONDS))

    async def _refresh(self, clock: float) -> None:
        sockets = list(self._sent)
        readers = [socket.member for socket in sockets]
        self._people = {one.login.user_id for one in readers if one.login}
        checks_everyone = clock - self._checked_at >= LOGINS_SECONDS
        read = self._reading.bring_up_to_date
        await in_turn("lobby", lambda: worker.clubs.run(read, readers, checks_everyone))
        if checks_everyone:
            self._checked_at = clock
        if self._reading.is_behind:
            self._woken.set()
        messages: dict[tuple[str, ...], str] = {}
        for socket in sockets:
            reader, sent = socket.member, self._sent.get(socket)
            if sent is None:
                continue
            if not reader.may_stay:
                await socket.shut_out()
            elif sent != reader.sections:
                news = tuple(html for key, html in reader.sections.items() if html != sent.get(key))
                sent |= reader.sections
                if news not in messages:
                    messages[news] = json.dumps({"lists": "".join(news)}, ensure_ascii=False)
                await socket.send_text(messages[news])
                await asyncio.sleep(0)  # moves go between

    def _on_move(self, code: str, **_: Any) -> None:
        if self._sent and code in self._reading.own_codes:
            worker.call_on(self._loop, self._woken.set)

    def _on_table(self, table: Table, **_: Any) -> None:
        is_readers = any(player.user_id in self._people for player in table.players)
        if self._sent and (is_readers or not table.setup.is_among_friends):
            worker.call_on(self._loop, self._woken.set)
        else:
            self._on_move(table.setup.code)
