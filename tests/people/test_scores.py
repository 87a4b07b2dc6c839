"""A score between two people is the same on every page."""

import pytest

from games.models import Kind, Result
from games.people.queries.scores import scores_of
from games.results.services.ledger import void_result
from games.tables.queries.table import load_table
from games.tables.services import absence, challenges
from tests.clubs.support import club_of, page_of
from tests.results.support import ended
from tests.support import factories as f

pytestmark = pytest.mark.django_db


def hand_over_the_winner(dad, leo):
    game = f.waiting(dad, leo)
    game = f.start(game, f.find_deal(f.options_of(game), lambda view: view.winner == 1))
    absence.hand_to_bot(game.code, None, game.seats.get(user=leo).pk)
    f.play(game)


GAMES = {
    "Leo wins": (lambda dad, leo: ended(leo, dad), (0, 1), 1),
    "a bot wins, and Leo is second": (lambda dad, leo: ended("bot", leo, dad), (0, 0), 1),
    "Dad wins among three": (lambda dad, leo: ended(dad, "bot", leo), (1, 0), 1),
    "in public": (lambda dad, leo: ended(dad, leo, is_public=True), (1, 0), 1),
    "void": (lambda dad, leo: void_result(ended(dad, leo)), (0, 0), 0),
    "given up at once": (lambda dad, leo: absence.resign(f.playing(dad, leo).code, dad), (0, 0), 0),
    "a bot wins in Leo's seat": (hand_over_the_winner, (0, 0), 0),
}


@pytest.mark.parametrize("name", GAMES)
def test_every_page_agrees(name):
    play, gain, games = GAMES[name]
    dad = f.account("Dad")
    leo = f.child(dad, "Leo")
    club, client = club_of(dad, leo), f.client_of(dad)
    ended(dad, leo)
    challenge = challenges.challenge(dad, leo.pk)  # before the game, which its tally must follow
    play(dad, leo)
    wanted = (1 + gain[0], gain[1])
    leos = f.client_of(leo)
    shown = {
        "household": client.get("/household/").context["pairings"][0][:1:-1],
        "child's page": client.get(f"/household/{leo.pk}/").context["pairings"][0][:1:-1],
        "child's own page": leos.get("/me/").context["pairings"][0][:1:-1],
        "people": client.get("/people/").context["friends"][0].score,
        "home": client.get("/").context["home"].friends[0].score,
        "child's home": leos.get("/").context["home"].friends[0].score[::-1],
        "club": page_of(club, dad).context["duels"][0][1][1:],
        "tally": tuple(player.wins for player in load_table(challenge.code).players),
    }
    assert shown == dict.fromkeys(shown, wanted)
    assert [total.games for total in scores_of([dad, leo])] == [1 + games] * 2


def test_a_step_counts_only_when_it_is_won():
    gran = f.guest()
    for players in ((gran, "bot"), ("bot", gran)):
        ended(*players, kind=Kind.TRAIL, step=1)
    absence.resign(f.playing(gran, "easy").code, gran)
    ended("bot", gran)
    page = f.client_of(gran).get("/me/").text
    assert "Won 1 of 2 games" in page
    assert page.count("A loss on the trail does not count") == 1


@pytest.mark.parametrize(("change", "shown"), [(-0.3, "+0"), (-0.0, "+0"), (-0.6, "-1")])
def test_no_rating_changes_by_minus_nothing(client, change, shown):
    ended(f.account("Ann"), f.account(), is_rated=True, is_public=True)
    Result.objects.update(rating_change=change)
    assert f"Rating</span> {shown} <" in " ".join(client.get("/u/Ann/").text.split())


def test_a_long_list_of_people_is_paged_and_leaves_nobody_out():
    dad = f.account("Dad")
    friends, fellows = [f.guest() for _ in range(22)], [f.guest() for _ in range(20)]
    for friend in friends:
        ended(dad, friend)
    club_of(dad, f.child(dad, "Leo"), *fellows)
    client = f.client_of(dad)
    pages = [client.get("/people/", {"page": number}) for number in (1, 2, 3)]
    assert [page.text.count("/block/") for page in pages] == [20, 19, 3]  # Leo is on the second
    for person in friends + fellows:
        assert sum(f"/people/{person.pk}/block/" in page.text for page in pages) == 1
    assert 'href="?page=2"' in pages[0].text
    assert "they will be here" not in pages[2].text
    assert client.get("/people/?page=x").context["page"].number == 1
