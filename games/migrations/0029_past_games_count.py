"""Gives earlier games their facts and highlights, and makes the ladder's rungs steps of the trail."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

from django.db import migrations
from django.db.models import Count, F

from games import rules
from games.rules.facts import Facts
from games.rules.highlights import Feat, Highlights, highlights_of
from games.tools import bulk

BATCH = 500
STEPS_A_RUNG = 10
RUNG_PRIZES = ("waves", "koala", "circuits", "tiger", "dragon", "royal")
PUZZLE_PRIZES = {"jigsaw": 1, "jungle": 10, "space": 30}
FINISHED, WON, CAREFUL = 1, 2, 4


def bring_forward(apps: Any, schema_editor: Any) -> None:
    def rows(name: str) -> Any:
        return apps.get_model(name).objects.using(schema_editor.connection.alias)

    games = rows("games.Game")
    games.filter(step__gt=0).update(step=F("step") * STEPS_A_RUNG)
    ids = list(games.filter(version__gt=0).values_list("pk", flat=True))
    for start in range(0, len(ids), BATCH):
        replay(rows, ids[start : start + BATCH])

    # A win whose game is void or gone was theirs to keep.
    steps = rows("games.StepResult")
    won = set(steps.filter(stars__in=[FINISHED | WON, FINISHED | WON | CAREFUL]).values_list("user", "step"))
    steps.bulk_create(
        steps.model(user_id=user, step=rung * STEPS_A_RUNG, stars=FINISHED | WON, finished_at=at)
        for user, rung, at in rows("games.RungWin").values_list("user", "rung", "won_at")
        if (user, rung * STEPS_A_RUNG) not in won
    )
    _count_stars(rows)
    _note_prizes_as_shown(rows)


def replay(rows: Any, ids: list[int]) -> None:
    games = rows("games.Game").defer("log").in_bulk(ids)
    moves: dict[int, list[str]] = {pk: [] for pk in games}
    for pk, text in rows("games.Move").filter(game__in=ids).order_by("number").values_list("game", "text"):
        moves[pk].append(text)
    endings = {pk: _ending(game, moves[pk]) for pk, game in games.items()}
    texts = ((ending[0].to_text() if ending else "", pk) for pk, ending in endings.items())
    bulk.run("UPDATE games_game SET facts = %s WHERE id = %s", texts)

    highlights, steps = [], []
    for result, seat in _stayed(rows, ids):
        game, ending = games[result.game_id], endings[result.game_id]
        found = Highlights(Feat.PLAYED.value)
        if ending:
            found = highlights_of(*ending, seat, in_a_round=game.round_id is not None)
        highlights.append((*found, result.pk))
        if game.step and game.ending == "won" and not result.is_void:
            is_careful = bool(ending and not ending[0].passed_over[seat])
            stars = FINISHED | WON * result.won | CAREFUL * is_careful
            own = {"user_id": result.user_id, "finished_at": result.finished_at}
            steps.append(rows("games.StepResult").model(game=game, step=game.step, stars=stars, **own))
    bulk.update(rows("games.Result").model, Highlights._fields, highlights)
    rows("games.StepResult").bulk_create(steps)


def _ending(game: Any, moves: list[str]) -> tuple[Facts, rules.PublicView] | None:
    try:
        state = rules.from_snapshot(json.loads(game.snapshot))
        options = state.view.options
        facts = Facts.of(rules.positions(options, state.seed, game.first, moves), len(options.spots))
    except Exception:
        return None  # a damaged game tells nothing, and must not stop an upgrade
    return (facts, state.view) if facts.moves == game.version else None


def _stayed(rows: Any, ids: list[int]) -> Iterator[tuple[Any, int]]:
    """Each result of someone who stayed to the end, with their seat."""
    own = rows("games.Seat").filter(game__in=ids, is_extra=False, left_at=None, user__isnull=False)
    seats = {(game, user): index for game, user, index in own.values_list("game", "user", "index")}
    for result in rows("games.Result").filter(game__in=ids, cut_short=False):
        if (seat := seats.get((result.game_id, result.user_id))) is not None:
            yield result, seat


def _count_stars(rows: Any) -> None:
    of_step: Counter[tuple[int, int]] = Counter()
    for user, step, stars in rows("games.StepResult").values_list("user", "step", "stars"):
        of_step[user, step] |= stars
    totals: Counter[tuple[int, str]] = Counter()
    for (user, _step), stars in of_step.items():
        totals[user, "trail"] += stars.bit_count()
    for user, hints, undos in rows("games.PuzzleResult").values_list("user", "hints", "undos"):
        totals[user, "puzzles"] += 1 if hints else 2 if undos else 3
    listed = set(rows("accounts.User").filter(is_active=True, is_guest=False).values_list("pk", flat=True))
    stored = rows("games.StarTotal")
    stored.bulk_create(
        stored.model(user_id=user, board=board, stars=stars, is_listed=user in listed)
        for (user, board), stars in totals.items()
    )


def _note_prizes_as_shown(rows: Any) -> None:
    """So that a result does not announce them again. Those for days of puzzles may be, once."""
    held = [(user, RUNG_PRIZES[rung - 1]) for user, rung in rows("games.RungWin").values_list("user", "rung")]
    for user, solves in rows("games.PuzzleResult").values_list("user").annotate(Count("pk")):
        held += [(user, key) for key, goal in PUZZLE_PRIZES.items() if solves >= goal]
    shown = rows("games.ShownSticker")
    shown.bulk_create(shown.model(user_id=user, key=key) for user, key in held)


class Migration(migrations.Migration):
    dependencies = [("games", "0028_trail")]

    operations = [migrations.RunPython(bring_forward, migrations.RunPython.noop)]
