"""Whose day it is, the streak, the calendar, and what becomes of a guest's puzzles."""

import re
from datetime import UTC, date, datetime, time, timedelta

import pytest
from django.template import RequestContext, Template
from django.utils import timezone

from games.accounts.models import User
from games.models import PuzzleResult
from games.people.queries.export import my_data
from games.puzzles.deals import FIRST_DAY, puzzles_of
from games.puzzles.queries import Clock, diary_of
from games.site import services as site_services
from tests.people.helpers import log_in
from tests.puzzles.support import DAY, puzzle_of, solve, tap, text_of
from tests.support import factories as f

pytestmark = pytest.mark.usefixtures("clock")


def after(days):
    return DAY + timedelta(days)


def day_shown(reply):
    return date.fromisoformat(re.search('<time datetime="([^"]*)"', reply.text)[1])


def streaks(today, user=None):
    noon = Clock(datetime.combine(today, time(12), UTC), None)
    diary = diary_of(user or User.objects.get())._replace(now=noon)
    return diary.streak, diary.best_streak


@pytest.mark.parametrize(
    ("hour", "offset", "days"),
    [(12, "780", 1), (3, "-300", -1), (18, "330", 0), (19, "330", 1)]
    + [(23, odd, 0) for odd in ("", "999", "9" * 5000, "Asia/Tokyo", "1e2")],
    ids=lambda value: str(value)[:10],
)
def test_today_is_the_browsers_or_else_the_sites(client, clock, hour, offset, days):
    clock(DAY, hour)
    client.cookies["utc_offset"] = offset
    assert day_shown(client.get("/daily/")) == after(days)
    assert client.get(f"/daily/{after(days + 1)}/").status_code == 404


@pytest.mark.parametrize(
    ("day", "message"),
    [
        (after(1), "has not come yet"),
        ("9999-12-31", "has not come yet"),
        (FIRST_DAY - timedelta(1), "begin in 2024"),
        ("0001-01-01", "begin in 2024"),
        *((odd, "not a date") for odd in ("2026-02-30", "20260314", "2026-W01-1", "soon", "%00")),
    ],
)
def test_a_day_with_no_puzzle_says_why_and_deals_nothing(client, day, message):
    dealt = puzzles_of.cache_info().misses
    for send in (client.get, client.post):
        reply = send(f"/daily/{day}/")
        assert reply.status_code == 404
        assert message in reply.text
    assert puzzles_of.cache_info().misses == dealt


def test_a_streak_grows_by_a_day_stands_through_the_next_and_then_ends(client, clock):
    for days in range(3):
        clock(after(days))
        solve(client, 5, after(days))
        page = solve(client, 7, after(days))
    assert "3 days in a row" in text_of(page, "result")
    assert "🔥 3 days in a row" in text_of(page, "tell-message")
    assert [streaks(after(days)) for days in (2, 3, 4)] == [(3, 3), (3, 3), (0, 3)]


def test_an_old_day_played_late_is_solved_but_mends_no_streak(client, clock):
    solve(client)
    clock(after(2))
    solve(client, 5, after(2))
    page = solve(client, 5, after(1), on_time="on")
    assert "in a row" not in text_of(page, "result")
    solve(client)
    assert streaks(after(2)) == (1, 1)
    assert PuzzleResult.objects.get(day=DAY).solved_on == DAY


@pytest.mark.parametrize(
    ("opened", "finished", "solved_on"),
    [((4, 58), (5, 5), DAY), ((4, 58), (6, 5), after(1)), ((5, 1), (5, 5), after(1))],
)
def test_a_puzzle_open_at_midnight_has_an_hour_more(client, clock, opened, finished, solved_on):
    first, *rest = puzzle_of(5).solution
    client.cookies["utc_offset"] = "-300"  # so their midnight is at 05:00
    clock(after(1), *opened)
    page = tap(client, client.get(f"/daily/{DAY}/"), first)
    clock(after(1), *finished)
    assert day_shown(tap(client, page, *rest)) == DAY
    assert PuzzleResult.objects.get().solved_on == solved_on


def test_the_calendar_offers_every_day_gone_by_and_shows_what_is_solved(client):
    for size in (5, 7, 10):
        solve(client, size, after(-3))
    solve(client, 7)
    page = client.get("/daily/calendar/").text
    squares = dict(re.findall(r'href="/daily/([\d-]+)/"\s+class="done-(\d)"', page))
    wanted = {str(after(-days)): "0" for days in range(14)} | {str(after(-3)): "3", str(DAY): "1"}
    assert squares == wanted
    assert page.count("Solved on the day") == 1
    assert re.findall(r'href="[^"]*\?month=([\d-]+)', page) == ["2026-02"]
    first = client.get("/daily/calendar/?month=2024-01").text
    assert re.findall(r'href="[^"]*\?month=([\d-]+)', first) == ["2024-02"]


@pytest.mark.parametrize("month", ["2026-04", "2023-12", "2026-13", "x", "\0"])
def test_a_month_with_no_puzzles_is_a_clear_page(client, month):
    reply = client.get("/daily/calendar/", {"month": month})
    assert reply.status_code == 404
    assert "No puzzle here" in reply.text


def test_any_page_can_show_today_for_one_query(client, rf, django_assert_num_queries):
    solve(client, 7, hints="1")
    request = rf.get("/")
    request.user = User.objects.get()
    template = Template("{% load puzzles %}{% puzzles_today as daily %}")
    with django_assert_num_queries(1):
        template.render(context := RequestContext(request))
    assert context["daily"] == ([(5, 0), (7, 1), (10, 0)], 1, 1)


def test_a_guest_who_logs_in_keeps_the_better_of_each_result_and_the_streak(client, clock):
    at_home = f.client_of(ada := f.account("Ada"))
    solve(client, hints="2")
    solve(client, 7)
    clock(after(1))
    solve(at_home, 5, DAY, undos="1")
    solve(at_home, 7, DAY, hints="1")
    solve(at_home, 5, after(1))
    solve(client, 10, after(1))
    log_in(client, "Ada")
    assert "3 puzzles" in client.get("/").text
    client.post("/accounts/keep/", {"answer": "keep"})
    kept = [tuple(row.values())[:5] for row in my_data(ada)["puzzles"]]
    assert kept == [
        (DAY, 5, DAY, 0, 1),
        (DAY, 7, DAY, 0, 0),
        (after(1), 5, after(1), 0, 0),
        (after(1), 10, after(1), 0, 0),
    ]
    assert streaks(after(1)) == (2, 2)


def test_a_guest_who_plays_only_puzzles_is_not_cleared_away(clock):
    guest, idle = f.guest(), f.guest()
    solve(f.client_of(guest))
    site_services.clear_away(timezone.now() + timedelta(days=399))
    assert list(User.objects.filter(pk__in=[guest.pk, idle.pk])) == [guest]
