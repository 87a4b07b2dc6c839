"""The sockets of one table in one process. It renders once for each viewer and language."""

from collections.abc import Collection, Sequence
from typing import Protocol

from django.utils import translation

from games.live import worker
from games.live.admission import Handshake
from games.models import Status
from games.people.queries.sessions import Login
from games.tables.display import screen as screen_display
from games.tables.display.screen import Screen
from games.tables.display.viewer import Viewer
from games.tables.queries.access import Company, review_logins
from games.tables.queries.table import Table
from games.tables.services.presence import Visit
from games.tools.limits import are_neighbours


class Socket(Protocol):
    viewer: Viewer
    handshake: Handshake
    looks_until: float
    login: Login | None
    admitted_to: Company | None  # the table as it was looked up

    async def send_text(self, text: str) -> None: ...

    async def table_has_gone(self) -> None: ...

    async def login_has_ended(self) -> None: ...


class Room:
    def __init__(self, code: str) -> None:
        self.code = code
        self.table: Table | None = None
        self.arriving = 0  # sockets that hold the room open while they load the table
        self._company: Company | None = None  # of `table`
        self._shown: dict[Socket, Screen] = {}
        self._seated: dict[Socket, tuple[tuple[Visit, ...], bool]] = {}  # and if it must look
        self._screens: dict[Viewer, Screen] = {}
        self._wholes: dict[Viewer, str] = {}

    @property
    def is_empty(self) -> bool:
        return not self._shown and not self.arriving

    def is_behind(self, revision: int) -> bool:
        return self.table is None or self.table.revision < revision

    async def update(self, table: Table) -> None:
        if not self.is_behind(table.revision):
            return
        is_move = self.table is not None and table.setup is self.table.setup
        company = self._company if is_move and self._company else table.company
        # As when someone comes or goes in mid-game, which a whole class does at once.
        plays_on = company == self._company and table.setup.status == Status.PLAYING
        await self._ask_again(company, is_move=is_move, plays_on=plays_on)
        if not self.is_behind(table.revision):
            return
        self.table, self._company, self._screens, self._wholes = table, company, {}, {}
        texts: dict[tuple[int, Viewer], str] = {}
        # The list keeps the old screens alive, and so their ids apart.
        for socket, old in sorted(self._shown.items(), key=_was_to_move):
            if self.table is not table or self._shown.get(socket) is not old:
                continue  # while a send waited, the table has moved on or the socket has
            viewer = socket.viewer.at(table)
            if (key := (id(old), viewer)) not in texts:
                with translation.override(viewer.language):
                    texts[key] = self._screen_for(viewer).update_from(old)
            self._note_shown(socket, self._screen_for(viewer))
            await socket.send_text(texts[key])

    async def show_whole(self, socket: Socket) -> None:
        asked_about = socket.admitted_to
        while asked_about and socket not in self._shown and asked_about != self._company:
            assert self._company is not None
            await self._review(asked_about := self._company, [socket])
        if self.table is None or socket.admitted_to is None:
            return
        viewer = socket.viewer.at(self.table)
        with translation.override(viewer.language):
            self._note_shown(socket, screen := self._screen_for(viewer))
            text = self._wholes.get(viewer) or screen.update_from(None)
        if viewer.user_id is None:
            self._wholes[viewer] = text  # only watchers come in crowds
        await socket.send_text(text)

    async def show_reaction(self, seat: int, reaction: str, not_for: Collection[int]) -> None:
        await self.ask_about_watchers()
        texts: dict[str, str] = {}
        for socket in [each for each in self._shown if each.viewer.user_id not in not_for]:
            assert self.table is not None
            if (language := socket.viewer.language) not in texts:
                with translation.override(language):
                    texts[language] = screen_display.reaction(self.table, seat, reaction)
            if texts[language]:
                await socket.send_text(texts[language])

    async def hush(self, network: str) -> None:
        """Someone who plays from far away keeps their own sounds."""
        for socket in list(self._shown):
            if not socket.viewer.template and are_neighbours(socket.handshake.network, network):
                await socket.send_text(screen_display.SOUNDS_NEARBY)

    async def ask_about_watchers(self) -> None:
        if self._company:
            await self._ask_again(self._company, is_move=True, plays_on=True)

    def guarded_sockets(self) -> list[Socket]:
        """Those whose login must be looked at unasked. Any other player's is, at each move."""
        is_guarded = self._company is not None and self._company.is_guarded
        return [each for each, (seats, _) in self._seated.items() if is_guarded or not seats]

    def remove(self, socket: Socket) -> None:
        self._shown.pop(socket, None)
        self._seated.pop(socket, None)

    async def close(self) -> None:
        for socket in list(self._shown):
            await socket.table_has_gone()

    def visits(self, clock: float) -> list[Visit]:
        """The seated people who have a socket here. Some must be looking too."""
        return [
            visit
            for socket, (visits, must_look) in self._seated.items()
            if not must_look or socket.looks_until > clock
            for visit in visits
        ]

    def must_look(self, socket: Socket) -> Visit | None:
        _, must_look = self._seated.get(socket, ((), False))
        if must_look and self.table and (user_id := socket.viewer.user_id):
            return self.table.id, user_id
        return None

    def _note_shown(self, socket: Socket, screen: Screen) -> None:
        old, self._shown[socket] = self._shown.get(socket), screen
        if old is None or old.table.players != screen.table.players:
            # Worked out here, since every room is asked at least once a second.
            mine = screen.viewer.players(screen.table) if screen.viewer.user_id else ()
            visits = tuple((screen.table.id, player.user_id) for player in mine if player.user_id)
            self._seated[socket] = visits, any(player.must_look for player in mine)

    async def _ask_again(self, company: Company, *, is_move: bool, plays_on: bool) -> None:
        """Before anything new is shown. More sockets may come while the database is asked.

        Whatever ends a player's right stops their game. A watcher's may end at any time.
        """
        asked: set[Socket] = set()
        is_guarded = company.is_guarded
        while doubtful := [
            socket
            for socket in self._shown
            if socket not in asked and not (plays_on and self._seated[socket][0])
            if self._is_in_doubt(socket, company, is_guarded, is_move)
        ]:
            asked.update(doubtful)
            await self._review(company, doubtful)

    def _is_in_doubt(
        self, socket: Socket, company: Company, is_guarded: bool, is_move: bool
    ) -> bool:
        viewer = socket.viewer
        if is_guarded or viewer.is_child:
            return True
        if is_move or viewer.user_id is None:
            return False
        if self._company and company.sitters != self._company.sitters:
            return True  # a child may have the device by now
        return not company.is_public and not self._seated[socket][0]

    async def _review(self, company: Company, sockets: Sequence[Socket]) -> None:
        logins = {socket.login for socket in sockets}
        ended, kept_out = await worker.connects.run(review_logins, company, logins)
        for socket in sockets:
            if socket.admitted_to and socket.login in ended:
                await socket.login_has_ended()
            elif socket.admitted_to and socket.login in kept_out:
                await socket.table_has_gone()

    def _screen_for(self, viewer: Viewer) -> Screen:
        assert self.table is not None
        if viewer not in self._screens:
            self._screens[viewer] = Screen.of(self.table, viewer)
        return self._screens[viewer]


def _was_to_move(shown: tuple[Socket, Screen]) -> bool:
    """Those who waited are served first. The mover's page has already answered the tap."""
    me = shown[1].me
    return me is not None and me.acting is not None
