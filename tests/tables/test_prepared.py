"""The raw statements of a move read and write what the ORM does."""

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import models, transaction
from django.test.utils import isolate_apps
from django.utils import timezone

from games.models import Club, Game, Move, Mover, Round, prepared
from games.services.tables import waiting_room
from games.statements import Columns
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


def test_they_read_what_the_orm_reads(game):
    with transaction.atomic():
        locked = prepared.locked_game(game.code)
    assert fields(locked) == fields(game)
    for raw, seat in zip(prepared.seats_with_users(locked), game.seats.all(), strict=True):
        assert fields(raw) == fields(seat)
        assert (raw.user and fields(raw.user)) == (seat.user and fields(seat.user))
    assert list(map(fields, prepared.bare_seats(locked))) == list(map(fields, game.seats.all()))


@pytest.mark.parametrize(
    "field", [f for f in Game._meta.concrete_fields if not f.primary_key], ids=lambda f: f.name
)
def test_any_field_that_a_move_changes_is_stored_as_the_orm_would(game, field):
    old = getattr(game, field.attname)
    special = {"status": "waiting", "host": f.account().pk, "rematch": f.waiting(f.account()).pk}
    special["club"] = Club.objects.create(name="Cats").pk
    special["round"] = Round.objects.create(club_id=special["club"], number=1).pk
    usual = {"BooleanField": not old, "DateTimeField": timezone.now(), "TextField": '{"a": "\\%s"}'}
    new = special.get(
        field.name, usual.get(type(field).__name__, "é" if isinstance(old, str) else 7)
    )
    with transaction.atomic():
        locked = prepared.locked_game(game.code)
        locked.version, locked.revision = game.version + 1, game.revision + 1
        if field.name not in ("version", "revision"):
            setattr(locked, field.attname, new)
        assert prepared.store_move(locked, game.snapshot, 1, "draw", Mover.BOT)
    assert fields(f.fresh(game)) == fields(locked) != fields(game)


def test_a_move_is_inserted_as_the_orm_would(game):
    with transaction.atomic():
        game = prepared.locked_game(game.code)
        game.version, game.revision = game.version + 1, game.revision + 1
        prepared.store_move(game, game.snapshot, 1, "draw", Mover.BOT)
    raw = Move.objects.get(number=game.version)
    Move.objects.filter(pk=raw.pk).delete()
    given = {"number": game.version, "seat": 1, "text": "draw", "made_at": game.active_at}
    Move.objects.create(pk=raw.pk, game=game, mover=Mover.BOT, **given)
    assert fields(Move.objects.get(pk=raw.pk)) == fields(raw)


@pytest.mark.parametrize(
    "make",
    [
        models.JSONField,
        models.UUIDField,
        models.DateField,
        lambda: models.DateTimeField(auto_now=True),
    ],
)
@isolate_apps("games")
def test_a_field_that_they_cannot_carry_is_refused(make):
    model = type("Changed", (models.Model,), {"__module__": "games.models", "added": make()})
    with pytest.raises(ImproperlyConfigured, match=r"Changed\.added"):
        Columns(model)


def test_revisions_leave_out_games_that_have_gone():
    game = f.playing(f.guest(), "easy")
    assert prepared.revisions([game.pk, game.pk + 1]) == {game.pk: game.revision}
