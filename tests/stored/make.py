"""Writes a fixture of stored data, once for a release that changes a format.

python -m tests.stored.make release-N
"""

import json
import os
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path

import django

SECRET = "this key signs the sessions of a test fixture, and nothing else"


def fill():
    from django.contrib.sessions.models import Session
    from django.test.utils import setup_test_environment

    from games.clubs.services import membership
    from games.tables.queries.records import record_of
    from games.tables.services import absence, waiting_room
    from tests.stored import later
    from tests.support import factories as f

    setup_test_environment()
    ann, bob, guest = f.account("Ann", email="ann@example.org"), f.account("Zoë"), f.guest()
    club = membership.create_club(ann, "The Raccoons")
    membership.join_club(club, bob)
    resigned = f.playing_until(lambda view: view.turns > 3, ann, bob)
    absence.resign(resigned.code, bob)
    finished = [
        f.finished(ann, bob, is_rated=True),
        f.finished(bob, guest, "sharp", edition="bicycle", length="short"),
        f.fresh(resigned),
    ]
    waiting = f.waiting(ann, "easy", length="short", wild="K JOKER")
    waiting_room.add_extra(waiting.code, ann, "Mia")
    running = f.playing_until(
        lambda view: f.is_mid_chain(view) and view.hand == 2,
        *(ann, guest, "easy"),
        length="short",
        last_turn=True,
    )
    sessions = [f.client_of(user).session.session_key for user in (ann, guest)]
    since_the_first = later.fill()
    Session.objects.update(expire_date=datetime(2999, 1, 1, tzinfo=UTC))
    return {
        "secret": SECRET,
        "password": f.PASSWORD,
        "accounts": ["Ann", "Zoë"],
        "sessions": sessions,
        "club": {"id": club.pk, "name": club.name},
        "finished": {game.code: record_of(game) for game in finished},
        "waiting": waiting.code,
        "running": {"code": running.code, "record": record_of(running)},
        "later": since_the_first,
    }


def main(name):
    folder = Path(__file__).with_name(name)
    assert not folder.exists(), "a release's fixture is never made again"
    with tempfile.TemporaryDirectory() as data:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(
            DJANGO_SETTINGS_MODULE="trash_site.settings",
            TRASH_DATA_DIR=data,
            TRASH_SECRET_KEY=SECRET,
        )
        django.setup()
        from django.core.management import call_command
        from django.db import connection

        call_command("migrate", verbosity=0)
        facts = fill()
        folder.mkdir()
        (folder / "facts.json").write_text(json.dumps(facts) + "\n")
        dump = "".join(f"{statement}\n" for statement in connection.connection.iterdump())
        (folder / "site.sql").write_text(dump, "utf-8")
        connection.close()


if __name__ == "__main__":
    main(sys.argv[1])
