"""A club with children lets nobody in without a leader's yes."""

import pytest
from django.urls import reverse

from games.accounts.models import User
from games.clubs.queries import members_of
from games.clubs.services import membership
from games.clubs.services.departures import lose_touch_with
from games.models import Club, JoinRequest
from games.people.queries.export import my_data
from games.people.services import accounts, guest_merge, moderation
from games.tools import limits
from games.tools.write_locks import writing_alone
from tests.clubs.support import club_of, link, page_of
from tests.support import factories as f

pytestmark = pytest.mark.django_db
HTMX = {"HX-Request": "true"}


@pytest.fixture
def tess():
    return f.account("Tess")


@pytest.fixture
def class_(tess):
    club = club_of(tess)
    f.pupil(club, "Quillfeather")
    return club


def asking(club, user=None):
    user = user or f.account()
    assert not membership.join_club(club, user)
    return user


def answer(club, leader, **form):
    return f.client_of(leader).post(f"/clubs/{club.pk}/requests/", form, follow=True)


def is_offered(club, leader, person):
    return f'name="yes"value="{person.pk}"' in "".join(page_of(club, leader).text.split())


@pytest.mark.parametrize("kind", ["pupil", "family's child", "banned child"])
def test_the_link_shows_nothing_until_one_tap_lets_its_holder_in(client, tess, kind):
    club = club_of(tess)
    if kind == "pupil":
        child = f.pupil(club, "Quillfeather")
    else:
        membership.bring_child(club.pk, tess, (child := f.child(tess, "Quillfeather")).pk)
    if kind == "banned child":
        moderation.ban(child)
    waiting = client.post(link(club), {"nickname": "Gran"}, follow=True)
    gran = User.objects.get(nickname="Gran")
    assert "You have asked to join" in waiting.text
    assert client.get(club.get_absolute_url()).url == f"/clubs/{club.pk}/asked/"
    for path in (link(club), "/", "/clubs/", "/people/", f"/clubs/{club.pk}/asked/"):
        page = client.get(path, follow=True).text
        assert [name for name in ("Quillfeather", "Tess") if name in page] == []
    assert client.post(f"/people/{child.pk}/challenge/").status_code >= 400
    assert client.post(f"/clubs/{club.pk}/bring/{f.child(gran).pk}/").status_code == 404
    assert client.get(f"/clubs/{club.pk}/asked/", headers=HTMX).status_code == 204

    assert "has joined" in answer(club, tess, yes=gran.pk).text
    assert client.get(f"/clubs/{club.pk}/asked/", headers=HTMX)["HX-Refresh"] == "true"
    assert "You are now in" in client.get("/").text
    assert "Welcome to" in client.get(f"/clubs/{club.pk}/asked/", follow=True).text
    assert "You are now in" not in client.get("/").text
    assert gran in members_of(club)


def test_a_guest_who_asked_with_no_name_can_give_one(class_, tess, client):
    assert 'name="nickname"' in client.post(link(class_), follow=True).text
    client.post(reverse("name-guest"), {"nickname": "<Gran>"})
    assert "&lt;Gran&gt;" in page_of(class_, tess).text


def test_leaders_notice_and_other_members_do_not(class_, tess):
    helper, parent = f.helper(class_), f.member(class_)
    ivy = asking(class_, f.account("Ivy"))
    for path in ("/", "/clubs/", class_.own_page):
        seen = ["Ivy" in f.client_of(one).get(path).text for one in (tess, helper, parent)]
        assert seen == [True, True, False], path
    board = f.client_of(tess).get(f"/clubs/{class_.pk}/board/").text
    assert "1 person asks to join" in board
    assert "Ivy" not in board
    assert answer(class_, parent, yes=ivy.pk).status_code == 403
    assert answer(class_, ivy, yes=ivy.pk).status_code == 404
    assert ivy not in members_of(class_)


def test_a_no_is_told_once_and_can_be_put_right(class_, tess):
    ivy, other = asking(class_), asking(class_)
    client = f.client_of(ivy)
    answer(class_, tess, no=ivy.pk)
    assert [is_offered(class_, tess, one) for one in (ivy, other)] == [False, True]
    assert "no longer waiting" in answer(class_, tess, yes=ivy.pk).text
    assert "You were not let in" in client.get("/").text
    client.post(link(class_))
    answer(class_, tess, yes=ivy.pk)
    assert ivy in members_of(class_)


def test_no_to_all_is_to_those_who_were_shown(class_, tess):
    shown = " ".join(str(asking(class_).pk) for _ in range(4))
    assert f'value="{shown} "' in page_of(class_, tess).text
    late = asking(class_)
    answer(class_, tess, no=shown)
    assert [each.user for each in JoinRequest.objects.filter(state="waiting")] == [late]


@pytest.mark.parametrize("way", ["withdraws", "is banned", "is deleted", "logs out"])
def test_nobody_is_let_in_who_has_gone(class_, tess, way):
    gran = asking(class_, f.guest())
    pk = gran.pk
    {
        "withdraws": lambda: f.client_of(gran).post(f"/clubs/{class_.pk}/asked/"),
        "is banned": lambda: moderation.ban(gran),
        "is deleted": lambda: accounts.delete_account(gran),
        "logs out": lambda: lose_touch_with(gran),
    }[way]()
    assert "Asking to join" not in page_of(class_, tess).text
    assert "no longer waiting" in answer(class_, tess, yes=pk).text
    assert class_.memberships.count() == 2


@pytest.mark.parametrize("typed", ["", "x", "\0", "-1", "9" * 1000])
def test_an_odd_answer_changes_nothing(class_, tess, typed):
    ivy = asking(class_)
    assert [answer(class_, tess, **{key: typed}).status_code for key in ("yes", "no")] == [200] * 2
    assert is_offered(class_, tess, ivy)


def test_whoever_was_removed_cannot_come_back_by_the_link_even_as_a_new_guest(client, tess):
    club = club_of(tess, pat := f.account())
    membership.remove_member(club.pk, tess, pat.pk)
    for each in (f.client_of(pat), client):
        each.post(link(club))
    assert members_of(club) == [tess]
    membership.renew_link(club.pk, tess)
    renewed = Club.objects.get()
    for path in ("/", "/clubs/", f"/clubs/{club.pk}/asked/"):
        assert renewed.invitation not in client.get(path).text
    assert is_offered(club, tess, pat)
    assert membership.join_club(renewed, f.account())


def test_requests_are_limited(class_, tess, client, monkeypatch):
    ivy = f.client_of(f.account())
    for _ in range(limits.JOIN_REQUESTS.most):
        assert [ivy.post(link(class_)).status_code for _ in range(2)] == [302, 302]
        ivy.post(f"/clubs/{class_.pk}/asked/")
    assert ivy.post(link(class_)).status_code == 429
    monkeypatch.setattr(membership, "MOST_WAITING", 1)
    asking(class_)
    people = User.objects.count()
    assert client.post(link(class_)).status_code == 409
    assert (User.objects.count(), JoinRequest.objects.count()) == (people, 1)


def test_a_request_holds_one_of_a_persons_places(class_, tess, monkeypatch):
    other = club_of(f.account())
    monkeypatch.setattr(membership, "MOST_CLUBS_EACH", 1)
    ivy = asking(class_)
    assert f.client_of(ivy).post(link(other)).status_code == 409
    answer(class_, tess, yes=ivy.pk)
    assert ivy in members_of(class_)


@pytest.mark.parametrize(
    ("guest_is", "account_is", "is_in", "requests"),
    [
        (asking, None, False, 1),
        (asking, asking, False, 1),
        (asking, f.member, True, 0),
        (f.member, asking, True, 0),
    ],
)
def test_keep_brings_a_request_along(class_, tess, guest_is, account_is, is_in, requests):
    guest, account = guest_is(class_, f.guest()), f.account()
    if account_is:
        account_is(class_, account)
    lose_touch_with(guest)
    with writing_alone():
        guest_merge.merge(guest, account)
    assert (account in members_of(class_), JoinRequest.objects.count()) == (is_in, requests)
    assert is_offered(class_, tess, account) != is_in


def test_a_request_is_in_the_download(class_):
    [asked] = my_data(asking(class_))["clubs_asked"]
    assert (asked["name"], asked["is_waiting"]) == ("The Oaks", True)


def test_a_parent_is_shown_who_will_see_a_child_and_says_yes_to_no_others(tess):
    club, mia = club_of(tess, f.account("Uncle Ed")), f.child(tess)
    page = page_of(club, tess)
    assert "Uncle Ed" in page.text.split('id="children"')[1].split("</section>")[0]
    client, address = f.client_of(tess), f"/clubs/{club.pk}/bring/{mia.pk}/"
    f.member(club)
    stale = client.post(address, {"seen": page.context["newest_membership"]}, follow=True)
    assert "Someone has just joined" in stale.text
    assert mia not in members_of(club)
    client.post(address, {"seen": stale.context["newest_membership"]})
    assert mia in members_of(club)
