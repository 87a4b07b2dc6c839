"""Pupils' printed cards."""

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from games.classes.services import logins
from games.classes.services.logins import MOST_LOGINS
from games.models import PupilLogin
from games.models.classes import SCHOOL_DAY
from games.rounds.services import leading
from tests.classes.tablets import School, at_home, card_of, is_here, who
from tests.support import factories as f

pytestmark = pytest.mark.django_db


@pytest.fixture
def school():
    return School()


def test_a_card_works_many_times_with_the_door_closed(school, client):
    school.close()
    assert ">Ada<" in client.get(card_of(school.ada), follow=True).text
    assert who(client) is None
    browsers = [at_home(school.ada) for _ in range(MOST_LOGINS + 1)]
    assert [who(each) for each in browsers] == [None] + [school.ada] * MOST_LOGINS


def test_renewing_a_card_ends_it_and_its_logins_and_nothing_else(school):
    old, home, classmate = card_of(school.ada), at_home(school.ada), at_home(school.bo)
    tablet, teacher = school.tablet_of(school.ada), f.client_of(school.teacher)
    sheet = teacher.post(f"/clubs/{school.club.pk}/cards/renew/{school.ada.pk}/", follow=True)
    assert card_of(school.ada) in sheet.text
    assert card_of(school.bo) not in sheet.text
    refusal = Client().post(old)
    assert (refusal.status_code, ">Ada<" in refusal.text) == (410, False)
    assert [who(each) for each in (home, classmate, tablet)] == [None, school.bo, school.ada]
    assert is_here(school.ada)
    assert "Scan the code" in home.get("/", follow=True).text


def test_renewing_every_card(school):
    old, home = card_of(school.cy), at_home(school.bo)
    f.client_of(school.teacher).post(f"/clubs/{school.club.pk}/cards/renew/")
    assert Client().get(old).status_code == 410
    assert (who(home), is_here(school.bo)) == (None, False)


def test_one_pupils_card_cannot_be_made_into_anothers(school):
    forged = f"{card_of(school.bo).split('-')[0]}-{card_of(school.ada).split('-')[1]}"
    assert Client().post(forged).status_code == 410


@pytest.mark.parametrize("why", ["undone", "scanned yesterday"])
def test_a_pupil_at_home_stays_logged_in_but_is_neither_here_nor_paused(why):
    school = School()
    club, teacher, ada = school.club, school.teacher, school.ada
    school.tablet_of(school.bo)
    leading.start_round(club.pk, teacher)
    leading.pause_round(club.pk, teacher, True)
    home, here = at_home(ada), f"/clubs/{club.pk}/here/"
    logins.bring_in(club.pk, teacher)
    home.post(here)
    assert home.post(here).json()["follow"]["isPaused"]
    assert f.client_of(teacher).get(f"/clubs/{club.pk}/board/").text.count("by card") == 1
    if why == "undone":
        logins.undo_pick(club.pk, teacher, ada.pk)
    else:
        PupilLogin.objects.update(began_at=timezone.now() - SCHOOL_DAY)
        ada.memberships.update(here_until=None)
    home.get("/?waiting")
    assert not home.post(here).json()["follow"]["isPaused"]
    assert (who(home), is_here(ada)) == (ada, False)
    at_home(ada, home)
    logins.bring_in(club.pk, teacher)
    home.post(here)
    assert is_here(ada)


def test_only_a_login_by_card_outlasts_the_night():
    school = School()
    school.tablet_of(school.ada)
    home = at_home(school.bo)
    tomorrow = Session.objects.filter(expire_date__gt=timezone.now() + SCHOOL_DAY)
    assert [each.pk for each in tomorrow] == [home.session.session_key]


def test_a_tablet_left_at_the_podium_goes_to_the_faces_when_its_login_ends():
    school = School()
    tablet, _ = school.tablet_of(school.ada), school.tablet_of(school.bo)
    cup = leading.start_cup(school.club.pk, school.teacher, 2)
    Session.objects.update(expire_date=timezone.now())
    assert tablet.get(cup.get_absolute_url())["Location"] == "/in/"
