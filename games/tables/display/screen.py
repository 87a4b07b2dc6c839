"""One viewer's table: whole for a page, or as what changed for a socket.

Both come from the same pieces, so they cannot disagree.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from games.models import Status
from games.tables.queries.table import Player, Table
from games.tables.services.reactions import REACTIONS

from .context import dealt_context, in_one_row, invitation_link, shared_context, standings
from .pieces import Pieces, log_line, one_line, pieces_of, state
from .viewer import Perspective, Viewer
from .waiting_room import waiting_context

# Every piece, and the whole, is one line that starts with its tag and a space.
_SWAP = ' hx-swap-oob="morph" '
_DELETE = '<i hx-swap-oob="delete" id="{}"></i>'
_NOBODY_TO_TELL = '<div id="tell" hidden></div>'
_WITHOUT_SCRIPTS = re.compile("<noscript>.*?</noscript>")


class Screen(NamedTuple):
    table: Table
    viewer: Viewer
    me: Perspective | None  # None until the deal
    frame: tuple[object, ...]  # all that the HTML around the pieces depends on
    pieces: Pieces

    @classmethod
    def of(cls, table: Table, viewer: Viewer) -> "Screen":
        """The viewer's language must be the active one, here and in every other method."""
        table = table.translated(viewer.language)
        if table.view is None:
            frame: tuple[object, ...] = (table.setup, table.players, viewer)
            return cls(table, viewer, None, frame, {"state": state(table, viewer.language)})
        me = Perspective.of(table, viewer)
        players = _as_if_all_here(table.players)
        frame = (table.setup, players, viewer, me.front.seat, in_one_row(table))
        pieces = pieces_of(table, me)
        pieces["tell"] = _tell_them(table, viewer, me)
        return cls(table, viewer, me, frame, pieces)

    def whole(self, form_fields: str = "") -> str:
        """#table. Only a page of its own passes the hidden fields; scripts add them elsewhere."""
        table, viewer = self.table, self.viewer
        if table.setup.is_damaged:
            name, context = "tables/playing/_damaged.html", shared_context(table, viewer)
        elif self.me is None:
            name, context = "tables/waiting_room/_room.html", waiting_context(table, viewer)
        else:
            name = "tables/playing/_table.html"
            context = dealt_context(table, viewer, self.me, self.pieces)
        context |= {"pieces": self.pieces, "csrf": form_fields, "is_page": bool(form_fields)}
        return one_line(render_to_string(viewer.template or name, context))

    def update_from(self, old: "Screen | None") -> str:
        """The message that turns what a browser shows into this."""
        if (
            old is None
            or old.frame != self.frame
            or self.table.version - old.table.version not in (0, 1)
        ):
            return _swapping(self.whole())
        before, has_moves = old.pieces, bool(self.me and self.me.acting)
        changed = [
            html.replace(" ", _SWAP, 1)
            for key, html in self.pieces.items()
            # Every message after a move holds all the legal moves, for programs that keep no page.
            if html != before[key] or (has_moves and 'name="move"' in html)
        ]
        if self.me is not None and self.table.log != old.table.log:
            changed.append(self._log_update(self.me, old.table.log))
        view, old_view = self.table.view, old.table.view
        # With one last turn, a size falls some moves before its layout does.
        if len(self.pieces) < len(before) or (view and old_view and view.sizes != old_view.sizes):
            changed.append(self._shrinking(old))
        return "".join(changed)

    def _shrinking(self, old: "Screen") -> str:
        """What a filled layout changes beside the pieces: spots go, and the standings move."""
        gone = [_DELETE.format(key) for key in old.pieces if key not in self.pieces]
        context = {"standings": standings(self.table, self.viewer.language), "is_beside": True}
        html = render_to_string("tables/playing/_standings.html", context)
        return "".join(gone) + _swapping(one_line(html))

    def _log_update(self, me: Perspective, old_log: str) -> str:
        line, old_line = self.table.log.rpartition("\n")[2], old_log.rpartition("\n")[2]
        html = log_line(line, me.words)
        if old_line and line.startswith(old_line):
            return html.replace(" ", _SWAP, 1)
        return f'<ol hx-swap-oob="afterbegin:#log">{html}</ol>'


def _swapping(html: str) -> str:
    return _WITHOUT_SCRIPTS.sub("", html).replace(" ", _SWAP, 1)


@lru_cache(maxsize=1024)
def _as_if_all_here(players: tuple[Player, ...]) -> tuple[Player, ...]:
    """Who is away is in pieces, so it is no part of the frame."""
    return tuple(player._replace(is_away=False) for player in players)


def _tell_them(table: Table, viewer: Viewer, me: Perspective) -> str:
    """A ready message for an absent person whose turn it is, at a table with no clock."""
    assert table.view is not None
    player, setup = table.players[table.view.turn], table.setup
    if not player.is_away or player.has_left or setup.clock or setup.status != Status.PLAYING:
        return _NOBODY_TO_TELL
    if player in me.mine or all(mine.resigned for mine in me.mine):
        return _NOBODY_TO_TELL
    if setup.table_kind.is_run_by_club and any(mine.is_pupil for mine in me.mine):
        return _NOBODY_TO_TELL  # in a class, the teacher's board shows who is away
    # Translators: a message that one player sends to another, by a chat app.
    message = _("%(name)s, it’s your turn in our game of Trash! %(link)s")
    message %= {"name": player.name, "link": invitation_link(viewer.origin, setup.code)}
    return one_line(render_to_string("tables/_tell_them.html", {"message_to_send": message}))


# What a socket is told besides the table.


PONG = "<!--pong-->"
SOUNDS_NEARBY = "<!--sounds-nearby-->"  # a big screen in the same home is making them


def notice(message: str) -> str:
    return render_to_string("site/_notice.html", {"message": message})


def reaction(table: Table, seat: int, key: str) -> str:
    """Nothing if the seat is one that this table has yet to hear of, or has lost."""
    name = next((p.name for p in table.translated().players if p.seat == seat), None)
    if name is None:
        return ""
    context = {"seat": seat, "name": name, "key": key, "words": REACTIONS[key]}
    return one_line(render_to_string("tables/playing/_reaction.html", context))
