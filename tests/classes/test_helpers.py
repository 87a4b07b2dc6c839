"""Naming helpers, and what becomes of them."""

import pytest

from games.classes.services.roster import set_helper
from games.clubs.queries import leaders_among, members_of, memberships_of
from games.clubs.services import membership
from games.clubs.services.departures import hand_memberships_over, lose_touch_with
from games.tools.errors import NotAllowed, Refused
from tests.clubs.support import club_of
from tests.support import factories as f

pytestmark = pytest.mark.django_db


def leaders(club):
    return leaders_among(memberships_of(club))


def test_the_owner_names_and_un_names_a_helper():
    owner, colleague = f.account(), f.account()
    club = club_of(owner, colleague)
    page, helper = f"/clubs/{club.pk}/players/", f"/clubs/{club.pk}/helpers/{colleague.pk}"
    for action, status in (("add", 200), ("remove", 403)):
        assert f"{helper}/{action}/" in f.client_of(owner).get(page).text
        f.client_of(owner).post(f"{helper}/{action}/")
        assert f.client_of(colleague).get(page).status_code == status


def test_no_child_lost_guest_or_stranger_becomes_a_helper():
    owner, lost = f.account(), f.guest()
    child = f.child(owner)
    club = club_of(owner, child, lost)
    lose_touch_with(lost)
    for other in (child, f.pupil(club), lost, f.account()):
        with pytest.raises(Refused):
            set_helper(club.pk, owner, other.pk, is_helper=True)
    assert leaders(club) == {owner.pk}
    assert "Make a helper" not in f.client_of(owner).get(f"/clubs/{club.pk}/players/").text


def test_a_helper_names_no_helpers():
    other = f.account()
    club = club_of(f.account(), other)
    with pytest.raises(NotAllowed):
        set_helper(club.pk, f.helper(club), other.pk, is_helper=True)


@pytest.mark.parametrize("joined", ["guest", "guest account", "account guest"])
@pytest.mark.parametrize("named", [0, -1])
def test_a_helper_who_logs_in_is_still_one(joined, named):
    owner, people = f.account(), {"guest": f.guest(), "account": f.account()}
    members = [people[who] for who in joined.split()]
    club = club_of(owner, *members)
    set_helper(club.pk, owner, members[named].pk, is_helper=True)
    hand_memberships_over(people["guest"], people["account"])
    assert leaders(club) == {owner.pk, people["account"].pk}


def test_helpers_stay_under_a_new_owner_and_the_old_owner_leads_no_more():
    owner, successor = f.account(), f.account()
    club = club_of(owner, successor)
    helper = f.helper(club)
    membership.transfer_ownership(club.pk, owner, successor.pk)
    assert leaders(club) == {successor.pk, helper.pk}


def test_a_club_passes_to_a_helper_before_a_parent_of_longer_standing():
    owner = f.account()
    club = club_of(owner, f.account())
    helper = f.helper(club)
    membership.leave_club(club.pk, owner)
    assert members_of(club)[0] == helper


def test_a_helper_who_leaves_comes_back_as_a_member():
    club = f.club()
    helper = f.helper(club)
    membership.leave_club(club.pk, helper)
    membership.join_club(club, helper)
    assert helper.pk not in leaders(club)
