"""Works out the facts of games that were dealt before each move kept them."""

import json
from typing import Any

from django.db import migrations

from games import rules
from games.rules.facts import Facts

BATCH = 500


def work_out_facts(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    games, moves = (apps.get_model("games", n).objects.using(database) for n in ("Game", "Move"))
    ids = list(games.filter(facts="", version__gt=0).values_list("pk", flat=True))
    for start in range(0, len(ids), BATCH):
        batch = games.only("snapshot", "first", "version").in_bulk(ids[start : start + BATCH])
        texts: dict[int, list[str]] = {pk: [] for pk in batch}
        for pk, text in moves.filter(game__in=batch).order_by("number").values_list("game", "text"):
            texts[pk].append(text)
        for pk, game in batch.items():
            game.facts = _facts(game, texts[pk])
        games.bulk_update(batch.values(), ["facts"])


def _facts(game: Any, moves: list[str]) -> str:
    try:
        state = rules.from_snapshot(json.loads(game.snapshot))
        options = state.view.options
        facts = Facts.of(rules.positions(options, state.seed, game.first, moves), len(options.spots))
    except Exception:
        return ""  # a damaged game tells none, and must not stop an upgrade
    return facts.to_text() if facts.moves == game.version else ""


class Migration(migrations.Migration):
    dependencies = [("games", "0021_guests_wait")]

    operations = [migrations.RunPython(work_out_facts, migrations.RunPython.noop)]
