"""Children in their guardians' clubs."""

import pytest

from games.clubs.queries import members_of
from games.clubs.services import membership
from games.models import Game, Result
from tests.clubs.support import club_of, link, page_of, scores
from tests.support import factories as f

pytestmark = pytest.mark.django_db


def test_a_member_adds_and_removes_their_own_children():
    ann, pat = f.account(), f.guest()
    club, client, mia = club_of(ann, pat), f.client_of(pat), f.child(pat)
    assert 'id="children"' not in page_of(club, ann).text
    for action, members in (("bring", [ann, pat, mia]), ("withdraw", [ann, pat])):
        address = f"/clubs/{club.pk}/{action}/{mia.pk}/"
        assert address in page_of(club, pat).text
        assert f.client_of(ann).post(address).status_code == 404
        assert client.post(f"/clubs/{club.pk}/{action}/{10**30}/").status_code == 404
        assert [client.post(address).status_code for _ in range(2)] == [302, 302]
        assert members_of(club) == members


def test_children_need_room_too(monkeypatch):
    monkeypatch.setattr(membership, "MOST_MEMBERS", 1)
    club = club_of(ann := f.account())
    assert f.client_of(ann).post(f"/clubs/{club.pk}/bring/{f.child(ann).pk}/").status_code == 409


@pytest.mark.parametrize("is_removed", [False, True])
def test_children_go_with_their_guardian(is_removed):
    ann, pat = f.account(), f.account()
    club = club_of(ann, pat, f.child(pat), own := f.child(ann))
    if is_removed:
        membership.remove_member(club.pk, ann, pat.pk)
    else:
        membership.leave_club(club.pk, pat)
    assert members_of(club) == [ann, own]


def test_a_child_who_has_a_new_guardian_does_not_stay_behind_alone():
    ann, pat = f.account(), f.guest()
    club = club_of(ann, pat, f.child(pat))
    pat.children.update(guardian=f.account())
    membership.leave_every_club(pat)
    assert members_of(club) == [ann]


@pytest.mark.parametrize("on_device", [f.chosen, lambda child: child], ids=["shared", "own"])
def test_a_childs_page_leads_to_no_stranger(on_device):
    ann, bob = f.account(), f.account()
    club = club_of(ann, bob, mia := f.child(ann))
    mia, ours = on_device(mia), membership.open_club_table(club.pk, bob)
    public = f.waiting(bob, is_public=True)
    client = f.client_of(mia)
    for tail in ("", "tables/"):
        page = client.get(f"/clubs/{club.pk}/{tail}").text
        assert ours.code in page
        hidden = public.code, club.invitation, "/u/", "/leave/", "/bring/", "signup"
        assert [each for each in hidden if each in page] == []
    assert "/clubs/join/" not in client.get("/clubs/").text
    assert client.post(link(club_of(bob))).status_code == 403
    client.post(f"/clubs/{club.pk}/play/")
    assert Game.objects.get(host=mia).club == club


@pytest.mark.parametrize(("head_start", "why"), [(0, "one_device"), (3, "head_start")])
def test_a_household_on_one_device_scores_with_or_without_a_head_start(head_start, why):
    ann = f.account("Ann")
    club = club_of(ann, mia := f.child(ann, head_start=head_start))
    game = f.waiting(mia, ann)
    game.seats.update(device=ann)
    f.play(f.start(game, f.find_deal(f.options_of(game), lambda view: view.winner == 0)))
    assert set(Result.objects.values_list("excluded", flat=True)) == {why}
    assert scores(club, ann) == {"Mia": (1, 1), "Ann": (0, 1)}
