"""A club always has an owner who can be reached."""

from datetime import timedelta
from functools import partial
from importlib import import_module

import pytest
from django.apps import apps
from django.utils import timezone

from games.accounts.models import User
from games.clubs.queries import LATELY, members_of
from games.clubs.services import membership
from games.models import Club, Membership
from games.people.services import accounts, guest_merge, moderation
from tests.clubs.support import club_of, link, page_of
from tests.support import factories as f
from tests.support.racing import race

pytestmark = pytest.mark.django_db


def owner(club):
    return members_of(club)[0]


def a_month_passes():
    then = timezone.now() - LATELY - timedelta(days=1)
    Membership.objects.update(joined_at=then)
    Membership.objects.exclude(owner_since=None).update(owner_since=then)
    User.objects.update(last_seen_at=then, last_seated_at=then)


def log_in(guest, account):
    form = {"username": account.username, "password": f.PASSWORD}
    assert f.client_of(guest).post("/accounts/login/", form).status_code == 302


def owned_by_a_guest():
    ann, gran = f.account(), f.guest()
    club = club_of(ann, gran)
    membership.transfer_ownership(club.pk, ann, gran.pk)
    return club, ann, gran


@pytest.mark.parametrize(
    "go", [membership.leave_every_club, accounts.delete_account, moderation.ban]
)
def test_it_passes_to_whoever_is_surest_to_be_back(go):
    ann, bob = f.account(), f.account()
    lost, silent, player, new = (f.guest() for _ in range(4))
    club = club_of(ann, lost, f.child(lost), silent, player)
    f.waiting(silent)
    a_month_passes()
    for member in (new, bob):
        f.member(club, member)
    f.waiting(lost)
    log_in(lost, f.account())
    f.waiting(player)
    for going, heir in ((ann, bob), (bob, player), (player, new), (new, silent)):
        heir.refresh_from_db()  # a namesake is renamed on being let in
        assert f"{heir.familiar_name}</bdi> will become the owner" in page_of(club, going).text
        go(going)
        assert owner(club) == heir


def test_an_heir_keeps_it_whoever_joins_or_comes_back():
    ann, gran = f.account(), f.guest()
    club = club_of(ann, gran)
    moderation.ban(ann)
    moderation.unban(ann)
    f.member(club, f.account())
    assert members_of(club)[:2] == [gran, ann]


def test_a_club_with_only_a_banned_family_is_shut_until_the_ban_is_lifted(client):
    ann = f.account()
    club = club_of(ann, mia := f.child(ann))
    moderation.ban(ann)
    assert members_of(club) == []
    assert client.post(link(club)).status_code == 404
    assert f.client_of(mia).get(club.get_absolute_url()).status_code == 404
    moderation.unban(ann)
    assert members_of(club) == [ann, mia]


def test_children_alone_are_no_club():
    ann = f.account()
    club = club_of(ann, f.child(ann))
    assert "Leave the club" not in page_of(club, ann).text
    membership.leave_club(club.pk, ann)
    assert not Club.objects.exists()


def test_the_owner_chooses_a_grown_up_who_can_be_reached():
    ann, bob, gran, lost, banned = f.account(), f.account(), f.guest(), f.guest(), f.account()
    club, client = club_of(ann, bob, gran, lost, banned, mia := f.child(ann)), f.client_of(ann)
    f.client_of(lost).post("/accounts/logout/", {"leave": "yes"})
    moderation.ban(banned)
    assert {each.user for each in page_of(club, ann).context["successors"]} == {bob, gran}
    for pk in (mia.pk, lost.pk, banned.pk, f.account().pk, 10**9):
        assert client.post(f"/clubs/{club.pk}/hand-over/{pk}/").status_code == 409
    assert (
        "is now the owner"
        in client.post(f"/clubs/{club.pk}/hand-over/{gran.pk}/", follow=True).text
    )
    assert members_of(club)[:3] == [gran, ann, bob]
    assert client.post(f"/clubs/{club.pk}/hand-over/{bob.pk}/").status_code == 403


def test_a_silent_guest_has_a_stand_in_until_they_play_again():
    club, ann, gran = owned_by_a_guest()
    a_month_passes()
    assert owner(club) == ann
    f.waiting(gran)
    assert owner(club) == gran


def test_a_visit_shows_that_a_guest_is_about():
    club, _, gran = owned_by_a_guest()
    a_month_passes()
    User.objects.filter(pk=gran.pk).update(last_seen_at=timezone.now())
    assert owner(club) == gran


def test_the_only_leader_of_a_class_cannot_leave_its_pupils_to_be_deleted():
    club = club_of(ann := f.account(), bob := f.account())
    f.pupil(club)
    client, address = f.client_of(ann), f"/clubs/{club.pk}/leave/"
    assert address not in page_of(club, ann).text
    assert client.post(address).status_code == 409
    membership.transfer_ownership(club.pk, ann, bob.pk)
    assert client.post(address).status_code == 302
    assert (owner(club), club.pupils.count()) == (bob, 1)


def test_a_stand_in_who_runs_the_club_keeps_it():
    club, ann, gran = owned_by_a_guest()
    a_month_passes()
    membership.renew_link(club.pk, ann)
    f.waiting(gran)
    assert owner(club) == ann


def test_a_silent_guest_does_not_lose_it_to_another():
    club, ann, gran = owned_by_a_guest()
    f.member(club, other := f.guest())
    membership.transfer_ownership(club.pk, gran, other.pk)
    membership.leave_club(club.pk, ann)
    a_month_passes()
    assert owner(club) == other


@pytest.mark.parametrize("is_member", [False, True])
def test_a_guest_who_logs_in_can_keep_the_club(is_member):
    (club, ann, gran), account = owned_by_a_guest(), f.account()
    if is_member:
        f.member(club, account)
    log_in(gran, account)
    assert owner(club) == ann
    guest_merge.keep(account, gran.pk)
    assert members_of(club) == [account, ann]


def test_the_first_releases_owner_stays_unless_they_have_no_session():
    dead, live, ann = f.guest(), f.guest(), f.account()
    f.client_of(live)
    f.waiting(dead)
    heirs = {(dead, live, ann): ann, (dead, live): live, (live, ann): live, (ann, live): ann}
    clubs = {members: Club.objects.create(name="Old") for members in heirs}
    for members, club in clubs.items():
        for member in members:
            Membership.objects.create(club=club, user=member)
    import_module("games.migrations.0010_club_owners").name_owners(apps, None)
    assert {members: owner(club) for members, club in clubs.items()} == heirs


def test_handing_over_to_someone_who_is_leaving(transactional_db):
    ann, bob, cat = f.account(), f.account(), f.account()
    club = club_of(ann, bob, cat)
    race(
        partial(membership.transfer_ownership, club.pk, ann, cat.pk),
        partial(membership.leave_club, club.pk, cat),
    )
    assert Membership.objects.exclude(owner_since=None).get().user == ann
