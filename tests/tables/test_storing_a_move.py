"""The hand-written SQL of a move stores what the ORM would."""

import pytest
from django.utils import timezone

from games.models import Game, Move, Mover
from games.tables.services import fast_path, waiting_room
from games.tables.services.moves import make_move
from tests.support import factories as f

pytestmark = pytest.mark.django_db


def fields(row):
    """With types, since True equals 1."""
    values = {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}
    return {name: (type(value), value) for name, value in values.items()}


@pytest.fixture
def game():
    host = f.account("Zoë", email="zoe@example.org")
    game = f.waiting(host, f.guest(), "easy", turn_seconds=15, upcard=True)
    waiting_room.add_extra(game.code, host, 'Mia "%s" \\')
    return f.play(f.start(game), lambda view: view.turns == 2)


@pytest.mark.parametrize("name", fast_path.MOVED_FIELDS)
def test_a_field_is_stored_as_the_orm_would(game, name):
    before, old_snapshot = fields(game), game.snapshot
    game.version, game.revision = game.version + 1, game.revision + 1
    new = {"BooleanField": True, "DateTimeField": timezone.now(), "TextField": '{"a": "\\%s é"}'}
    if name != "revision":
        setattr(game, name, new.get(Game._meta.get_field(name).get_internal_type(), 77))
    assert fast_path.store_move(game, old_snapshot, 1, "draw", Mover.BOT)
    assert fields(f.fresh(game)) == fields(game)
    assert fields(game)[name] != before[name]


def test_all_that_a_move_changes_is_stored(game):
    seats = list(game.seats.all())
    while not game.is_over:
        state = game.read_state()
        make_move(game, seats, state, f.best_move(state.view), Mover.CLOCK, timezone.now())
        assert Game.objects.values().get() == {name: getattr(game, name) for name in fields(game)}


def test_a_move_is_inserted_as_the_orm_would(game):
    game.version, game.revision = game.version + 1, game.revision + 1
    fast_path.store_move(game, game.snapshot, 1, "draw", Mover.BOT)
    raw = Move.objects.get(number=game.version)
    Move.objects.filter(pk=raw.pk).delete()
    given = {"number": game.version, "seat": 1, "text": "draw", "made_at": game.active_at}
    Move.objects.create(pk=raw.pk, game=game, mover=Mover.BOT, **given)
    assert fields(Move.objects.get(pk=raw.pk)) == fields(raw)
