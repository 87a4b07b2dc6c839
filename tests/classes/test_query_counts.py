"""A class's pages ask the database as often for a large class with a past as for a small one."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.classes.services.logins import open_door
from games.rounds.services import leading
from tests.support import factories as f

pytestmark = pytest.mark.django_db
TABS = ("about/?scores", "board/", "set-up/", "cards/", "report/", "stations/", "year-end/")


def queries_of(client, path):
    client.get(path)  # the first visit may be noted
    with CaptureQueriesContext(connection) as queries:
        assert client.get(path).status_code == 200, path
    return len(queries)


def test_more_pupils_and_cups_ask_no_more():
    club = f.club(teacher := f.account())
    pupil = f.pupil(club, is_here=True)
    open_door(club.pk, teacher)
    club.refresh_from_db()
    home, as_teacher, as_pupil = club.get_absolute_url(), f.client_of(teacher), f.client_of(pupil)
    pages = [(as_pupil, path) for path in ("/", "/me/", home, f"/in/{club.door_code}/")]
    pages += [(as_teacher, home + tab) for tab in TABS]

    def after_a_cup_with(newcomers):
        for _ in range(newcomers):
            f.pupil(club, is_here=True)
        cup = leading.start_cup(club.pk, teacher, 1)
        for table in cup.rounds.get().tables.all():
            f.play(table)
        leading.end_cup(club.pk, teacher, cup.pk)
        return [(path, queries_of(client, path)) for client, path in pages]

    assert after_a_cup_with(1) == after_a_cup_with(4)
