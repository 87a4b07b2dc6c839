"""The counting report's pages."""

import re
from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from games.clubs.services import membership
from games.counting.queries.learners import learners_of_club
from games.counting.queries.report import Period, report_on, weeks_of
from games.models.counting import TRASH
from tests.counting.report_taps import tap
from tests.support import factories as f

pytestmark = pytest.mark.django_db
BLANK_DOTS, BLANK_NUMERALS = "Dots Counting: blank backs", "Numerals Counting: blank backs"


@pytest.fixture
def teacher():
    return f.account("Tess")


@pytest.fixture
def club(teacher):
    return f.club(teacher)


@pytest.fixture
def report(club, teacher):
    def get(tail=""):
        page = tail if tail[:1].isdigit() else f"grid/{tail}"
        return f.client_of(teacher).get(f"/clubs/{club.pk}/report/{page}")

    return get


def words(html):
    return " ".join(strip_tags(html).split())


def rows(reply, table="grid"):
    """Each row's cells as a screen shows them, by the row's header."""
    html = re.search(rf'id="{table}".*?</table>', reply.text, re.S)[0]
    html = re.sub(r'class="(print-only|in-brief)"[^<]*', ">", html)
    found = [re.findall(r"<t[hd]\b.*?</t[hd]>", row, re.S) for row in html.split("<tr")[1:]]
    return {words(header): list(map(words, cells)) for header, *cells in found}


def test_on_a_first_day_the_mix_ups_come_first_and_nothing_is_compared(club, report):
    ada, bo = f.pupil(club, "Ada", style="blank", card_set="dots"), f.pupil(club, "Bo")
    tap(ada, 6, [9, 9, 9, 9, 6, 6, 6])
    tap(bo, 9, [6, 6])
    tap(bo, 1, [TRASH, TRASH, 1])
    reply = report()
    above_grid = words(reply.text.split('id="grid"')[0])
    assert "2 children mix up 6 and 9 Ada taps 9 for 6: 4 of 7 tries" in above_grid
    assert "taps the trash for 1: 2 of 3 tries" in above_grid
    grid = rows(reply)
    assert grid["Name"] == ["Card set", *map(str, range(1, 11)), "All"]
    assert (grid["Ada"][0], grid["Ada"][6], grid["Ada"][5]) == (
        BLANK_DOTS,
        "43% 7 tries",
        "– No tries",
    )
    assert (grid["Bo"][0], grid["Bo"][9]) == ("Numerals Guided", "too few 2 tries")
    assert grid["Everyone"][-1] == "33% 12 tries"


def test_too_few_tries_get_no_colour(club, report):
    tap(f.pupil(club), 6, [9] * 4)
    assert set(re.findall(r'class="figure (\w+)"', report().text)) == {"few", "none"}


def test_a_period_is_compared_with_the_one_before(club, report):
    ada, bo, cy = (f.pupil(club, name) for name in ("Ada", "Bo", "Cy"))
    tap(ada, 6, [6] * 10)
    tap(ada, 6, [9] * 8 + [6] * 2, days_ago=10, level="counting")
    tap(ada, 6, [6] * 30, days_ago=20)
    tap(bo, 6, [6] * 5)
    tap(bo, 6, [6, 6, 6, 1, 2], days_ago=10)
    tap(cy, 6, [6] * 5)
    reply = report("?period=week")
    assert [rows(reply)[name][-1] for name in ("Ada", "Bo", "Cy")] == [
        "Up from 20% †",
        "No clear change (was 60%)",
        "– Too few tries to compare",
    ]
    assert "taps 9 for 6" not in reply.text
    assert rows(report("?period=all"))["Ada"][-1] == "84% 50 tries"


def test_days_and_weeks_turn_over_at_the_sites_midnight(club, settings):
    settings.TIME_ZONE = "Pacific/Auckland"
    ada, zone, monday = f.pupil(club), ZoneInfo(settings.TIME_ZONE), date(2026, 3, 9)
    tap(ada, 1, [1], made_at=datetime(2026, 3, 9, 0, 0, tzinfo=zone))
    tap(ada, 1, [1, 1], made_at=datetime(2026, 3, 8, 23, 59, tzinfo=zone))
    tap(ada, 1, [1] * 4, made_at=datetime(2026, 3, 7, 23, 59, tzinfo=zone))
    [learner] = learners_of_club(club)
    figure = report_on([learner], Period(monday, 1)).rows[0].figures[0]
    assert (figure.now.tries, figure.before.tries) == (1, 2)
    weeks = [(day, taps.shares()[0].tries) for day, taps in weeks_of(learner, monday)[0]]
    assert weeks == [(monday, 1), (date(2026, 3, 2), 6)]


def test_a_club_sees_all_of_a_pupils_play_and_only_its_own_of_a_familys_child(club, report):
    parent, ada = f.account("Petra"), f.pupil(club, "Ada")
    mia = f.child(parent, "Mia", style="blank", card_set="dots")
    f.member(club, parent)
    membership.bring_child(club.pk, parent, mia.pk)
    club.memberships.filter(user=mia).update(style="blank", card_set="numerals")
    for child in (ada, mia):
        tap(child, 1, [1], club=club)
        tap(child, 1, [1] * 2)
        tap(child, 1, [1] * 4, club=f.club())
    grid = rows(report())
    assert list(grid) == ["Name", "Everyone", "Ada", "Mia"]
    assert grid["Ada"][1] == "100% 7 tries"
    assert grid["Mia"][:2] == [BLANK_NUMERALS, "too few 1 try"]
    assert list(rows(report(f"{mia.pk}/"), "weeks").values())[1][1] == "too few 1 try"
    at_home = rows(f.client_of(parent).get("/household/report/grid/"))
    assert at_home["Mia"][:2] == [BLANK_DOTS, "100% 7 tries"]


def test_names_are_in_order_told_apart_and_stay_text(club, report):
    for name in ("Zoe", "Sam", "émile", "Sam", "<i>Al</i>"):
        tap(f.pupil(club, name), 1, [2, 2])
    reply = report()
    assert list(rows(reply))[3:] == ["émile", "Sam", "Sam (2)", "Zoe"]
    assert "<i>Al" not in reply.text
    assert "&lt;i&gt;Al" in reply.text


def test_a_childs_page_has_every_wrong_tap_and_their_weeks(club, report):
    ada = f.pupil(club, "Ada")
    tap(ada, 6, [9, 9, 9, TRASH, 6], level="dots")
    tap(ada, 6, [6] * 5, days_ago=70)
    reply = report(f"{ada.pk}/")
    assert rows(reply, "numbers")["6"] == ["20% 5 tries", "spot 9 (3 times) the trash (1 time)"]
    weeks = [(cells[0], cells[6]) for cells in rows(reply, "weeks").values()]
    assert weeks[1:] == [(BLANK_DOTS, "20% 5 tries"), (BLANK_NUMERALS, "100% 5 tries")]


def test_an_empty_report_says_what_to_do(club, report):
    assert "Add players" in report().text
    ada = f.pupil(club)
    for tail in ("", f"{ada.pk}/"):
        assert "Guided and quick play" in report(tail).text
    tap(ada, 1, [1], days_ago=100)
    for tail in ("", f"{ada.pk}/"):
        assert "Show all time" in report(tail).text


def test_an_unknown_period_or_child_is_refused(report, teacher):
    assert "no such period" in report("?period=soon").text
    for person in (teacher, f.pupil(f.club())):
        assert report(f"{person.pk}/").status_code == 404


def test_the_household_links_to_its_report_once_a_child_counts():
    parent, other = f.account(), f.account()
    mia, client = f.child(parent), f.client_of(parent)
    f.child(other, style="blank")
    assert "/household/report/" in f.client_of(other).get("/household/").text
    assert "/household/report/" not in client.get("/household/").text
    tap(mia, 1, [1])
    assert "/household/report/" in client.get("/household/").text


@pytest.mark.parametrize("page", ["report/", "report/grid/", "report/home/", "report.csv"])
def test_a_bigger_class_takes_no_more_queries(club, teacher, page):
    client, counts = f.client_of(teacher), []
    for more in (1, 29):
        for _ in range(more):
            tap(f.pupil(club), 6, [9, 9])
        with CaptureQueriesContext(connection) as queries:
            assert client.get(f"/clubs/{club.pk}/{page}").status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1] <= 14


def test_a_mix_up_names_the_face_and_sets_with_other_spots_have_a_grid_of_their_own(club, report):
    ada, bo = (f.pupil(club, name, style="counting", card_set="times-8") for name in ("Ada", "Bo"))
    for child in (ada, bo):
        tap(child, 7, [6, 6, 7], level="times-8")
        tap(child, 7, [7] * 9, level="times-8", face=1)
    tap(ada, 7, [7] * 5, level="adding")
    tap(ada, 7, [7] * 5, level="dots")
    reply = report()
    assert "2 children take 7 × 8 for 48 Ada 7 × 8 taken for 48: 2 of 3 tries" in words(reply.text)
    ones, eights = (words(html) for html in reply.text.split("<table")[1:])
    assert "100% 10 tries" in ones
    assert "Bo" not in ones
    assert "Card set 8 16 24 32 40 48 56 64 72 80 All" in eights
    assert eights.count("83% 12 tries") == 4


def test_the_line_has_a_point_for_each_week_and_a_ring_at_a_new_set(club, report):
    ada = f.pupil(club)
    tap(ada, 1, [1, 2, 2, 2, 2], days_ago=21, level="dots")
    tap(ada, 1, [1] * 4, days_ago=14, level="dots")
    tap(ada, 1, [1] * 5, days_ago=7, level="dots")
    tap(ada, 1, [1, 1, 1, 2, 2], level="fingers")
    line = re.search('<svg class="term".*?</svg>', report().text)[0]
    assert 'aria-label="Week by week: 20%, 100%, 60%"' in line
    assert '<path d="M85 24L105 4L115 14"/>' in line
    assert '<path class="new" d="M115 14h0"/>' in line
