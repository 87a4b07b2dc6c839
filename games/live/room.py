"""The sockets of one table in one process. It renders once for each viewer and language."""

from typing import Protocol

from django.utils import translation

from games.display import messages
from games.display.screen import Screen
from games.display.viewer import Viewer
from games.queries.tables.table import Table
from games.services.tables.presence import Visit


class Socket(Protocol):
    viewer: Viewer
    looks_until: float
    is_pupil: bool
    admitted_at: int  # the table's revision when it was looked up

    async def send_text(self, text: str) -> None: ...

    async def table_has_gone(self) -> None: ...


class Room:
    def __init__(self, code: str) -> None:
        self.code = code
        self.table: Table | None = None
        self.arriving = 0  # sockets that hold the room open while they load the table
        self._loaded_at = 0  # the revision that `table.setup` dates from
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
        if self.table is None or table.setup is not self.table.setup:
            self._loaded_at = table.revision
        self.table, self._screens, self._wholes = table, {}, {}
        texts: dict[tuple[int, Viewer], str] = {}
        # The list keeps the old screens alive, and so their ids apart.
        for socket, old in sorted(self._shown.items(), key=_was_to_move):
            if self.table is not table or self._shown.get(socket) is not old:
                continue  # while a send waited, the table has moved on or the socket has
            if not self._may_show(table, socket):
                self.remove(socket)
                await socket.table_has_gone()
                continue
            viewer = socket.viewer.at(table)
            if (key := (id(old), viewer)) not in texts:
                with translation.override(viewer.language):
                    texts[key] = self._screen_for(viewer).update_from(old)
            self._note_shown(socket, self._screen_for(viewer))
            await socket.send_text(texts[key])

    async def show_whole(self, socket: Socket) -> None:
        assert self.table is not None
        if not self._may_show(self.table, socket):
            await socket.table_has_gone()
            return
        viewer = socket.viewer.at(self.table)
        with translation.override(viewer.language):
            self._note_shown(socket, screen := self._screen_for(viewer))
            text = self._wholes.get(viewer) or screen.update_from(None)
        if viewer.user_id is None:
            self._wholes[viewer] = text  # only watchers come in crowds
        await socket.send_text(text)

    async def show_reaction(self, seat: int, reaction: str) -> None:
        texts: dict[str, str] = {}
        for socket in list(self._shown):
            assert self.table is not None
            if (language := socket.viewer.language) not in texts:
                with translation.override(language):
                    texts[language] = messages.reaction(self.table, seat, reaction)
            if texts[language]:
                await socket.send_text(texts[language])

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

    def _may_show(self, table: Table, socket: Socket) -> bool:
        """A pupil may have sat down, or the watcher have left the club, since the socket opened."""
        viewer = socket.viewer
        return socket.admitted_at >= self._loaded_at or table.is_open_to(
            viewer.user_id, viewer.device_id, is_pupil=socket.is_pupil
        )

    def _screen_for(self, viewer: Viewer) -> Screen:
        assert self.table is not None
        if viewer not in self._screens:
            self._screens[viewer] = Screen.of(self.table, viewer)
        return self._screens[viewer]


def _was_to_move(shown: tuple[Socket, Screen]) -> bool:
    """Those who waited are served first. The mover's page has already answered the tap."""
    me = shown[1].me
    return me is not None and me.acting is not None
