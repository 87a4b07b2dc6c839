"""Tables from before approvals keep the links that a grown-up gave out, and no others."""

from importlib import import_module
from types import SimpleNamespace

from django.apps import apps
from django.db import connection
from django.test import Client

from games.models import Approval, Game
from games.tables.services import challenges, hosting, waiting_room
from tests.support import factories as f

migration = import_module("games.migrations.0019_close_tables")


def test_only_a_table_that_a_grown_up_shared_stays_open_to_its_link(db):
    petra = f.account()
    mia, club = f.child(petra), f.club(petra)
    lent, empty = f.waiting(petra), f.waiting(petra)
    waiting_room.seat_relative(lent.code, petra, mia.pk)
    waiting_room.remove(lent.code, petra, lent.seats.get(user=petra).pk)
    shared = [f.finished(petra, mia), lent, empty, f.finished(petra, "easy")]
    closed = [hosting.play_now(mia), challenges.challenge(mia, petra.pk)]
    closed += [f.finished(mia, f.account()), f.waiting(petra, club=club)]
    Approval.objects.all().delete()
    Game.objects.update(is_members_only=False)
    shared.append(f.waiting(petra, is_public=True))
    Game.objects.filter(is_public=True).update(club=club)

    migration.close_tables(apps, SimpleNamespace(connection=connection))

    waiting_room.join(empty.code, mia)
    is_open = [Client().get(game.get_absolute_url()).status_code == 200 for game in shared + closed]
    assert is_open == [True] * len(shared) + [False] * len(closed)
