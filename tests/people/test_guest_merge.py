"""A guest logs in, and is offered what they had."""

import pytest
from django.test import Client

from games.accounts.models import User
from games.clubs.queries import members_of
from games.clubs.services import membership
from games.models import Block, Destination, KeepOffer, Membership, Report, Result, Seat, Status
from games.models.alerts import MAIL
from games.people.queries.acquaintance import kept_apart_from, seat_names
from games.people.queries.sessions import login_by_cookie
from games.people.services import accounts, children, guest_merge, guests, moderation
from games.tables.services import rematches
from tests.people.helpers import NEW_PASSWORD, log_in, logged_in_id, pass_gate, sign_up
from tests.results.support import assert_equals_a_rebuild, ended, standing
from tests.support import factories as f
from tests.support.forms import form_on
from tests.support.racing import race

pytestmark = pytest.mark.django_db

PANEL, KEEP = 'class="keep-offer"', 'value="keep"'


@pytest.fixture
def ada():
    return f.account("Ada", is_staff=True)


@pytest.fixture
def me():
    guest = f.guest()
    guests.take_name(guest, "Grandma")
    return guest


def logged_in(guest):
    client = f.client_of(guest)
    log_in(client, "Ada")
    return client


def answer(client, word, **more):
    return client.post("/accounts/keep/", {"answer": word, **more}, follow=True)


def club_with(*members):
    club = membership.create_club(f.account(), "Kitchen")
    for member in members:
        club.memberships.create(user=member)
    return club


def exists(user):
    return User.objects.filter(pk=user.pk).exists()


def shared_screen(guardian, child, rival):
    game = f.playing(guardian, child, rival)
    game.seats.filter(user__in=[guardian, child]).update(device=guardian)
    return game


@pytest.mark.parametrize("door", ["site", "admin", "reset"])
def test_every_login_brings_open_games_and_offers_the_rest(me, ada, door):
    mia = f.child(me)
    ended(me, "bot")
    club_with(me)
    game, client = shared_screen(me, mia, f.account()), f.client_of(me)
    address, password = {
        "site": ("/accounts/login/", f.PASSWORD),
        "admin": ("/admin/login/", f.PASSWORD),
        "reset": (moderation.reset_link_path(ada), NEW_PASSWORD),
    }[door]
    reply = client.post(address, {"username": "Ada", "password": password, "next": "/rules/"})
    assert (reply.status_code, reply.url) == (302, "/rules/")
    assert list(game.seats.values_list("user", "device"))[:2] == [
        (ada.pk, ada.pk),
        (mia.pk, ada.pk),
    ]
    assert not Result.objects.filter(user=ada)
    for path in ("/rules/", "/admin/", game.get_absolute_url()):
        page = client.get(path).text
        assert all(words in page for words in (KEEP, "Grandma", "1 win, 1 child and 1 club"))
    assert PANEL not in f.client_of(User.objects.get(pk=ada.pk)).get("/").text


def test_admins_login_page_names_a_guest_as_they_know_themselves(me, ada):
    game, client = f.playing(me, "easy"), f.client_of(me)
    wrong = client.post("/admin/login/", {"username": "Ada", "password": "wrong guess"})
    for page in (client.get("/admin/login/").text, wrong.text):
        assert "Grandma" in page
        assert "guest:" not in page
    assert game.seats.get(index=0).user == me


def test_a_childs_seat_comes_along_when_the_guest_has_none_there(me, ada):
    mia = f.child(me)
    game = f.playing(mia, f.account())
    game.seats.filter(user=mia).update(device=me)
    move = {"move": "draw", "version": "0"}
    logged_in(me).post(f"/t/{game.code}/move/", move)
    assert f.fresh(game).version == 1


def test_nothing_is_offered_when_there_is_nothing_to_keep(me, ada):
    f.playing(me, "easy")
    assert PANEL not in logged_in(me).get("/").text


def test_keep_brings_everything_and_removes_the_guest(me, ada):
    mia, pest, bully = f.child(me), f.account(), f.account()
    game, club = f.finished(me, pest), club_with(me, mia)
    Block.objects.bulk_create(
        Block(user=user, blocked=blocked)
        for user, blocked in ((me, pest), (ada, pest), (me, bully), (bully, me), (me, ada))
    )
    for reported, reporter in ((pest, me), (pest, ada), (bully, me), (ada, me)):
        moderation.report_name(reported, "rude", reporter, "home")
    User.objects.filter(pk=me.pk).update(preferences='{"sound": true}', last_options="{}")
    User.objects.filter(pk=ada.pk).update(preferences='{"sound": false}')
    childs_device = f.client_of(mia)

    reply = answer(logged_in(me), "keep", next="/rules/")

    assert reply.redirect_chain == [("/rules/", 302)]
    assert "Kept!" in reply.text
    assert PANEL not in reply.text
    assert not exists(me)
    ada.refresh_from_db()
    assert game.seats.get(index=0).user == f.fresh(game).host == ada
    assert f.fresh(game).revision > game.revision
    assert standing(ada).wins == 1
    assert list(ada.children.all()) == [mia]
    assert members_of(club)[1:] == [ada, mia]
    assert set(Block.objects.values_list("user", "blocked")) == {
        *((ada.pk, pest.pk), (ada.pk, bully.pk), (bully.pk, ada.pk))
    }
    assert set(Report.objects.values_list("reported", "reporter")) == {
        *((pest.pk, ada.pk), (bully.pk, ada.pk), (ada.pk, None))
    }
    assert (ada.preferences, ada.last_options) == ('{"sound": false}', "{}")
    assert childs_device.get("/").wsgi_request.user == mia
    assert_equals_a_rebuild()


def test_every_key_to_a_user_is_moved_or_dropped():
    keys = [
        f"{relation.related_model._meta.label}.{relation.field.name}"
        for relation in User._meta.get_fields(include_hidden=True)
        if relation.auto_created and not relation.concrete
    ]
    assert sorted(keys) == sorted(guest_merge.MOVED + guest_merge.DROPPED)


@pytest.mark.parametrize("guest_first", [True, False])
def test_in_a_club_that_has_both_the_older_membership_stays(me, ada, guest_first):
    between = f.account()
    club = club_with(*((me, between, ada) if guest_first else (ada, between, me)))
    answer(logged_in(me), "keep")
    assert members_of(club)[1:] == [ada, between]


def test_a_name_from_the_first_release_stays_at_its_table(me, ada):
    bob = f.account()
    game = f.finished(bob, me)
    game.seats.filter(user=me).update(nickname="Nana", nickname_travels=False)
    answer(logged_in(me), "keep")
    assert "Nana" in f.client_of(bob).get(game.get_absolute_url()).text
    assert set(seat_names(bob, [game]).values()) == {bob.username, "Ada"}


def test_too_many_children_or_clubs_change_nothing_until_there_is_room(me, ada):
    f.child(me), club_with(me), ended(me, "bot")
    own = [f.child(ada, f"No {n}", "cat") for n in range(children.MOST_CHILDREN)]
    clubs = [club_with(ada) for _ in range(membership.MOST_CLUBS_EACH)]
    client = logged_in(me)
    refused = answer(client, "keep")
    assert (refused.status_code, "1 child too many" in refused.text) == (409, True)
    accounts.delete_account(own[0])
    assert "Leave 1 club first" in answer(client, "keep").text
    assert me.children.count() == me.results.count() == 1
    membership.leave_club(clubs[0].pk, ada)
    assert "Kept!" in answer(client, "keep").text


@pytest.mark.parametrize("game_is", ["finished", "running"])
def test_two_who_played_each_other_are_never_merged(me, ada, game_is):
    ended(me, "bot")
    game = (f.finished if game_is == "finished" else f.playing)(ada, me)
    client = logged_in(me)
    if game_is == "running":
        extra = game.seats.get(index=1)
        assert (extra.user, extra.is_extra, extra.shown_name(game)) == (ada, True, "Grandma")
    page = client.get("/").text
    assert "have played each other" in page
    assert KEEP not in page
    assert answer(client, "keep").status_code == 409
    assert standing(me, "bots").wins == 1
    assert PANEL not in answer(client, "no").text


def test_rivals_may_still_share_their_children(me, ada):
    mia, pest = f.child(me), f.account()
    f.finished(me, ada)
    club = club_with(me, mia)
    Block.objects.create(user=me, blocked=pest)
    client = logged_in(me)
    assert "Add to my family" in client.get("/accounts/keep/").text
    answer(client, "children")
    assert list(ada.children.all()) == [mia]
    assert members_of(club)[1:] == [me]  # her new guardian is no member
    assert ada.blocks.get().blocked == pest
    assert (standing(me).wins, standing(ada).wins) == (1, 0)


def test_children_who_come_alone_bring_the_blocks_against_them(me, ada):
    mia, stan = f.child(me), f.account()
    f.finished(me, ada)
    Block.objects.create(user=stan, blocked=me)
    answer(logged_in(me), "children")
    assert kept_apart_from(stan) == {me.pk, mia.pk, ada.pk}  # a block covers her new household


def test_log_out_asks_once_about_a_guest_who_has_children(me, ada):
    f.child(me)
    client = logged_in(me)
    for page, leads_to, person in (("/", "/accounts/keep/", ada), ("/accounts/keep/", "/", me)):
        reply = client.post("/accounts/logout/", form_on(client, page, "/accounts/logout/"))
        assert (reply.url, logged_in_id(client)) == (leads_to, person.pk)


def test_sharing_only_a_waiting_room_is_not_playing_each_other(me, ada):
    ended(me, "bot")
    closed, _open = f.waiting(ada, me), f.waiting(ada, me)
    f.client_of(ada).post(f"/t/{closed.code}/close/")
    assert "Kept!" in answer(logged_in(me), "keep").text
    assert Seat.objects.filter(user=ada, is_extra=True).count() == 2


@pytest.mark.parametrize("word", ["keep", "no"])
def test_a_rematch_since_the_login_is_left_with_no_dead_seat(me, ada, word):
    bob = f.account()
    game, client = f.finished(me, bob), logged_in(me)
    game.seats.filter(user=me).update(is_away=True)
    seats = Seat.objects.filter(game__code=rematches.rematch(game.code, bob))
    answer(client, word)
    if word == "no":
        client.post("/accounts/logout/")
    assert {seat.user_id for seat in seats} == {logged_in_id(client), bob.pk}


@pytest.mark.parametrize("way", ["logout", "admin", "another login", "new password", "deletion"])
@pytest.mark.parametrize("is_answered", [False, True])
def test_a_guest_who_is_not_kept_gets_the_browser_back_with_everything(me, ada, way, is_answered):
    mia, _ = f.child(me), f.account("Bob")
    club, childs_device, game = club_with(me, mia), f.client_of(mia), f.playing(mia, "easy")
    client = logged_in(me)
    if is_answered:
        assert PANEL not in answer(client, "no").text
    if way == "another login":
        log_in(client, "Bob")
        assert KEEP in client.get("/").text
    if way == "new password":
        accounts.change_password(ada, NEW_PASSWORD)
        assert login_by_cookie(client.session.session_key) is None
    elif way == "deletion":
        accounts.delete_account(ada)
    else:
        client.post("/admin/logout/" if way == "admin" else "/accounts/logout/")
    assert client.get("/household/").context["user"] == me
    assert members_of(club)[1:] == [me, mia]
    assert not me.memberships.get().is_lost
    assert f.fresh(game).status == Status.PLAYING
    assert childs_device.get("/").wsgi_request.user == mia
    assert not KeepOffer.objects.exists()


def test_a_guest_gets_a_childs_tablet_back_only_through_the_gate(me, ada):
    club_with(me)
    client = logged_in(me)
    client.post("/who/", {"person": f.child(ada).pk})
    accounts.change_password(ada, NEW_PASSWORD)
    assert client.get("/household/").url.startswith("/grown-ups/")
    pass_gate(client)
    assert client.get("/").context["user"] == me


def test_a_banned_account_does_not_play_on_as_the_guest(me, ada):
    club_with(me)
    client = f.client_of(me)
    log_in(client, (bob := f.account()).username)
    moderation.ban(bob)
    client.post("/accounts/logout/")
    assert logged_in_id(client) is None


@pytest.mark.parametrize("thing", ["address", "block"])
def test_a_guest_who_has_finished_no_game_is_offered_what_they_hold(me, ada, thing):
    f.playing(me, f.account())
    if thing == "address":
        held = Destination.objects.create(user=me, service=MAIL, address="g@example.org")
        Destination.objects.update(is_confirmed=True)
    else:
        held = Block.objects.create(user=me, blocked=f.account())
    client = logged_in(me)
    assert KEEP in client.get("/").text
    answer(client, "keep")
    held.refresh_from_db()
    assert held.user == ada


def test_logging_in_again_leaves_the_offer_open(me, ada):
    club_with(me)
    client = logged_in(me)
    log_in(client, "Ada")
    assert KEEP in client.get("/").text


@pytest.mark.parametrize("word", ["keep", "no"])
@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda guest: accounts.sign_up("Gran", f.PASSWORD, guest=guest),
        accounts.delete_account,
        moderation.ban,
    ],
    ids=["signed up", "deleted", "banned"],
)
def test_the_offer_ends_with_the_guest(me, ada, meanwhile, word):
    ended(me, "bot"), club_with(me)
    client = logged_in(me)
    meanwhile(me)
    memberships = Membership.objects.count()
    reply = answer(client, word)
    assert "that guest has gone" in reply.text
    assert PANEL not in reply.text
    assert not ada.results.exists()
    assert Membership.objects.count() == memberships


def test_a_banned_guest_brings_nothing(me, ada):
    ended(me, "bot")
    client = f.client_of(me)
    moderation.ban(me)
    log_in(client, "Ada")
    assert logged_in_id(client) == ada.pk
    assert not KeepOffer.objects.exists()


def test_a_second_tab_cannot_undo_the_first_answer(me, ada):
    club, client = club_with(me), logged_in(me)
    answer(client, "keep")
    for word in ("keep", "no"):
        assert "answered already" in answer(client, word).text
    assert members_of(club)[1:] == [ada]


@pytest.mark.django_db(transaction=True)
def test_answers_at_the_same_instant_act_once(me, ada):
    ended(me, "bot")
    guest_merge.bring_along(me, ada)
    outcomes = race(*[lambda: guest_merge.keep(ada, me.pk)] * 3)
    assert sum(isinstance(outcome, guest_merge.NothingOnOffer) for outcome in outcomes) == 2
    assert standing(ada, "bots").wins == 1


@pytest.mark.parametrize("door", ["/accounts/login/", "/admin/login/"])
def test_a_child_is_never_taken_for_a_guest(me, ada, door):
    mia = f.child(me)
    ended(mia, "bot")
    game = f.playing(mia, "easy")
    for child in (mia, f.chosen(mia)):
        reply = f.client_of(child).post(door, {"username": "Ada", "password": f.PASSWORD})
        assert reply.status_code == 403
    assert not guest_merge.bring_along(mia, ada)
    assert game.seats.get(index=0).user == mia


def test_a_chosen_child_neither_sees_nor_answers_the_offer(me, ada):
    ended(me, "bot")
    client = logged_in(me)
    client.post("/who/", {"person": f.child(ada).pk})
    assert PANEL not in client.get("/").text
    assert answer(client, "keep").status_code == 403


def test_a_guest_who_signs_up_keeps_their_children_and_is_offered_nothing(me):
    mia, client = f.child(me), f.client_of(me)
    sign_up(client)
    assert PANEL not in client.get("/").text
    client.post("/who/", {"person": mia.pk})
    assert client.get("/").wsgi_request.user == mia


def test_a_visitor_has_nothing_to_answer():
    assert Client().get("/accounts/keep/").url == "/"
