import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.admin import lists
from games.clubs.services.membership import create_club
from games.models import Game, Presence
from games.tools.codes import spaced
from tests.admin.support import (
    CLUBS,
    GAMES,
    GROUPS,
    LOG,
    REPORTS,
    RESULTS,
    USERS,
    confirm,
    listed,
    page,
    report,
    told,
)
from tests.results.support import ended
from tests.support.factories import account, client_of, finished, guest, playing, waiting

LISTS = (GAMES, RESULTS, USERS, REPORTS, CLUBS, GROUPS, LOG)


def test_a_code_is_found_however_it_is_typed(admin):
    game = ended(account(), account())
    ended(account(), account())
    link = f"see https://example.com/t/{game.code}/replay/"
    for typed in (game.code, f" {spaced(game.code).lower()} ", link):
        assert listed(admin, GAMES, q=typed) == [game]
        assert {result.game for result in listed(admin, RESULTS, q=typed)} == {game}


def test_games_are_found_by_player(admin):
    ann, anna, visitor = account("Ann Lee"), account("Ann Leeson"), guest()
    hers, both = ended(ann, visitor), ended(anna, ann)
    annas = waiting(anna)
    assert listed(admin, GAMES, q=" ann  LEE") == [both, hers]
    assert listed(admin, GAMES, q="nn le") == [annas, both, hers]
    assert listed(admin, GAMES, q=visitor.guest_name.lower()) == [hers]
    assert listed(admin, GAMES, player=visitor.pk) == [hers]
    assert listed(admin, GAMES, player=999_999) == []
    assert "Nothing matches" in admin.get(GAMES, {"q": "nobody"}).text


def test_a_search_says_when_it_leaves_people_out(admin):
    for _ in range(21):
        account()
    assert "Type more of the name" in told(admin.get(GAMES, {"q": "player"}))


def test_filters(admin):
    then = timezone.now() - timedelta(days=10)
    old = ended(account(), account(), is_rated=True, created_at=then)
    live = playing(account(), "easy", edition="bicycle")
    for query, found in [
        ({"status": "finished"}, [old]),
        ({"status": "playing"}, [live]),
        ({"edition": "bicycle"}, [live]),
        ({"rated": "yes"}, [old]),
        ({"rated": "yes", "edition": "bicycle"}, []),
        ({"date": "week"}, [live]),
        ({"date": "month"}, [live, old]),
        ({"date": timezone.localdate(then).isoformat()}, [old]),
    ]:
        assert listed(admin, GAMES, **query) == found, query


def test_paging_goes_on_past_what_was_counted(admin, monkeypatch):
    monkeypatch.setattr(lists, "PAGES_AHEAD", 2)
    Game.objects.bulk_create(Game() for _ in range(160))
    assert "More than 100 games" in admin.get(GAMES).text
    assert "More than" not in admin.get(GAMES, {"p": 3}).text
    assert len(listed(admin, GAMES, p=4)) == 10


def test_the_move_log_is_paged_and_whole(admin):
    game = finished(account(), "easy", length="short")
    pages = range(1, admin.get(page(game)).context["move_page"].paginator.num_pages + 1)
    shown = [
        m.number for n in pages for m, _ in admin.get(page(game), {"moves": n}).context["moves"]
    ]
    assert len(pages) > 1
    assert shown == list(range(game.version, 0, -1))


def test_the_index_counts_what_is_going_on(admin):
    ann, ben, now = account(), account(), timezone.now()
    playing(ann, ben), playing(ann, "easy"), waiting(account())
    ended(ann, ben, created_at=now - timedelta(days=3), started_at=now)
    Presence.objects.update(expires_at=now + timedelta(hours=1))
    Presence.objects.filter(user=ben).update(expires_at=now)
    confirm(admin, "settle", report(ann))
    report(ben)
    shown = admin.get("/admin/").text
    assert re.findall(r"<b>(\d+)</b> (Live games|Players online|Open reports)", shown) == [
        ("2", "Live games"),
        ("2", "Players online"),
        ("1", "Open reports"),
    ]
    assert "<small>1 more waiting" in shown
    assert re.findall(r'<rect width="(\d+)" height="1"', shown) == ["2", "0", "0", "1"] + ["0"] * 10


@pytest.mark.parametrize(
    ("address", "queries"),
    [("/admin/", 22), (GAMES, 5), (RESULTS, 6), (USERS, 4), (REPORTS, 4), (CLUBS, 4), (LOG, 4)],
)
def test_queries_are_few_and_bounded(admin, address, queries):
    for _ in range(3):
        ann = account()
        ended(ann, guest(), "bot")
        create_club(ann, "Family")
        confirm(admin, "settle", report(ann))
    with CaptureQueriesContext(connection) as captured:
        admin.get(address)
    assert len(captured) == queries
    counts = [query["sql"] for query in captured if "COUNT(" in query["sql"]]
    assert all("LIMIT" in sql or "WHERE" in sql for sql in counts)


def test_a_game_page_costs_the_same_for_any_number_of_seats(admin, django_assert_num_queries):
    for others in (1, 5):
        game = finished(account(), *(account() for _ in range(others)))
        admin.get(page(game))
        with django_assert_num_queries(10):
            admin.get(page(game))


ODD = ["", "\0", "9" * 40, "-1", "²", "%", "'\"<", "0001-01-01", "9999-12-31", "x" * 60_000]


@pytest.mark.parametrize("odd", ODD, ids=range(len(ODD)))
def test_odd_input_breaks_nothing(admin, odd):
    game = playing(account(), "easy")
    for address in LISTS:
        for key in ("q", "p", "o"):
            assert admin.get(address, {key: odd}, follow=True).status_code == 200
        posted = {"action": "delete_selected", "_selected_action": odd, "post": "yes", "index": odd}
        assert admin.post(address, posted, follow=True).status_code == 200
    for key in ("status", "date", "player", "rated"):
        assert admin.get(GAMES, {key: odd}, follow=True).status_code == 200
    assert admin.get(page(game), {"moves": odd, "_changelist_filters": odd}).status_code == 200
    for name in ("change", "abort", "history"):
        assert admin.get(f"{GAMES}{odd[:50]}/{name}/", follow=True).status_code in (200, 404)
    assert Game.objects.get().status == "playing"


def test_a_sections_page_is_named_for_it_and_leaves_the_figures_to_the_index(db):
    client = client_of(account(is_staff=True, is_superuser=True))
    section = client.get("/admin/admin/").text
    assert "<h1>Administration</h1>" in section
    assert "Games a day" not in section
    assert "Games a day" in client.get("/admin/").text
