"""What members are called, and who gets to know."""

import pytest

from games.accounts.models import User
from games.clubs.queries import members_of, names_in_club
from games.clubs.services import membership
from games.people.services.guests import take_name
from games.words.guest_names import ADJECTIVES
from tests.clubs.support import club_of, link, page_of, scores
from tests.results.support import ended
from tests.support import factories as f

pytestmark = pytest.mark.django_db


def named(name):
    take_name(guest := f.guest(), name)
    return guest


def test_members_see_the_typed_name_everywhere(client):
    club = club_of(ann := f.account())
    client.post(link(club), {"nickname": " <Gran> "})
    gran = members_of(club)[1]
    ended(gran, ann)
    membership.open_club_table(club.pk, gran)
    f.waiting(gran, is_public=True)
    for tail in ("", "tables/", f"?member={gran.pk}"):
        page = f.client_of(ann).get(f"/clubs/{club.pk}/{tail}").text
        assert "&lt;Gran&gt;" in page
        assert "<Gran>" not in page
        assert gran.guest_name not in page


@pytest.mark.parametrize("name", ["x" * 25, "a\0b", "You"])
def test_a_bad_name_joins_nobody_and_makes_no_guest(client, name):
    response = client.post(link(club_of(f.account())), {"nickname": name})
    assert (response.status_code, User.objects.count()) == (422, 1)
    assert 'aria-invalid="true"' in response.text


def test_a_full_club_makes_no_guest(client, monkeypatch):
    monkeypatch.setattr(membership, "MOST_MEMBERS", 1)
    assert client.post(link(club_of(f.account()))).status_code == 409
    assert User.objects.count() == 1


@pytest.mark.parametrize("form", [{}, {"nickname": " "}])
def test_a_guests_name_is_filled_in_and_survives_an_empty_form(form):
    club, client = club_of(f.account()), f.client_of(named("Gran"))
    assert 'value="Gran"' in client.get(link(club)).text
    client.post(link(club), form)
    assert members_of(club)[1].nickname == "Gran"


def test_an_account_is_not_asked():
    club, client = club_of(f.account()), f.client_of(f.account("Bob"))
    assert 'name="nickname"' not in client.get(link(club)).text
    client.post(link(club), {"nickname": "You"})
    assert members_of(club)[1].familiar_name == "Bob"


def test_the_invitation_shows_no_typed_name_and_no_child(client):
    ann, gran = f.account(avatar="fox"), User.objects.create_guest("cat", nickname="Zelda")
    page = client.get(link(club_of(ann, gran))).text
    assert "avatars/cat" in page
    assert "Zelda" not in page
    page = client.get(link(club_of(ann, gran, f.child(ann, "Quixote", "owl")))).text
    assert not any(secret in page for secret in ("Zelda", "Quixote", "avatars/"))


def test_a_guest_changes_their_name_from_the_page():
    club = club_of(f.account("Ann"), gran := named("Gran"))
    address = "/accounts/settings/nickname/"
    assert f'action="{address}"' in page_of(club, gran).text
    f.client_of(gran).post(address, {"nickname": "Nana", "next": club.get_absolute_url()})
    assert set(scores(club, gran)) == {"Ann", "Nana"}


def test_generated_names_differ_while_there_are_any_and_are_then_numbered():
    guests = [User.objects.create_guest("fox") for _ in range(len(ADJECTIVES) + 1)]
    User.objects.filter(is_guest=True).update(guest_name="Brave Fox")
    club = club_of(ann := f.account("Ann"), *User.objects.filter(is_guest=True).order_by("pk"))
    assert members_of(club)[1].guest_name == "Brave Fox"
    assert set(scores(club, ann)) == {"Ann", "Brave Fox (2)"} | {f"{a} Fox" for a in ADJECTIVES}
    assert len(members_of(club)) == len(guests) + 1


def test_namesakes_are_told_apart():
    impostor, sneak = named("sam"), named("sam (2)")
    sam, pat = f.account("Sam"), named("Pat")
    members = [impostor, sneak, sam, pat, f.child(sam), f.child(pat), f.child(pat)]
    assert list(names_in_club(members).values()) == [
        *("sam (3)", "sam (2)", "Sam", "Pat"),
        *("Mia (Sam)", "Mia (Pat)", "Mia (Pat) (2)"),
    ]
