"""Who sees the name that a guest typed."""

import pytest

from games.accounts.models import User
from games.clubs.services import membership
from games.models import Game
from games.people.queries.acquaintance import known_to
from games.people.services import guests
from games.tables.services import challenges, hosting, quick_match, waiting_room
from tests.support import factories as f

OFFER = "What shall we call you?"


@pytest.fixture
def grandma(db):
    guest = f.guest()
    guests.take_name(guest, " Grandma  <b>")
    return guest


NAME = "Grandma &lt;b&gt;"


def test_private_tables_lists_and_histories_show_it(grandma):
    ann = f.account("Ann")
    game = f.playing(ann, grandma)
    client = f.client_of(ann)
    assert NAME in client.get("/lobby/").text
    f.play(game)
    for page in (game.get_absolute_url(), "/", "/u/Ann/", "/people/"):
        assert NAME in client.get(page).text, page


def test_strangers_never_see_it_even_if_the_table_goes_private(grandma):
    stan = f.account("Stan")
    public, turned = (f.waiting(stan, grandma, is_public=True) for _ in range(2))
    hosting.configure(turned.code, stan, {"is_public": False})
    client = f.client_of(stan)
    pages = ["/", "/lobby/", "/u/Stan/", "/people/", f"/t/{turned.code}/", f"/t/{public.code}/"]
    assert not [page for page in pages if "Grandma" in client.get(page).text]
    for game in (public, turned):
        f.play(f.start(game))
        pages += [f"/t/{game.code}/{tail}" for tail in ("record.json", "replay/", "fair/")]
    pages.append(client.post(f"/t/{turned.code}/rematch/").url)
    assert not [page for page in pages if "Grandma" in client.get(page).text]
    assert not known_to(stan, [grandma.pk])


def test_a_link_that_the_lobby_has_shown_never_shows_it(grandma, client):
    game = quick_match.quick_match(grandma)
    Game.objects.update(offers_bots=True)
    quick_match.fill_with_bots(game.code, grandma)
    assert not f.fresh(game).is_public
    assert "Grandma" not in client.get(game.get_absolute_url()).text


def test_a_challenge_that_goes_public_introduces_nobody(grandma):
    ann, stan = f.account(), f.account()
    f.finished(ann, grandma)
    game = challenges.challenge(ann, grandma.pk)
    hosting.configure(game.code, ann, {"is_public": True, "max_seats": 3})
    waiting_room.join(game.code, stan)
    assert "Grandma" not in f.client_of(stan).get("/people/").text


def test_a_club_sees_it_in_the_history_of_a_public_game(grandma):
    ann, stan = f.account("Ann"), f.account()
    membership.join_club(membership.create_club(ann, "Family"), grandma)
    f.finished(ann, grandma, is_public=True)
    assert NAME in f.client_of(ann).get("/u/Ann/").text
    assert "Grandma" not in f.client_of(stan).get("/u/Ann/").text


def test_a_name_typed_on_joining_lasts(db, client):
    ann = f.account("Ann")
    game = f.waiting(ann)
    page, hosts = game.get_absolute_url(), f.client_of(ann)
    client.post(f"{page}join/", {"nickname": "Zelda"})
    hosts.post(f"{page}extras/", {"nickname": "Quentin"})
    f.play(f.start(game))
    for name in ("Zelda", "Quentin"):
        assert name in hosts.get(page).text
        assert name in hosts.get("/u/Ann/").text


@pytest.mark.parametrize("answer", [{"nickname": "Sam"}, {"not_now": "1", "nickname": "Sam"}])
def test_the_name_is_offered_once_and_not_before_a_first_game(db, client, answer):
    assert OFFER not in client.get("/").text
    assert OFFER not in client.post("/play/", follow=True).text
    assert OFFER in client.get("/").text
    client.post("/accounts/settings/nickname/", answer)
    assert OFFER not in client.get("/").text
    assert OFFER not in client.post("/friends/", follow=True).text
    assert User.objects.get().nickname == ("" if "not_now" in answer else "Sam")


def test_joining_with_the_name_left_empty_is_an_answer(db, client):
    page = f.waiting(f.account()).get_absolute_url()
    joined = client.post(f"{page}join/", {"nickname": ""}, follow=True)
    assert "You’re in!" in joined.text
    assert OFFER not in joined.text


def test_a_bad_name_is_refused_and_the_offer_stands(db, client):
    client.post("/play/")
    page = client.post("/accounts/settings/nickname/", {"nickname": "x" * 25}, follow=True).text
    assert "at most 24 characters" in page
    assert OFFER in page


def test_a_childs_name_is_the_guardians_to_change(db):
    mia = f.child(f.account())
    game = f.waiting(mia.guardian)
    waiting_room.join(game.code, mia, "Rude")
    f.client_of(mia).post(f"/t/{game.code}/seats/{mia.seats.get().pk}/name/", {"nickname": "Rude"})
    assert mia.seats.get().name_at_table(game) == "Mia"
