"""A yes is to the terms that were shown, and a clock starts only when everyone is there."""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.accounts.models import User
from games.models import Ending, Game, Presence, Result, Status
from games.people.services import accounts
from games.tables.queries.table import load_table
from games.tables.services import challenges, hosting, quick_match, rematches, waiting_room
from games.tools.errors import Refused
from tests.support import factories as f
from tests.support.racing import race

pytestmark = pytest.mark.django_db

CHANGES = {
    "rated match": lambda game: hosting.configure(
        game.code, game.host, {"is_rated": True, "length": "match"}
    ),
    "edition": lambda game: hosting.configure(game.code, game.host, {"edition": "bicycle"}),
    "house rule": lambda game: hosting.configure(game.code, game.host, {"upcard": True}),
    "clock": lambda game: hosting.configure(game.code, game.host, {"turn_seconds": 15}),
    "computer": lambda game: waiting_room.add_bot(game.code, game.host, "sharp"),
    "head start": lambda game: waiting_room.adjust(
        game.code,
        game.host,
        game.seats.get(user=game.host).pk,
        head_start=1,
        starts=False,
        level="",
    ),
}


@pytest.fixture
def ann():
    return f.account("Ann")


@pytest.fixture
def bob():
    return f.account("Bob")


def played_and_gone(*people, **options):
    old = f.finished(*people, **options)
    old.seats.update(is_away=True)
    return old


def rematch(old, user):
    return Game.objects.get(code=rematches.rematch(old.code, user))


def terms_on(page):
    return {"terms": re.search(r'name="terms" value="(\w+)"', page.text)[1]}


def status(game):
    return f.fresh(game).status


@pytest.mark.parametrize("change", CHANGES)
def test_no_press_agrees_to_a_rematch_that_has_been_changed_since(ann, bob, change):
    old, phone = played_and_gone(ann, bob), f.client_of(bob)
    game = rematch(old, ann)
    shown = terms_on(phone.get("/"))
    CHANGES[change](game)
    for path, form in (
        (f"/t/{old.code}/rematch/", {}),
        ("/again/", {"game": old.code}),
        (f"/people/{ann.pk}/challenge/", {}),
        (f"/t/{game.code}/ready/", shown),
    )[: 4 if change != "computer" else 2]:
        assert phone.post(path, form).url == game.get_absolute_url()
        assert status(game) == Status.WAITING
    phone.post(f"/t/{game.code}/ready/", terms_on(phone.get(game.get_absolute_url())))
    assert status(game) == Status.PLAYING


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_takes_back_the_yes_of_someone_who_has_gone_home(ann, bob, change):
    cy = f.account()
    game = rematch(played_and_gone(ann, bob, cy), ann)
    waiting_room.be_ready(game.code, bob)
    CHANGES[change](game)
    waiting_room.be_ready(game.code, cy)
    assert load_table(game.code).setup.problems == {"unready": [1]}


@pytest.mark.parametrize("change", ["edition", "head start"])
def test_at_a_hosts_casual_table_only_someone_who_is_away_is_asked_again(ann, bob, change):
    game = f.waiting(ann, bob, f.guest())
    game.seats.filter(user=bob).update(is_away=True)
    CHANGES[change](game)
    assert load_table(game.code).setup.problems == {"unready": [1]}


def test_no_rating_is_staked_against_someone_who_came_later(ann, bob):
    old = f.finished(ann, bob, is_rated=True)
    game = rematch(old, ann)
    waiting_room.join(game.code, f.account())
    rematch(old, bob)
    assert load_table(game.code).setup.problems == {"unready": [0, 1]}


def test_the_speed_is_no_part_of_the_terms(ann, bob):
    old = played_and_gone(ann, bob)
    game = rematch(old, ann)
    hosting.configure(game.code, ann, {"speed": "fast"})
    assert rematch(old, bob).status == Status.PLAYING


def test_joining_from_a_page_that_said_casual_is_no_yes_to_a_rating(ann, bob):
    game, phone = f.waiting(ann), f.client_of(bob)
    shown = terms_on(phone.get(game.get_absolute_url()))
    hosting.configure(game.code, ann, {"is_rated": True})
    phone.post(f"/t/{game.code}/join/", shown)
    with pytest.raises(Refused, match="Waiting for Bob to be ready"):
        hosting.start(game.code, ann)


def test_a_quick_match_for_four_is_not_dealt_for_two(ann, bob):
    game = f.waiting(ann, is_public=True, is_rated=True, max_seats=4)
    assert quick_match.quick_match(bob, size=4) == game
    with pytest.raises(Refused, match="Bob asked for a game of 4"):
        hosting.start(game.code, ann)
    hosting.configure(game.code, ann, {"max_seats": 2})
    with pytest.raises(Refused, match="Waiting for Bob to be ready"):
        hosting.start(game.code, ann)
    waiting_room.be_ready(game.code, bob)
    assert f.start(game).status == Status.PLAYING


def test_a_refusal_deals_no_clock_to_those_who_have_gone_home(ann, bob):
    cy = f.account()
    game = rematch(played_and_gone(ann, bob, cy, turn_seconds=30), ann)
    waiting_room.be_ready(game.code, bob)
    Presence.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    challenges.decline(game.code, cy)
    assert (status(game), Result.objects.filter(game=game).count()) == (Status.WAITING, 0)
    for person in (ann, bob):
        waiting_room.be_ready(game.code, person)
    assert status(game) == Status.PLAYING


def test_no_host_starts_a_clock_on_someone_who_is_away(ann, bob):
    game = f.waiting(ann, bob, turn_seconds=30)
    game.seats.filter(user=bob).update(is_away=True)
    with pytest.raises(Refused, match="Waiting for Bob to come back"):
        hosting.start(game.code, ann)
    f.client_of(bob).get(f"/t/{game.code}/state/")
    assert f.start(game).status == Status.PLAYING


@pytest.mark.parametrize(("clock", "words"), [(0, "You need not wait"), (30, "Stay here")])
def test_the_page_says_truly_whether_to_stay(ann, bob, clock, words):
    game = rematch(played_and_gone(ann, bob, turn_seconds=clock), ann)
    page = f.client_of(ann).get(game.get_absolute_url()).text
    assert [each for each in ("You need not wait", "Stay here") if each in page] == [words]


@pytest.mark.parametrize("press", ["rematch/", "again"])
def test_a_challenge_and_a_rematch_are_one_table(ann, bob, press):
    old = f.finished(ann, bob)
    game = challenges.challenge(ann, bob.pk)
    for _ in range(2):
        path = "/again/" if press == "again" else f"/t/{old.code}/rematch/"
        assert f.client_of(bob).post(path).url == game.get_absolute_url()
    assert (status(game), Game.objects.count()) == (Status.PLAYING, 2)


def test_rematches_of_two_old_games_are_one_table(ann, bob):
    first, second = played_and_gone(ann, bob), played_and_gone(ann, bob)
    assert rematch(first, ann) == rematch(second, bob)


@pytest.mark.django_db(transaction=True)
def test_a_challenge_and_a_rematch_at_once_are_one_table(ann, bob):
    old = played_and_gone(ann, bob)
    race(lambda: challenges.challenge(ann, bob.pk), lambda: rematches.rematch(old.code, bob))
    assert Game.objects.count() == 2


def test_a_visitor_who_joins_twice_before_the_first_answer_is_one_guest(ann):
    game, token = f.waiting(ann, max_seats=2), "a" * 32
    for name in ("", "Sam"):
        browser = Client()  # the first answer's cookie never came
        browser.cookies["csrftoken"] = token
        browser.post(f"/t/{game.code}/join/", {"nickname": name, "form_key": "0.page"})
    assert User.objects.filter(is_guest=True).count() == 1
    assert [player.name for player in load_table(game.code).players] == ["Ann", "Sam"]
    assert "data-seated" in browser.get(game.get_absolute_url()).text


def test_nobody_is_left_at_a_challenge_whose_opponent_was_deleted(ann, bob):
    f.finished(ann, bob)
    game = challenges.challenge(ann, bob.pk)
    accounts.delete_account(bob)
    assert f.fresh(game).ending == Ending.CLOSED


def test_two_of_one_name_can_be_told_apart(ann):
    game = f.waiting(f.guest())
    waiting_room.rename(game.code, game.host, game.seats.get().pk, "ann")
    for person, name in ((ann, ""), (f.guest(), "Sam"), (f.guest(), "Sam")):
        waiting_room.join(game.code, person, name)
    names = ["ann (2)", "Ann", "Sam", "Sam (2)"]
    assert [player.name for player in load_table(game.code).translated().players] == names
    assert Client().get(f"/t/{f.play(f.start(game)).code}/record.json").json()["players"] == names


def test_start_game_looks_ready_only_when_it_is_and_a_child_who_has_asked_has_none(ann):
    def start_button(user, game):
        page = f.client_of(user).get(game.get_absolute_url()).text
        return re.findall(r'class="say button big wide (\w+)"\s+id="start"', page)

    assert start_button(ann, f.waiting(ann)) == ["held"]
    assert start_button(ann, f.waiting(ann, "easy")) == ["primary"]
    mia = f.child(ann)
    assert start_button(mia, challenges.challenge(mia, ann.pk)) == []


def test_a_quick_match_says_that_nobody_has_come_only_if_nobody_has(ann, bob):
    game = quick_match.quick_match(ann, size=3)
    Game.objects.update(offers_bots=True)
    assert "Nobody has come" in f.client_of(ann).get(game.get_absolute_url()).text
    quick_match.quick_match(bob, size=3)
    assert "still a free seat" in f.client_of(ann).get(game.get_absolute_url()).text
