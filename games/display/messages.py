"""What a socket is told besides the table."""

from django.template.loader import render_to_string

from games.queries.tables.table import Table
from games.services.tables.reactions import REACTIONS

from .pieces import one_line

PONG = "<!--pong-->"


def notice(message: str) -> str:
    return render_to_string("_notice.html", {"message": message})


def reaction(table: Table, seat: int, key: str) -> str:
    """Nothing if the seat is one that this table has yet to hear of, or has lost."""
    name = next((p.name for p in table.translated().players if p.seat == seat), None)
    if name is None:
        return ""
    context = {"seat": seat, "name": name, "key": key, "words": REACTIONS[key]}
    return one_line(render_to_string("tables/playing/_reaction.html", context))
