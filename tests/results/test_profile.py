"""/u/NAME/"""

import re

import pytest

from games.results.display import rating_chart
from games.results.queries import HISTORY_PAGE_SIZE, rating_history
from games.results.services.ledger import void_result
from tests.results.support import ended
from tests.support.factories import account, client_of, guest

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("typed", ["Zoë Ng", "ZOË NG", "zoe\u0308 ng "])
def test_a_name_is_found_however_it_is_typed(client, typed):
    account("Zoë Ng")
    page = client.get(f"/u/{typed}/").text
    assert "No public games yet" in page
    assert 'href="/u/Zo%C3%AB%20Ng/report/"' in page


def test_only_accounts_in_good_standing_have_a_profile(client):
    names = [guest().username, account(is_active=False).username, "nobody", "%00", "x" * 5000]
    assert {client.get(f"/u/{name}/").status_code for name in names} == {404}


def test_a_private_game_is_listed_only_for_its_players(client):
    ann, friend = account("Ann"), guest()
    private, public = ended(ann, friend), ended(ann, account(), is_public=True)
    private.seats.filter(user=friend).update(nickname="Little Tim")
    viewers = [client, *map(client_of, (account(), ann, friend))]
    pages = [viewer.get("/u/Ann/").text for viewer in viewers]
    assert [private.code in page for page in pages] == [False, False, True, True]
    assert all(f"/t/{public.code}/replay/" in page for page in pages)
    assert not any("Little Tim" in page for page in pages)


def test_totals_keep_people_and_bots_apart(client):
    ann = account("Ann")
    ended(ann, "bot")
    ended(ann, "bot", edition="bicycle")
    ended(account(), ann)
    totals = client.get("/u/Ann/").context["totals"]
    assert [(kind, t.overall.games, t.overall.wins) for kind, t in totals.items()] == [
        ("people", 1, 0),
        ("bots", 2, 2),
    ]
    assert [standing.edition for standing in totals["bots"].editions] == ["classic", "bicycle"]


def test_history_is_paged_newest_first(client):
    ann = account("Ann")
    games = [ended(ann, "bot", is_public=True) for _ in range(HISTORY_PAGE_SIZE + 1)]
    assert client.get("/u/Ann/?page=x").context["history"][0].code == games[-1].code
    older = client.get("/u/Ann/?page=2", headers={"HX-Request": "true"})
    assert [line.code for line in older.context["history"]] == [games[0].code]
    assert "<html" not in older.text


def test_history_says_why_a_game_did_not_count_and_forgets_deleted_names():
    ann, bob = account("Ann"), account("Zebedee")
    ended(ann, bob, has_head_start=True)
    bob.delete()
    page = client_of(ann).get("/u/Ann/").text
    assert "Head start: not on the leaderboard" in page
    assert "Former player" in page
    assert "Zebedee" not in page


def test_the_chart_follows_the_rated_games_that_stand(client):
    ann, bob = account("Ann"), account()
    assert "<polyline" not in client.get("/u/Ann/").text
    void_result(ended(bob, ann, is_rated=True))
    ended(ann, bob, is_rated=True)
    ended(ann, bob)
    ended(bob, ann, is_rated=True)
    assert rating_history(ann) == [1000, 1008, 999.63]
    assert '<polyline points="0.0,66.7 50.0,13.3 100.0,69.1"' in client.get("/u/Ann/").text


@pytest.mark.parametrize(("language", "first"), [("es", "1º"), ("fr", "1<sup>er</sup>")])
def test_numbers_follow_the_language_in_words_but_not_in_the_chart(client, language, first):
    ann = account("Ann")
    ended(ann, account(), is_rated=True, is_public=True)
    english, other = (
        client.get("/u/Ann/", headers={"Accept-Language": each}).text for each in ("en", language)
    )
    marks = re.compile(r"<(?:polygon|polyline|line|text|circle) [^>]*>")
    assert marks.findall(other) == marks.findall(english) != []
    assert ("<dd>0.5</dd>" in english, "<dd>0,5</dd>" in other) == (True, True)
    assert first in other


@pytest.mark.parametrize("ratings", [[1000, 1000], [1000, 1008], [700, 1400, 990.5]])
def test_a_chart_stays_inside_its_frame(ratings):
    chart = rating_chart(ratings)
    assert all(0 < float(point.split(",")[1]) < 100 for point in chart.points.split())
    assert 2 <= len(chart.gridlines) <= 7


@pytest.mark.parametrize("games", [1, 20])
def test_query_counts(client, django_assert_num_queries, games):
    ann = account("Ann")
    for _ in range(games):
        ended(ann, account(), account(), is_public=True, is_rated=True)
    with django_assert_num_queries(6):
        client.get("/u/Ann/")
    other = client_of(account())
    with django_assert_num_queries(9):
        other.get("/u/Ann/")
