"""Two parents look after the same children."""

import pytest
from django.test import Client

from games.accounts.models import User
from games.alerts.queries import destinations_for
from games.alerts.services.destinations import direct_childrens_alerts
from games.clubs.services import membership, presence
from games.family.queries.members import family_of
from games.models import Block, Cup, Destination, JoinRequest, Round
from games.people.queries.acquaintance import kept_apart_from
from games.people.queries.sessions import is_current
from games.people.services import accounts, household, moderation
from games.rounds.services import family_cups, leading
from games.tables.services import consent, waiting_room
from games.tables.services.moves import submit_move
from games.tools.errors import Refused
from tests.family.support import is_in_family, leave, page_of, phone_of, scan, words
from tests.people.helpers import log_in, logged_in_id
from tests.support import factories as f
from tests.support.forms import without_tokens


def fresh(user):
    return User.objects.get(pk=user.pk)


def walk_out(parent):
    leave(f.client_of(parent), parent.co_parent_of or parent)


def invitation_of(parent):
    f.client_of(parent).post("/household/invite/")
    return f"/household/join/{family_of(parent.pk).invitation}/"


def answer(parent, **fields):
    return f.client_of(parent).post(f"/household/requests/{JoinRequest.objects.get().pk}/", fields)


def test_joining_takes_a_yes_from_each_side(mum, mia):
    link, phone = invitation_of(mum), Client()
    assert "Mia" not in without_tokens(phone.get(link).text)
    phone.post(link, {"nickname": "Uncle Al", "allows_card": "on"})
    al = User.objects.get(nickname="Uncle Al")
    assert "Mia" not in without_tokens(phone.get("/household/").text)
    assert "Uncle Al asks to join your family" in words(f.client_of(mum).get("/"))
    answer(mum)
    assert "Mia" in phone.get(link, follow=True).text
    phone_of(al)


def test_a_no_and_a_renewed_invitation_let_nobody_in(mum, mia):
    link, stan = invitation_of(mum), f.account()
    f.client_of(stan).post(link)
    answer(mum, no="")
    assert "The family said no" in f.client_of(stan).get("/").text
    assert answer(mum).status_code == 409
    f.client_of(mum).post("/household/invite/", {"renew": ""})
    assert f.client_of(stan).post(link).status_code == 404
    assert not is_in_family(mum, stan)


def test_a_second_parent_takes_an_account_and_the_first_ones_password(mum, mia):
    link, dad = invitation_of(mum), f.account("Dad")
    assert f.client_of(f.guest()).post(link, {"as_parent": "on"}).status_code == 403
    f.client_of(dad).post(link)
    shown = JoinRequest.objects.get().pk
    f.client_of(dad).post(link, {"as_parent": "on"})
    assert f.client_of(mum).post(f"/household/requests/{shown}/").status_code == 409
    answer(mum, current_password="a wrong one")
    assert not fresh(dad).own_children
    answer(mum, current_password=f.PASSWORD)
    assert list(fresh(dad).own_children) == [mia]


def test_nobody_is_a_parent_in_two_families(mum, dad):
    for parent in (mum, dad):
        with pytest.raises(Refused, match="two families"):
            f.second_parent(f.account(), parent)


def test_a_child_plays_on_either_parents_device_and_neither_is_the_other(mum, mia, dad):
    phone = f.client_of(dad)
    assert phone.post("/who/", {"person": mum.pk}).status_code == 404
    phone.post("/household/", {"name": "Leo", "avatar": "lion"})
    assert [child.nickname for child in mum.own_children] == ["Mia", "Leo"]
    child = f.chosen(mia, dad)
    game, login = f.playing(child, "easy"), f.login(child)
    for _ in range(2):  # the second is stored the quick way
        submit_move(game.code, login, f.best_move(f.view_of(game)), f.fresh(game).version)
    assert (login.device_id, f.fresh(game).version) == (dad.pk, 2)


def test_either_parents_yes_block_and_alerts_cover_the_children(mum, mia, dad):
    stan = f.account()
    game = f.waiting(stan)
    consent.ask_grown_up(game.code, mia)
    assert f"/t/{game.code}/approve/" in f.client_of(dad).get("/").text
    consent.answer_child(game.code, dad, is_yes=True)
    waiting_room.join(game.code, mia)
    household.block(dad, stan.pk)
    assert kept_apart_from(mia) == kept_apart_from(mum) == {stan.pk}
    assert not game.seats.filter(user=mia).exists()
    household.unblock(mum, stan.pk)
    assert not Block.objects.exists()

    direct_childrens_alerts(dad, {mia.pk: "guardian"})
    for parent in (mum, dad):
        Destination.objects.create(user=parent, service="x", address=parent.pk, is_confirmed=True)
    assert {each.user for each in destinations_for(mia)} == {mum, dad}


@pytest.mark.parametrize("going", ["the first", "the second"])
@pytest.mark.parametrize("way", ["leaves", "is deleted", "is banned"])
def test_the_children_stay_with_the_other(mum, mia, grandma, dad, going, way):
    gone, stays = (mum, dad) if going == "the first" else (dad, mum)
    link, own_device, pest = f.link_of(grandma), f.login(mia), f.account()
    Block.objects.create(user=gone, blocked=pest)
    handed = f.login(f.chosen(mia, gone))
    if way == "leaves":
        leave(f.client_of(gone), mum)
        assert f.client_of(gone).get(f"/household/{mia.pk}/").status_code == 404
    else:
        (accounts.delete_account if way == "is deleted" else moderation.ban)(gone)
    assert fresh(mia).guardian == stays
    assert f.client_of(stays).get(f"/household/{mia.pk}/").status_code == 200
    assert "/card/" in f.client_of(stays).get(page_of(grandma)).text
    assert (is_current(own_device), is_current(handed)) == (True, False)
    assert logged_in_id(scan(link)) == grandma.pk
    assert pest.pk in kept_apart_from(fresh(mia))
    if way == "is banned":
        moderation.unban(fresh(gone))
        assert list(fresh(gone).own_children) == [mia]


def test_an_only_parent_cannot_leave_and_the_second_cannot_remove_the_first(mum, mia, dad):
    assert f.client_of(dad).post(page_of(mum), {"action": "remove"}).status_code == 403
    f.client_of(mum).post(page_of(dad), {"action": "remove"})
    assert not fresh(dad).own_children
    assert leave(f.client_of(mum), mum).status_code == 409


def test_a_parent_who_goes_moves_no_childs_seat_and_takes_them_out_of_their_club(mum, mia, dad):
    club = f.club(dad)
    membership.bring_child(club.pk, dad, mia.pk)
    membership.leave_club(club.pk, f.member(club))
    assert club.memberships.filter(user=mia).exists()
    game = f.waiting(dad, "easy")
    waiting_room.seat_relative(game.code, dad, mia.pk)
    f.start(game)
    leave(f.client_of(dad), mum)
    assert not game.seats.get(user=mia).is_moved_by(fresh(dad))
    assert not club.memberships.filter(user=mia).exists()


def test_two_families_become_one_with_their_cards_and_cups(mum, mia, grandma):
    dad = f.account("Dad")
    copy, opa = f.child(dad, "mia", "pig"), f.relative(dad, "Opa")
    links = {one.pk: f.link_of(one) for one in (grandma, opa)}
    playing = family_cups.start(mum, None)
    family_cups.end(family_cups.start(dad, None), dad)
    f.second_parent(mum, dad)
    assert all(logged_in_id(scan(link)) == pk for pk, link in links.items())
    assert set(Cup.objects.values_list("club", flat=True)) == {family_of(mum.pk).pk}
    assert Round.objects.latest("number").cup == playing
    assert f"keep={mia.pk}&amp;other={copy.pk}" in f.client_of(dad).get("/household/").text


def test_a_second_parent_who_keeps_a_guest_brings_the_children_home(mum, mia, dad):
    kit = f.child(guest := f.guest(), "Kit", "pig")
    link, tablet = f.link_of(opa := f.relative(guest, "Opa")), f.client_of(guest)
    log_in(tablet, "Dad")
    tablet.post("/accounts/keep/", {"answer": "keep"})
    assert list(mum.own_children) == [mia, kit]
    assert is_in_family(mum, kit)
    assert is_in_family(mum, opa)
    assert logged_in_id(scan(link)) == opa.pk


def test_a_guest_who_turns_out_to_be_the_second_parent_becomes_the_only_one(db):
    mia = f.child(guest := f.guest())
    dad, tablet = f.second_parent(guest, f.account("Dad", avatar="bear")), f.client_of(guest)
    log_in(tablet, "Dad")
    tablet.post("/accounts/keep/", {"answer": "keep"})
    assert (fresh(mia).guardian, fresh(dad).co_parent_of) == (dad, None)
    assert family_of(dad.pk).memberships.count() == 2


@pytest.mark.parametrize("trusted", [{}, {"keeps_keys": "on"}])
def test_removing_a_parent_ends_the_keys_that_they_could_have_copied(
    mum, mia, grandma, dad, trusted
):
    link, as_mia = f.link_of(grandma), f.login(mia)
    f.client_of(mum).post(page_of(dad), {"action": "remove", **trusted})
    assert (logged_in_id(scan(link)) == grandma.pk) == is_current(as_mia) == bool(trusted)
    phone_of(grandma)
    assert "Renew them all" not in f.client_of(mum).get("/").text


@pytest.mark.parametrize("action", ["renew", "keep"])
@pytest.mark.parametrize("goes", [walk_out, accounts.delete_account, moderation.ban])
@pytest.mark.parametrize("is_first", [True, False])
def test_when_a_parent_goes_the_other_is_asked_once_about_the_keys(
    mum, mia, grandma, dad, is_first, goes, action
):
    gone, other = (mum, dad) if is_first else (dad, mum)
    link, as_mia = f.link_of(grandma), f.login(mia)
    goes(fresh(gone))
    client = f.client_of(fresh(other))
    assert "Renew them all" in client.get("/").text
    client.post("/household/keys/", {"action": action})
    assert "Renew them all" not in client.get("/").text
    assert (logged_in_id(scan(link)) == grandma.pk) == is_current(as_mia) == (action == "keep")
    link = f.link_of(grandma)
    client.post("/household/keys/", {"action": "renew"})  # from a stale tab
    assert logged_in_id(scan(link)) == grandma.pk


def test_renewing_the_keys_leads_on_to_the_pin(mum, mia, dad):
    f.client_of(mum).post("/household/pin/", {"new_pin": "2468"})
    walk_out(dad)
    assert f.client_of(mum).post("/household/keys/", {"action": "renew"}).url == "/household/pin/"


def test_a_lifted_ban_takes_the_question_away(mum, mia, dad):
    moderation.ban(dad)
    moderation.unban(fresh(dad))
    assert "Renew them all" not in f.client_of(mum).get("/").text


def test_a_banned_second_parent_can_be_removed_and_inherits_nobody(mum, mia, dad):
    moderation.ban(dad)
    client = f.client_of(mum)
    assert "Your children are deleted too" in client.get("/accounts/delete/").text
    assert page_of(dad) in client.get("/household/").text
    client.post(page_of(dad), {"action": "remove"})
    moderation.unban(fresh(dad))
    assert not fresh(dad).own_children


def test_of_two_banned_parents_the_first_to_be_let_back_has_the_children(mum, mia, dad):
    for parent in (dad, mum):
        moderation.ban(parent)
    moderation.unban(fresh(dad))
    assert fresh(mia).guardian == dad


def test_there_is_no_third_parent_by_asking_or_by_keeping_a_guest(mum, mia, dad):
    with pytest.raises(Refused, match="two parents already"):
        f.second_parent(mum)
    stranger, tablet = f.second_parent(guest := f.guest()), f.client_of(guest)
    log_in(tablet, "Dad")
    assert tablet.post("/accounts/keep/", {"answer": "keep"}).status_code == 409
    assert not fresh(stranger).own_children


def test_a_child_plays_a_round_at_the_second_parents_screen(mum, mia, dad):
    club = f.club(dad)
    membership.bring_child(club.pk, dad, mia.pk)
    leading.take_part(club.pk, dad, True, mia.pk)
    club.memberships.update(here_until=None)
    presence.renew({club.pk: [f.login(dad)]})
    table = leading.start_round(club.pk, dad).tables.get()
    assert set(table.seats.values_list("user", "device")) == {(dad.pk, dad.pk), (mia.pk, dad.pk)}


def test_those_who_wait_to_join_the_second_parents_family_go_on_waiting(mum):
    dad = f.account()
    f.client_of(aunt := f.account()).post(invitation_of(dad))
    f.second_parent(mum, dad)
    answer(mum)
    assert is_in_family(mum, aunt)
