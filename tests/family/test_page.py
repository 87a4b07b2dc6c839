"""/household/, and the cup that it starts."""

import random
from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.family.queries.members import family_of
from games.family.queries.scores import scores_among
from games.family.services.twins import join_twins
from games.models import Club, Cup, Game, Result, Status
from games.people.queries.scores import score_between, scores_of
from games.results.services.ledger import void_result
from games.rounds.services.cups import advance_cups
from games.tables.services import challenges
from tests.family.support import phone_of, words
from tests.results.support import ended
from tests.support import factories as f


def page(user, query=""):
    return words(f.client_of(user).get(f"/household/{query}"))


def test_a_household_needs_no_stored_family(mum, mia):
    ended(mia, mum)
    assert "Mia 1 – 0 Mum" in page(mum)
    assert not Club.objects.exists()


def test_the_champion_has_won_most_against_the_family_this_week(mum, mia, grandma):
    assert "Who will be this week’s champion?" in page(mum)
    for _ in range(3):
        ended(mum, "bot")
        ended(mum, grandma, at=timezone.now() - timedelta(days=8))
    ended(mia, grandma)
    assert "champion is Mia !" in page(grandma)
    game = ended(grandma, mum)
    assert "champions are Mia and Grandma !" in page(mum)
    void_result(game)
    assert "champion is Mia !" in page(mum)


def test_who_beat_whom_is_every_other_pages_score(mum, mia, grandma, dad):
    people, dice = [mia, mum, dad, grandma], random.Random(0)
    for days in range(40):
        players = dice.sample([*people, "bot", f.guest()], dice.randint(2, 5))
        ended(*players, at=timezone.now() - timedelta(days=days))
    games = dice.sample(list(Game.objects.order_by("pk")), 40)
    Result.objects.filter(game__in=games[:4]).update(cut_short=True)

    def check():
        totals, pairings, _ = scores_among(people, timezone.now())
        assert (totals, len(pairings)) == (scores_of(people), 6)
        assert all(score_between(one.pk, other.pk) == (a, b) for one, other, a, b in pairings)

    check()
    for game in games[4:10]:  # what is remembered of earlier weeks follows each correction
        void_result(game)
        check()
    ended(copy := f.child(mum, "Mia B", "pig"), dad, at=timezone.now() - timedelta(days=20))
    join_twins(mum, mia.pk, copy.pk)
    check()


def test_it_says_whose_turn_it_is_only_within_the_family(mum, mia, grandma, dad):
    own, private = f.playing(mia, grandma, first=1), f.playing(dad, grandma)
    outside = f.playing(grandma, f.account("Olga"))
    challenges.challenge(grandma, mum.pk)
    html = f.client_of(mum).get("/household/").text
    assert [game.code in html for game in (own, private, outside)] == [True, False, False]
    assert all(said in page(mum) for said in ("Are you in?", "Grandma ’s turn", "Dad ’s turn"))
    assert "Olga" not in html
    assert "Your turn" in page(grandma)


def test_someone_in_two_families_sees_each_apart(mum, mia):
    aunt, other = f.account("Aunt", avatar="cat"), f.account("Otto")
    f.child(other, "Zed")
    for parent in (mum, other):
        f.join_family(parent, aunt)
    first, second = page(aunt), page(aunt, f"?family={family_of(other.pk).pk}")
    assert ("Mia" in first, "Zed" in first, "Mia" in second, "Zed" in second) == (1, 0, 0, 1)
    assert "Add a child" not in first
    f.client_of(aunt).post("/household/", {"name": "Kit", "avatar": "pig"})
    assert "Kit" in page(aunt)
    assert "Kit" not in page(mum)


def test_one_tap_starts_a_cup_that_plays_itself_out(mum, mia, grandma, dad):
    phone, family = phone_of(grandma), family_of(mum.pk)
    taps = {phone.post("/household/cups/", {"family": family.pk}).url for _ in range(2)}
    cup = Cup.objects.get()
    assert taps == {cup.get_absolute_url()}
    assert phone.post(f"{cup.get_absolute_url()}end/").status_code == 403
    for _ in range(3):
        games = Game.objects.filter(status=Status.PLAYING)
        assert len(games) == 2
        assert not games.filter(seats__user=dad).filter(seats__device=mum).exists()
        for game in games:
            f.play(game)
        advance_cups(timezone.now())
    cup.refresh_from_db()
    assert cup.ended_at
    assert cup.get_absolute_url() in phone.get("/household/").text
    assert f.client_of(f.account()).get(game.get_absolute_url()).status_code == 404


def test_a_cup_can_be_for_some(mum, mia, grandma):
    client = f.client_of(mum)
    client.post("/household/cups/", {"chosen": "on", "players": [mia.pk]})
    assert not Cup.objects.exists()
    client.post("/household/cups/", {"chosen": "on", "players": [mia.pk, grandma.pk]})
    assert {each.user for each in Cup.objects.get().players.all()} == {mia, grandma}


def test_a_family_never_meets_the_word_club(mum, mia, grandma):
    parent, phone = f.client_of(mum), phone_of(grandma)
    cup = parent.post("/household/cups/").url
    table = f.play(Game.objects.get()).get_absolute_url()
    again = phone.post("/again/").url
    shared = ["/", "/household/", "/people/", "/accounts/settings/", "/alerts/", cup, table, again]
    own = [f"/household/{mia.pk}/", f"/household/grown-ups/{grandma.pk}/", "/household/invite/"]
    child = f.client_of(mia)
    for client, paths in ((parent, shared + own), (phone, shared), (child, ["/", "/me/", cup])):
        for path in paths:
            reply = client.get(path)
            assert (reply.status_code, "club" in words(reply).lower()) == (200, False), path


def test_the_queries_do_not_grow_with_the_family(mum, mia, grandma):
    def count():
        client.get("/household/")  # the scores are counted once, and then remembered
        with CaptureQueriesContext(connection) as queries:
            client.get("/household/")
        return len(queries)

    client = f.client_of(mum)
    before = count()
    for name in ("Opa", "Oma", "Uncle"):
        f.playing(person := f.relative(mum, name), mia)
        ended(person, grandma)
    assert count() == before
