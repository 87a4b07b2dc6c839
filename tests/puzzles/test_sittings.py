"""Moves and help are kept, whichever way a player leaves a puzzle and comes back."""

from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.test import Client

from games.accounts.models import User
from games.models import PuzzleResult, Submission
from games.models.puzzles import PuzzleSitting
from games.puzzles.deals import SIZES
from games.puzzles.state import COOKIE, MOST_IN_COOKIE
from tests.people.helpers import log_in
from tests.puzzles.support import DAY, carried, link, marked, press, puzzle_of, solve, tap, text_of
from tests.support import factories as f

pytestmark = pytest.mark.usefixtures("clock")

PAGE = f"/daily/{DAY}/?size=5"


@pytest.fixture(params=["visitor", "guest", "child"])
def player(request, client):
    if request.param == "visitor":
        return client
    return f.client_of(f.guest() if request.param == "guest" else f.child(f.account()))


def get_going(client):
    """Two moves stand, after one undo, and a hint is showing."""
    page = press(client, tap(client, client.get(PAGE), 3, 3, 1), tool="undo")
    return press(client, page, tool="hint")


def place(page):
    return tuple(carried(page).get(name, "") for name in ("moves", "hints", "undos"))


def test_a_sitting_survives_any_way_round_the_site(player):
    page = get_going(player)
    practice = player.get(link(page, "How to play"))
    assert link(practice, "Skip") == link(tap(player, practice, 2, 3, 2, 1), "Back to") == PAGE
    tap(player, player.get(link(page, "7 spots")), 5)
    for elsewhere in ("/", "/daily/calendar/", f"/daily/{DAY - timedelta(1)}/"):
        player.get(elsewhere)
    for address in (PAGE, f"{PAGE}&moves=", f"/daily/{DAY}/", "/daily/"):
        page = player.get(address)
        assert (place(page), marked(page, "hinted")) == (("3-3", "1", "1"), [2])
    assert "With 1 hint." in text_of(tap(player, page, 2, 4, 1, 5), "result")
    assert PuzzleResult.objects.values_list("hints", "undos").get() == (1, 1)
    assert place(player.get("/daily/")) == ("5", "", "")


def test_today_opens_the_puzzle_that_is_under_way(player):
    tap(player, player.get("/daily/?size=7"), 5)
    assert carried(player.get("/daily/"))["size"] == "7"


def test_help_that_an_address_gave_counts(player):
    player.get(f"{PAGE}&tool=hint")
    assert "With 1 hint." in text_of(solve(player), "result")


def test_a_tab_that_knows_of_no_help_earns_no_more_stars(player):
    stale = player.get(PAGE)
    get_going(player)
    page = tap(player, stale, *puzzle_of(5).solution)
    assert "With 1 hint." in text_of(page, "result")


def test_going_back_a_page_from_a_dead_end_is_an_undo(player):
    earlier = tap(player, player.get(PAGE), 3, 3)
    tap(player, earlier, 1, 5)
    page = tap(player, earlier, 2, 4, 1, 5)
    assert "With no hints." in text_of(page, "result")
    assert PuzzleResult.objects.values_list("hints", "undos").get() == (0, 1)


def test_a_tap_that_comes_twice_counts_once_and_stores_no_reply():
    client = f.client_of(f.guest())
    page = client.get(PAGE)
    for button in (3, 3, 1, "undo", "hint", 2, 4, 1, 5):
        sent = {"tool": button} if isinstance(button, str) else {"move": f"place {button}"}
        press(client, page, **sent)
        page = press(client, page, **sent)
    assert "With 1 hint." in text_of(page, "result")
    assert PuzzleSitting.objects.values_list("hints", "undos", "is_replay").get() == (1, 1, False)
    assert not Submission.objects.exists()


def test_a_replay_is_described_as_one_and_the_best_stands(player):
    page = tap(player, player.get(PAGE), *puzzle_of(5).solution)
    page = press(player, player.get(link(page, "Play again")), tool="hint")
    assert place(player.get(PAGE)) == ("", "1", "")
    tap(player, page, *puzzle_of(5).solution)
    page = player.get(PAGE)
    assert "Played again, with 1 hint. You keep your best:" in text_of(page, "result")
    assert "⭐⭐⭐ 5 spots" in text_of(page, "tell-message")
    page = tap(player, player.get(link(page, "Play again")), *puzzle_of(5).solution)
    assert "Played again, with no hints." in text_of(page, "result")
    assert "your best" not in page.text


@pytest.mark.parametrize("is_guest", [False, True])
def test_a_sitting_comes_along_at_a_login_and_reaches_a_second_device(client, is_guest):
    client = f.client_of(f.guest()) if is_guest else client
    elsewhere = f.client_of(f.account("Ada"))
    get_going(client)
    log_in(client, "Ada")
    assert place(elsewhere.get(PAGE)) == ("3-3", "1", "1")
    client.post("/accounts/logout/")
    assert place(client.get(PAGE)) == ("", "", "")


def test_one_childs_sitting_never_passes_to_the_next():
    parent = f.account()
    ava, ben = f.child(parent, "Ava"), f.child(parent, "Ben")
    tablet = f.client_of(parent)
    tablet.post("/who/", {"person": ava.pk})
    avas = get_going(tablet)
    tablet.post("/who/", {"person": ben.pk})
    assert place(tablet.get(avas.redirect_chain[-1][0])) == ("", "", "")
    left_open = carried(avas) | {"form_key": "", "move": "place 2"}
    assert place(tablet.post(PAGE, left_open, follow=True)) == ("", "", "")
    tablet.post("/who/", {"person": ava.pk})
    assert place(tablet.get(PAGE)) == ("3-3", "1", "1")


def test_a_child_takes_over_nothing_that_a_visitor_left(client):
    left_open = get_going(client)
    childs = f.client_of(f.child(f.account()))
    childs.cookies[COOKIE] = client.cookies[COOKIE].value
    assert place(childs.get(PAGE)) == ("", "", "")
    assert place(tap(childs, left_open, 2)) == ("", "", "")


def full_disk(execute, sql, *rest):
    if sql.startswith(("INSERT", "UPDATE", "DELETE")):
        raise OperationalError("database or disk is full")
    return execute(sql, *rest)


def test_play_goes_on_with_a_full_disk_and_is_stored_once_there_is_room():
    client, elsewhere = f.client_of(ada := f.account()), f.client_of(ada)
    with connection.execute_wrapper(full_disk):
        get_going(client)
        assert place(client.get(PAGE)) == ("3-3", "1", "1")
    client.get("/")
    assert place(elsewhere.get(PAGE)) == ("3-3", "1", "1")
    assert client.cookies[COOKIE].value == ""


def test_a_visitors_cookie_keeps_the_latest_sittings_and_stays_small(client):
    days = [DAY - timedelta(back) for back in range(MOST_IN_COOKIE // len(SIZES) + 1)]
    for day in days:
        for size in SIZES:
            moves = "-".join(map(str, puzzle_of(size, day).solution[:-1]))
            client.get(f"/daily/{day}/", {"size": size, "moves": moves, "tool": "hint"})
    assert len(client.cookies[COOKIE].value) < 2000
    assert place(client.get(f"/daily/{days[1]}/?size=10"))[1] == "1"
    assert not User.objects.exists()


@pytest.mark.parametrize("cookie", ["x", "a:b:c", "é"])
def test_a_cookie_that_is_not_ours_is_passed_over(cookie):
    client = Client()
    client.cookies[COOKIE] = cookie
    assert place(client.get(PAGE)) == ("", "", "")
