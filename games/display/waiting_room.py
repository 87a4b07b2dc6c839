"""What the waiting room's templates are given."""

from typing import Any

from games.models.options import TURN_CLOCKS, Length
from games.queries.tables.readiness import say_problems
from games.queries.tables.table import Table

from .context import shared_context
from .viewer import Viewer


def waiting_context(table: Table, viewer: Viewer) -> dict[str, Any]:
    setup = table.setup
    context = shared_context(table, viewer)
    return context | {
        "arranges": context["is_host"] and not setup.table_kind.starts_when_full,
        "is_unready": any(not player.is_ready for player in context["mine"]),
        "needs_account": setup.options["is_rated"]
        and any(not (p.account or p.is_extra) for p in context["mine"]),
        "is_matched": any(player.is_matched for player in context["mine"]),
        "free_seats": max(0, setup.capacity - len(table.players)),
        "problems": say_problems(setup.problems, [p.name for p in table.players], setup.capacity),
        "lengths": [(length, "", 1) for length in Length],
        "wilds": [(k, k, k in setup.options["wild"].split()) for k in ("J", "K")],
        "clocks": TURN_CLOCKS.items(),
        "sizes": range(2, 7),
        "head_starts": range(setup.spots - 1, 0, -1),
    }
