"""What tells a class from any other club."""

import re

import pytest
from django.utils.html import strip_tags

from games.models import Club
from games.rounds.services import leading
from tests.classes.tablets import School, at_home, is_here
from tests.support import factories as f

pytestmark = pytest.mark.django_db


def test_it_opens_on_its_board_and_is_on_its_teachers_home_page():
    client = f.client_of(f.account())
    client.post("/clubs/new/", {"name": "Class 1B", "is_class": "on"})
    board = f"/clubs/{Club.objects.get().pk}/board/"
    assert client.get(board.removesuffix("board/"))["Location"] == board
    assert board in client.get("/").text


def test_its_pages_say_class_and_rank_nobody_unless_asked():
    school = School()
    f.finished(school.ada, school.bo)
    client, club = f.client_of(school.teacher), f"/clubs/{school.club.pk}/"
    for tab in ("about", "board", "players", "set-up", "report", "stations", "cards", "year-end"):
        main = re.search("<main.*</main>", client.get(f"{club}{tab}/").text, re.S)[0]
        assert not re.search(r"\bclub\b", strip_tags(main), re.IGNORECASE), tab
    for reader, tail in ((client, "about/"), (f.client_of(school.ada), "")):
        assert "Head to head" not in reader.get(club + tail).text
    assert "Head to head" in client.get(f"{club}about/?scores").text


def test_a_pupil_with_a_card_is_in_a_round_only_once_a_leader_brings_them_in():
    school = School()
    club, teacher = f"/clubs/{school.club.pk}/", f.client_of(school.teacher)
    school.tablet_of(school.cy)
    browsers = [at_home(school.ada), at_home(school.bo)]

    def who_is_here():
        for browser in browsers:
            browser.post(f"{club}here/")
            browser.get("/?waiting")
        return [is_here(school.ada), is_here(school.bo)]

    assert who_is_here() == [False, False]
    assert teacher.get(f"{club}board/").text.count("at home?") == 2
    leading.start_round(school.club.pk, school.teacher)
    assert not school.ada.seats.exists()
    teacher.post(f"{club}cards/bring-in/{school.ada.pk}/")
    assert who_is_here() == [True, False]
    teacher.post(f"{club}door/undo/{school.ada.pk}/")
    assert who_is_here() == [False, False]
    teacher.post(f"{club}cards/bring-in/")
    assert who_is_here() == [True, True]
