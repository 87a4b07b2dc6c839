"""A grown-up's personal link is a key to them, and to nobody else."""

import logging
import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.accounts.models import User
from games.clubs.services import membership
from games.family.queries.members import family_of
from games.family.services import members
from games.models import Destination, Membership, Seat
from games.people.services import accounts, devices, moderation
from games.site.services import clear_away
from games.tools.errors import NotAllowed
from tests.family.support import is_in_family, leave, page_of, phone_of, place_in, scan, words
from tests.people.helpers import log_in, logged_in_id, sign_up
from tests.results.support import ended
from tests.security.world import stored_rows
from tests.support import factories as f
from trash_site.logs import SafeFormatter


def link_on(page):
    return re.search(r'id="personal-link"[^>]* value="http://testserver([^"]+)"', page.text)[1]


def test_a_visitor_adds_a_grown_up_whose_link_has_one_button(db, client):
    link = link_on(client.post("/household/", {"nickname": "  Grandma "}, follow=True))
    grandma, before, phone = User.objects.get(nickname="Grandma"), stored_rows(), Client()
    page = phone.get(link, follow=True)
    assert stored_rows() == before
    assert page.redirect_chain == [("/card/", 302)]  # so the link is in no history
    assert link.split("/")[2] not in page.text
    assert page.text.count("<button") == 1
    assert "Play as Grandma" in words(page)
    assert phone.post("/card/").url == "/"
    assert logged_in_id(phone) == grandma.pk
    assert "Play as" not in phone.get("/card/").text


@pytest.mark.parametrize("name", ["", "  ", "x" * 25, "MIA", "grandma", "Mum", "a\0b"])
def test_a_bad_or_taken_name_adds_nobody(mum, mia, grandma, name):
    client = f.client_of(mum)
    before = User.objects.count()
    page = client.post("/household/", {"nickname": name})
    assert (page.status_code, User.objects.count()) == (422, before)
    assert 'class="errorlist"' in page.text


def test_it_works_on_several_devices_which_the_parent_sees(mum, grandma):
    phone, tablet = phone_of(grandma), scan(f.link_of(grandma), Client())
    scan(f.link_of(grandma), phone)  # again, which adds none
    assert logged_in_id(phone) == logged_in_id(tablet) == grandma.pk
    page = f.client_of(mum).get(page_of(grandma))
    assert link_on(page) == f.link_of(grandma)
    assert words(page).count("iPhone , since") == words(page).count("has been logged in") == 1


def test_the_oldest_of_too_many_devices_gives_way(grandma):
    first, second, *_ = [phone_of(grandma) for _ in range(devices.MOST_DEVICES + 1)]
    assert (logged_in_id(first), logged_in_id(second)) == (None, grandma.pk)


@pytest.mark.parametrize("action", ["renew", "withdraw"])
def test_ending_a_link_ends_every_way_that_its_finder_has_made(mum, grandma, action):
    old, thief, aside = f.link_of(grandma), phone_of(grandma), phone_of(grandma)
    thief.post("/accounts/devices/")
    code = grandma.devices.get(used_at=None).token
    Destination.objects.create(user=grandma, service="mail", address="t@x.org", is_confirmed=True)
    log_in(aside, f.account("Thief").username)
    f.client_of(mum).post(page_of(grandma), {"action": action})

    assert logged_in_id(thief) is None
    assert Client().get(old, follow=True).status_code == 410
    assert Client().post(f"/device/{code}/").status_code == 410
    assert not Destination.objects.exists()
    aside.post("/accounts/logout/")
    assert logged_in_id(aside) is None
    if action == "withdraw":
        assert logged_in_id(scan(f.link_of(grandma))) is None
        f.client_of(mum).post(page_of(grandma), {"action": "renew"})
    assert f.link_of(grandma) != old
    phone_of(grandma)


def test_a_guest_who_joined_has_a_link_only_after_their_own_yes(mum):
    gus = f.join_family(mum, f.guest())
    parent, own = f.client_of(mum), f.client_of(gus)
    assert parent.post(page_of(gus), {"action": "renew"}).status_code == 403
    assert "/card/" not in parent.get(page_of(gus)).text
    own.post(place_in(mum), {"action": "allow"})
    phone = scan(link_on(parent.get(page_of(gus))))
    assert logged_in_id(phone) == gus.pk
    parent.post(page_of(gus), {"action": "withdraw"})
    assert (logged_in_id(phone), logged_in_id(own)) == (None, gus.pk)


@pytest.mark.parametrize("who", ["an account", "a parent", "a teacher", "linked already"])
def test_some_can_never_have_one(mum, who):
    person = f.account() if who == "an account" else f.guest()
    if who == "a parent":
        f.child(person)
    elif who == "a teacher":
        f.pupil(club := f.club())
        club.memberships.filter(user=f.member(club, person)).update(is_helper=True)
    elif who == "linked already":
        f.join_family(f.account(), person, allows_card=True)
    f.join_family(mum, person, allows_card=True)
    assert f.client_of(person).post(place_in(mum), {"action": "allow"}).status_code == 409
    assert not family_of(mum.pk).memberships.get(user=person).allows_card


@pytest.mark.parametrize("way", ["end", "leave", "sign up"])
def test_its_holder_can_be_rid_of_it(mum, grandma, way):
    link, own, other = f.link_of(grandma), phone_of(grandma), phone_of(grandma)
    if way == "sign up":
        sign_up(own, "Gran")
    elif way == "leave":
        leave(own, mum)
    else:
        own.post(place_in(mum), {"action": way})
    other.get("/")
    assert (logged_in_id(own), logged_in_id(other)) == (grandma.pk, None)
    assert logged_in_id(scan(link)) is None
    assert is_in_family(mum, grandma) == (way != "leave")
    assert f.client_of(mum).post(page_of(grandma), {"action": "renew"}).status_code in (403, 404)


def test_someone_who_is_removed_keeps_their_device_and_loses_the_children(mum, mia, grandma):
    link, phone, game = f.link_of(grandma), phone_of(grandma), f.waiting(mia, grandma)
    f.client_of(mum).post(page_of(grandma), {"action": "remove"})
    assert (logged_in_id(phone), logged_in_id(scan(link))) == (grandma.pk, None)
    assert not game.seats.filter(user=grandma).exists()
    assert phone.post(f"/people/{mia.pk}/challenge/").status_code == 403


def test_no_child_can_come_into_the_care_of_a_link(mum, mia, grandma):
    phone = phone_of(grandma)
    assert phone.post("/household/", {"name": "Kit", "avatar": "pig"}).status_code == 403
    assert phone.post("/who/", {"person": mia.pk}).status_code == 404
    assert phone.post(f"/household/{mia.pk}/delete/").status_code == 404
    f.pupil(club := f.club())
    club.memberships.filter(user=f.member(club, grandma)).update(is_helper=True)
    assert phone.get(f"/clubs/{club.pk}/cards/").status_code == 403
    membership.transfer_ownership(club.pk, club.memberships.earliest("pk").user, grandma.pk)
    with pytest.raises(NotAllowed):
        membership.close_club(club.pk, grandma)


def test_a_guest_on_the_new_phone_is_offered_and_not_lost(mum, grandma):
    speedy = f.guest()
    ended(speedy, "bot")
    game, phone = f.playing(speedy, "easy"), f.client_of(speedy)
    link = f.link_of(grandma)
    assert "Were you" in scan(link, phone).get("/").text
    assert game.seats.filter(user=speedy).exists()
    phone.post("/accounts/keep/", {"answer": "keep"})
    assert game.seats.filter(user=grandma).exists()
    assert grandma.results.count() == 1
    assert logged_in_id(scan(link)) == grandma.pk


def test_a_parent_who_tries_the_link_loses_nothing(db):
    guest, account = f.guest(), f.account()
    for parent in (guest, account):
        assert logged_in_id(scan(f.link_of(f.relative(parent)), f.client_of(parent))) == parent.pk
    link = f.link_of(f.relative(guest, "Gramps"))
    assert logged_in_id(scan(link, f.client_of(guest), leave="yes")) == guest.pk


def test_a_child_cannot_leave_the_gate_by_the_card_on_the_fridge(mum, mia, grandma):
    for child in (f.chosen(mia), mia, f.pupil(f.club())):
        tablet = f.client_of(child)
        assert tablet.post(f.link_of(grandma), {"leave": "yes"}).url.startswith("/grown-ups/")
        assert logged_in_id(tablet) != grandma.pk


@pytest.mark.parametrize("way", ["a login", "a logout", "a child's code"])
def test_lending_the_phone_takes_nothing_from_its_person(mum, mia, grandma, way):
    game, phone = f.playing(grandma, f.account()), phone_of(grandma)
    if way == "a login":
        log_in(phone, "Mum")
    elif way == "a logout":
        phone.post("/accounts/logout/")
    else:
        phone.post(f"/device/{devices.make_code(mia)}/")
    assert logged_in_id(phone) != grandma.pk
    assert Seat.objects.filter(game=game, user=grandma, resigned=False).exists()
    assert not Membership.objects.get(user=grandma).is_lost
    phone_of(grandma)


def test_it_outlasts_years_of_silence_but_not_its_family(mum, grandma):
    link, later = f.link_of(grandma), timezone.now() + timedelta(days=2000)
    clear_away(later)
    phone = scan(link)
    assert logged_in_id(phone) == grandma.pk
    accounts.delete_account(mum)
    assert (logged_in_id(phone), logged_in_id(scan(link))) == (grandma.pk, None)
    clear_away(later)
    assert not User.objects.exists()


def test_a_ban_stops_it_and_a_private_site_does_not(grandma, settings):
    settings.TRASH_INVITATION_ONLY = True
    phone_of(grandma)
    moderation.ban(grandma)
    assert logged_in_id(scan(f.link_of(grandma))) is None


def test_no_log_holds_a_link(mum, grandma):
    invitation = f"/household/join/{family_of(mum.pk).invitation}/"
    for path in (f.link_of(grandma), invitation, f"/device/{devices.make_code(grandma)}/"):
        record = logging.makeLogRecord({"msg": f"Gone: {path}"})
        assert path.split("/")[-2] not in SafeFormatter().format(record)


def test_a_link_lets_no_parent_bring_children_into_its_care(mum):
    own = members.open_family(gus := f.guest())
    f.join_family(mum, gus, allows_card=True)
    members.ask_to_join(own, f.child(f.account()).guardian, allows_card=False, as_parent=True)
    assert (
        phone_of(gus).post(f"/household/requests/{own.join_requests.get().pk}/").status_code == 403
    )
    assert not gus.own_children


def test_a_withdrawal_spares_the_phone_on_which_a_guest_began(mum):
    own = f.client_of(gus := f.join_family(mum, f.guest()))
    own.post(place_in(mum), {"action": "allow"})
    for withdraws_meanwhile in (False, True):
        log_in(own, "Mum")
        if withdraws_meanwhile:
            f.client_of(mum).post(page_of(gus), {"action": "renew"})
        own.post("/accounts/logout/")
        f.client_of(mum).post(page_of(gus), {"action": "renew"})
        assert logged_in_id(own) == gus.pk


def test_a_later_family_logs_out_no_device_of_an_earlier_ones_link(mum, grandma):
    phone, other = phone_of(grandma), f.account()
    f.client_of(mum).post(page_of(grandma), {"action": "remove"})
    f.join_family(other, grandma, allows_card=True)
    f.client_of(other).post(page_of(grandma), {"action": "withdraw"})
    assert logged_in_id(phone) == grandma.pk


@pytest.mark.parametrize("way_back", ["a device that may be gone", "mail"])
def test_one_tap_never_logs_a_guest_out_of_their_family(db, settings, way_back):
    settings.TRASH_MAIL_CONFIGURED = True
    link, tablet = f.link_of(f.relative(parent := f.guest())), f.client_of(parent)
    if way_back == "mail":
        Destination.objects.create(
            user=parent, service="mail", address="p@x.org", is_confirmed=True
        )
    else:
        Client().post(f"/device/{devices.make_code(parent)}/")
    assert logged_in_id(scan(link, tablet)) == parent.pk
