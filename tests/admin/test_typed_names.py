"""Who can find a guest by the name that they typed."""

import unicodedata

import pytest

from games.accounts.models import User
from games.models import Seat
from games.people.services.guests import take_name
from tests.admin.support import USERS, listed, page, staff_with
from tests.support import factories as f


@pytest.fixture(autouse=True)
def _by_invitation(settings):
    settings.TRASH_INVITATION_ONLY = True


def named(name):
    take_name(guest := f.guest(), name)
    return guest


def shown(client, person):
    """The list, and their page."""
    replies = [client.get(USERS), client.get(page(person))]
    assert all(person.display_name in reply.text for reply in replies)
    return [reply.text for reply in replies]


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Élodie", "élodie"),
        ("élodie", "ÉLO"),
        ("Élodie", unicodedata.normalize("NFD", "élodie")),
        ("Mary Ann", "  mary \u00a0 ann "),
        ("Mary Ann", "maryann"),
        ("MaryAnn", "mary ann"),
        ("Großvater", "GROSSVATER"),
        ("D’Arcy", "d'arcy"),
        ("Jo@home", "jo@home"),
    ],
)
def test_the_owner_finds_a_grown_up_however_the_name_is_typed(admin, name, typed):
    guest, _other = named(name), named("Somebody")
    assert listed(admin, USERS, q=typed) == [guest]


def test_the_list_and_their_page_have_both_names(admin):
    guest = named("<b>Gran")
    assert all("<bdi>&lt;b&gt;Gran</bdi>" in text for text in shown(admin, guest))
    assert guest in listed(admin, USERS, q=guest.guest_name)


def test_a_name_that_a_parent_typed_for_a_relative_is_found(admin):
    relative = f.relative(f.account(), "Grandma")
    assert listed(admin, USERS, q="grandma") == [relative]


def test_a_child_or_a_pupil_is_neither_found_nor_named(admin):
    children = [f.child(f.account(), "Élodie"), f.pupil(f.club(), "Élodie")]
    assert User.objects.filter(nickname="Élodie").count() == 2
    for child in children:
        assert not any("Élodie" in text for text in shown(admin, child))
    namesake = named("Élodie")
    assert listed(admin, USERS, q="Élodie") == [namesake]


def test_a_name_that_is_only_on_a_seat_is_not_found(admin):
    f.playing(f.account(), f.guest())
    assert Seat.objects.update(nickname="Little Tim")
    assert listed(admin, USERS, q="Little Tim") == []


@pytest.mark.parametrize("reader", ["moderator", "other staff", "owner of an open site"])
def test_nobody_else_finds_or_sees_it(admin, mod, settings, reader):
    guest = named("Élodie")
    settings.TRASH_INVITATION_ONLY = reader != "owner of an open site"
    client = {"moderator": mod, "other staff": staff_with("accounts.view_user")}.get(reader, admin)
    assert listed(client, USERS, q="Élodie") == []
    assert not any("Élodie" in text for text in shown(client, guest))
