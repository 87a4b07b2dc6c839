"""/leaderboard/"""

from datetime import UTC, date, datetime, timedelta
from unittest import mock

import pytest
from django.utils import timezone

from games.results import queries
from tests.results.support import assert_equals_a_rebuild, ended, standing
from tests.support.factories import account, client_of, finished, guest

pytestmark = pytest.mark.django_db
HTMX = {"HX-Request": "true"}


def rows(client, query=""):
    shown = client.get(f"/leaderboard/?{query}").context["shown"]
    return [(row.rank, row.user.display_name, row.score) for row in shown.rows]


def with_wins(**wins):
    people = {name: account(name) for name in wins}
    for name, count in wins.items():
        for _ in range(count):
            ended(people[name], guest())
    return people


@pytest.fixture
def small_pages(monkeypatch):
    monkeypatch.setattr(queries, "PAGE_SIZE", 2)


def test_it_opens_on_bots_until_someone_has_beaten_a_person(client):
    assert "Nobody is here yet" in client.get("/leaderboard/").text
    finished(account("Ann"), "easy")
    ended(guest(), account())
    assert rows(client) == [(1, "Ann", 1)]
    assert rows(client, "against=people") == []
    finished(account("Bob"), guest())
    assert rows(client) == [(1, "Bob", 1)]
    assert rows(client, "against=bots") == [(1, "Ann", 1)]


def test_ties_share_a_rank_across_pages(client, small_pages):
    with_wins(Ann=3, Bob=2, Cat=2, Dan=2, Eve=1)
    assert [rows(client, f"page={page}") for page in (1, 2, 3)] == [
        [(1, "Ann", 3), (2, "Bob", 2)],
        [(2, "Cat", 2), (2, "Dan", 2)],
        [(5, "Eve", 1)],
    ]


@pytest.mark.parametrize("count", [1, 2, 5, 6, 7])
def test_the_pages_list_everyone_once(client, small_pages, count):
    wins = {f"Name{number}": 1 + number % 3 for number in range(count)}
    with_wins(**wins)
    expected = [
        (1 + sum(other > score for other in wins.values()), name, score)
        for name, score in sorted(wins.items(), key=lambda item: -item[1])
    ]
    pages = range(1, (count + 1) // 2 + 1)
    assert [row for page in pages for row in rows(client, f"page={page}")] == expected


def test_my_own_row_shows_once_on_every_page(small_pages):
    client = client_of(with_wins(Ann=3, Bob=2, Cat=2, Dan=2, Eve=1)["Dan"])
    for page in (1, 2, 3):
        response = client.get(f"/leaderboard/?page={page}")
        assert response.context["shown"].mine.rank == 2
        assert response.text.count('<tr class="mine">') == 1
    assert rows(client, "page=mine") == [(2, "Cat", 2), (2, "Dan", 2)]


def test_my_row_shows_before_i_have_a_score():
    with_wins(Ann=1)
    assert "Not on this board yet" in client_of(account()).get("/leaderboard/?page=mine").text


def test_weeks_and_months(client):
    ann, wednesday = account("Ann"), datetime(2030, 1, 16, 12, tzinfo=UTC)
    for days_ago in (16, 3, 2, 0):
        ended(ann, guest(), at=wednesday - timedelta(days=days_ago))
    with mock.patch.object(timezone, "now", return_value=wednesday):
        assert [rows(client, f"period={p}")[0][2] for p in ("week", "month", "all")] == [2, 3, 4]
    with mock.patch.object(timezone, "now", return_value=wednesday + timedelta(days=5)):
        assert (rows(client, "period=week"), rows(client, "period=month")[0][2]) == ([], 3)


def test_each_measure_and_edition(client):
    ann, bob = account("Ann"), account("Bob")
    ended(ann, bob, is_rated=True, chains=(2, 7))
    ended(ann, bob, chains=(4, 1))
    ended(bob, ann, is_rated=True, edition="bicycle")
    assert rows(client, "board=streak") == [(1, "Ann", 2), (2, "Bob", 1)]
    assert rows(client, "board=chain") == [(1, "Bob", 7), (2, "Ann", 4)]
    assert rows(client, "edition=bicycle") == [(1, "Bob", 1)]
    assert rows(client, "board=rating&edition=classic") == [(1, "Ann", 1008), (2, "Bob", 992)]
    # 999.63 and 1000.37 read the same, so they rank the same.
    assert rows(client, "board=rating&against=bots") == [(1, "Ann", 1000), (1, "Bob", 1000)]


def test_a_rating_is_provisional_for_ten_games_and_stands_beside_chance(client):
    ann, bob = account(), account()
    for number in range(10):
        assert ("Provisional" in client.get("/leaderboard/?board=rating").text) == (number > 0)
        ended(ann, bob, is_rated=True, at=timezone.now() - timedelta(days=10 - number))
    page = client.get("/leaderboard/?board=rating").text
    assert "Provisional" not in page
    assert "10 won, 5 by chance" in page


def test_a_guests_wins_appear_once_they_sign_up(client):
    person = guest()
    ended(person, account())
    assert rows(client) == []
    own_view = client_of(person).get("/leaderboard/")
    assert (own_view.context["shown"].mine.rank, own_view.context["shown"].mine.score) == (None, 1)
    assert person.username not in own_view.text
    person.username, person.is_guest = "Ann", False
    person.save()
    assert rows(client) == [(1, "Ann", 1)]
    assert_equals_a_rebuild()


def test_banned_and_deleted_people_take_no_rank(client):
    ann = with_wins(Ann=2, Bob=1)["Ann"]
    for is_active, expected in [(False, [(1, "Bob", 1)]), (True, [(1, "Ann", 2), (2, "Bob", 1)])]:
        ann.is_active = is_active
        ann.save(update_fields=["is_active"])
        assert rows(client) == expected
        assert_equals_a_rebuild()
    ann.delete()
    assert rows(client) == [(1, "Bob", 1)]


def test_htmx_gets_the_board_alone_and_links_keep_the_other_filters(client):
    page = client.get("/leaderboard/?edition=Bicycle+&against=bots", headers=HTMX).text
    assert "<html" not in page
    assert 'href="/leaderboard/?board=chain&amp;against=bots&amp;edition=bicycle"' in page


@pytest.mark.parametrize("junk", ["%00", "-1", "0", "9" * 5000, "1e999", "%ED%A0%80", "mine", "²"])
def test_junk_in_the_address_gives_the_usual_board(client, junk):
    with_wins(Ann=1)
    query = "&".join(f"{name}={junk}" for name in ("board", "period", "against", "edition", "page"))
    assert rows(client, query) == [(1, "Ann", 1)]


def test_a_name_stays_text(client):
    with_wins(**{"<b>a?#": 1})
    page = client.get("/leaderboard/").text
    assert "<b>a" not in page
    assert 'href="/u/%3Cb%3Ea%3F%23/"' in page


@pytest.mark.parametrize("board", ["wins", "rating", "streak", "chain"])
@pytest.mark.parametrize("players", [4, 40])
def test_query_counts(client, django_assert_num_queries, board, players):
    people = [account() for _ in range(players)]
    for person in people:
        ended(person, people[0] if person != people[0] else people[1], is_rated=True)
    with django_assert_num_queries(4):
        client.get(f"/leaderboard/?board={board}")
    mine = client_of(people[-1])
    with django_assert_num_queries(8):
        mine.get(f"/leaderboard/?board={board}&against=people")


def test_weeks_and_months_turn_over_in_the_sites_time_zone(db, client, settings, monkeypatch):
    settings.TIME_ZONE = "Pacific/Honolulu"
    ann, sunday_evening = account("Ann"), datetime(2026, 6, 1, 5, tzinfo=UTC)
    ended(ann, account(), at=sunday_evening)
    assert (standing(ann).week, standing(ann).month) == (date(2026, 5, 25), date(2026, 5, 1))
    monkeypatch.setattr("django.utils.timezone.now", lambda: sunday_evening)
    shown = client.get("/leaderboard/?period=week").text
    assert ("/u/Ann/" in shown, "Monday 1 June at 00:00 HST" in shown) == (True, True)
