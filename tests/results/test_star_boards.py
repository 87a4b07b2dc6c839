"""The leaderboards of the puzzle and the trail."""

import pytest
from django.core.management import call_command

from games.models import StarTotal
from games.people.services.guest_merge import merge
from tests.puzzles.support import solve
from tests.support import factories as f
from tests.trail.support import played

pytestmark = pytest.mark.django_db


def rows(client, board=""):
    shown = client.get("/leaderboard/", {"board": board} if board else {}).context["shown"]
    return [(row.rank, row.user, row.score) for row in shown.rows]


def test_one_account_fills_each_board_and_the_page_opens_on_one_that_has_anyone(client):
    ann = f.account()
    played(ann)
    assert rows(client) == rows(client, "trail") == [(1, ann, 3)]
    assert "Sign up, earn one star" in client.get("/leaderboard/?board=puzzles").text
    solve(f.client_of(ann))
    assert rows(client, "puzzles") == [(1, ann, 3)]
    for board in ("trail", "puzzles"):
        page = client.get("/leaderboard/", {"board": board, "against": "bots"}).text
        assert ("on trust" in page, "Both editions" in page) == (True, False)


def test_equal_stars_share_a_rank_and_playing_again_adds_none(client):
    ann, bob, cy = f.account(), f.account(), f.account()
    for person, winner in ((bob, 0), (ann, 0), (ann, 0), (cy, 1)):
        played(person, winner=winner)
    assert rows(client, "trail") == [(1, ann, 3), (1, bob, 3), (3, cy, 2)]


def test_only_accounts_are_listed_and_a_guest_sees_their_own_stars(client):
    guest, banned = f.guest(), f.account()
    for person in (guest, banned, f.child(f.account()), f.pupil(f.club())):
        played(person)
    banned.is_active = False
    banned.save()
    assert rows(client, "trail") == []
    mine = f.client_of(guest).get("/leaderboard/?board=trail").context["shown"].mine
    assert (mine.rank, mine.score) == (None, 3)
    f.client_of(guest).post("/accounts/signup/", {"username": "Ann", "password": f.PASSWORD})
    assert rows(client, "trail") == [(1, guest, 3)]


def test_a_merge_and_a_rebuild_count_each_star_once(client):
    guest, ann = f.guest(), f.account()
    for person in (guest, ann):
        played(person)
        solve(f.client_of(person))
    played(guest, 2)
    merge(guest, ann)
    expected = [[(1, ann, 6)], [(1, ann, 3)]]
    assert [rows(client, board) for board in ("trail", "puzzles")] == expected
    StarTotal.objects.update(stars=99)
    call_command("rebuild_boards", verbosity=0)
    assert [rows(client, board) for board in ("trail", "puzzles")] == expected
