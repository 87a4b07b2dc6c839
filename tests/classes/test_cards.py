"""Pupils' printed cards."""

import pytest
from django.test import Client

from games.services.classes.logins import MOST_LOGINS
from tests.classes.tablets import School, at_home, card_of, is_here, who
from tests.support import factories as f

pytestmark = pytest.mark.django_db


@pytest.fixture
def school():
    return School()


def test_a_card_works_many_times_with_the_door_closed(school, client):
    school.close()
    assert ">Ada<" in client.get(card_of(school.ada)).text
    assert who(client) is None
    browsers = [at_home(school.ada) for _ in range(MOST_LOGINS + 1)]
    assert [who(each) for each in browsers] == [None] + [school.ada] * MOST_LOGINS


def test_scanning_ones_card_again_leaves_one_here(school):
    at_home(school.ada, at_home(school.ada))
    assert is_here(school.ada)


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
