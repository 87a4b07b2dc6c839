"""A site with hardly anyone on it looks intended."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from tests.results.support import ended
from tests.support import factories as f

pytestmark = pytest.mark.django_db


def shows_lobby_filters(client, query=""):
    form = re.search('<form class="filters"[^>]*>', client.get(f"/lobby/{query}").text)[0]
    return " hidden" not in form


def header_of(user):
    return f.client_of(user).get("/rules/").text.partition("</header>")[0]


def test_the_lobby_has_filters_only_with_something_to_filter(client):
    assert not shows_lobby_filters(client)
    assert shows_lobby_filters(client, "?edition=bicycle")  # or it could not be taken off
    f.waiting(f.account(), is_public=True)
    assert shows_lobby_filters(client)


def test_the_leaderboard_has_filters_only_once_someone_is_on_a_board(client):
    visitor = f.guest()
    ended(visitor, "bot")
    page = f.client_of(visitor).get("/leaderboard/")
    assert "Choose a board" not in page.text
    assert page.context["shown"].mine.score == 1
    ended(f.account(), "bot")
    assert "Choose a board" in client.get("/leaderboard/").text


def test_a_profile_has_a_rating_only_after_a_rated_game(client):
    ann = f.account("Ann")
    ended(ann, "bot")
    assert "<h2>Rating</h2>" not in client.get("/u/Ann/").text
    ended(ann, f.account(), is_rated=True)
    assert "<h2>Rating</h2>" in client.get("/u/Ann/").text


def test_my_profile_is_in_the_header_and_leads_to_my_settings():
    for user, address in ((f.account("Ann"), "/u/Ann/"), (f.guest(), "/me/")):
        assert f'href="{address}"' in header_of(user)
        assert 'href="/accounts/settings/"' in f.client_of(user).get(address).text


def test_the_home_page_has_the_words_that_people_search_by(client):
    page = client.get("/").text
    for part in ("title", "main"):
        words = re.sub("<[^>]*>", " ", re.search(f"<{part}.*</{part}>", page, re.DOTALL)[0])
        assert "Garbage" in words
        assert "computer" in words


def test_every_home_page_leads_to_the_ways_to_play_alone(client):
    regular = f.account()
    f.finished(regular, "easy")
    people = (regular, f.child(regular, "Kit"), f.pupil(f.club(regular, "Owls"), "Bo"))
    for each in (client, *map(f.client_of, people)):
        page = each.get("/").text
        for address in ("/daily/", "/ladder/", "/computer/"):
            assert f'href="{address}"' in page


def test_the_home_page_says_how_far_i_have_come():
    me, today = f.guest(), timezone.localdate()
    client = f.client_of(me)
    assert not re.search("solved|in a row|Step", client.get("/").text)
    for day in (today, today - timedelta(1)):
        me.puzzle_results.create(day=day, size=5, solved_on=day)
    me.step_results.create(step=1, stars=1)
    page = client.get("/").text
    for words in ("1 of 3 solved", "2 days in a row", "Step 2"):
        assert words in page
