"""The move path publishes what happened, and knows nobody who listens."""

import re
from pathlib import Path

import pytest

from games.models import Kind, Result
from games.models.kinds import KINDS
from games.tables.queries.table import load_table
from games.tables.services import absence, endings, hosting
from games.tables.signals import game_finished, move_made, table_changed
from tests.support import factories as f

pytestmark = pytest.mark.django_db
SOURCE = Path(__file__).parents[2] / "games"


@pytest.fixture
def heard():
    events = []

    def on_finish(game, seats, view, **_):
        events.append(("finished", [seat.place for seat in seats], game.results.count()))

    game_finished.connect(on_finish)
    yield events
    game_finished.disconnect(on_finish)


@pytest.mark.parametrize("edition", ["classic", "bicycle"])
def test_a_game_finishes_once(heard, edition):
    f.finished(f.account(), f.account(), edition=edition, length="short")
    assert heard == [("finished", [1, 2], 2)]


def test_resigning_finishes_a_game_and_an_abort_does_not(heard):
    ann = f.account()
    endings.stop_game(f.playing(ann, f.account()).code)
    absence.resign(f.playing(ann, f.account()).code, ann)
    assert heard == [("finished", [2, 1], 2)]


def test_a_lesson_finishes_with_no_results(heard):
    f.play(hosting.start_lesson(f.guest()))
    assert heard[-1] == ("finished", [1, 2], 0)


def test_what_a_listener_writes_is_stored_with_the_move_or_not_at_all():
    def fail(**_):
        raise OSError

    game = f.playing(f.account(), f.account())
    game_finished.connect(fail)
    with pytest.raises(OSError):  # noqa: PT011
        f.play(game)
    game_finished.disconnect(fail)
    assert (f.fresh(game).status, Result.objects.count()) == ("playing", 0)


@pytest.mark.parametrize("others", [1, 2])
def test_what_is_announced_adds_up_to_what_is_stored(transactional_db, others):
    """Through time-outs, lost seats and a new host, to the end."""
    game = f.playing(f.account(), *[f.account() for _ in range(others)], "easy", turn_seconds=15)
    tables = [load_table(game.code)]

    def on_move(position, **_):
        assert position.revision == tables[-1].revision + 1
        tables.append(tables[-1].after(position))

    def on_change(table, **_):
        tables.append(table)

    move_made.connect(on_move)
    table_changed.connect(on_change)
    while not f.fresh(game).is_over:
        f.tick(game)
        assert tables[-1] == load_table(game.code)
    assert any(table.players[0].has_left and table.setup.status == "playing" for table in tables)


def test_only_the_kinds_own_homes_ask_which_kind_a_table_is():
    asks = re.compile(r"\bKind\.[A-Z]|\.kind [=!]= [\"']")
    files = [*SOURCE.rglob("*.py"), *(SOURCE.parent / "templates").rglob("*.html")]
    asking = {p for p in files if "migrations" not in p.parts and asks.search(p.read_text())}
    # The column's default; those that open or find a table of one kind; a replay, which shows any
    # game as a plain one; and admin's filter.
    homes = {
        "models/kinds.py",
        "models/tables.py",
        "tables/services/challenges.py",
        "tables/services/hosting.py",
        "tables/services/quick_match.py",
        "tables/services/rematches.py",
        "tables/queries/quick_match.py",
        "computer/queries.py",
        "computer/services.py",
        "trail/services.py",
        "rounds/services/dealing.py",
        "classes/services/stations.py",
        "classes/queries/stations.py",
        "tables/display/replay.py",
        "admin/filters.py",
    }
    assert asking == {SOURCE / home for home in homes}
    assert set(KINDS) == set(Kind.values)
