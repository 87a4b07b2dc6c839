"""Whoever goes, the others keep their scores."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.clubs.services import membership
from games.models import FormerMember
from games.people.services import accounts, guest_merge, moderation
from games.site.queries import UNUSED_GUEST
from games.site.services import clear_away
from tests.clubs.support import club_of, page_of, scores
from tests.results.support import ended
from tests.support import factories as f

pytestmark = pytest.mark.django_db

WAYS_OUT = {
    "leaves": lambda club, owner, member: membership.leave_club(club.pk, member),
    "removed": lambda club, owner, member: membership.remove_member(club.pk, owner, member.pk),
    "deleted": lambda club, owner, member: accounts.delete_account(member),
    "banned": lambda club, owner, member: moderation.ban(member),
}


@pytest.mark.parametrize("way", WAYS_OUT)
def test_games_against_someone_who_has_gone_still_count(way):
    ann, bob, cat = f.account("Ann"), f.account("Bobbin"), f.account("Cat")
    club = club_of(ann, bob, cat, mia := f.child(bob, "Quixote"))
    for players in ((ann, bob), (ann, mia), (bob, ann), (cat, ann), (ann, f.account())):
        ended(*players)
    WAYS_OUT[way](club, ann, bob)
    assert scores(club, ann) == {"Ann": (2, 4), "Cat": (1, 1)}
    page = page_of(club, ann)
    assert [tuple(duel) for _, duel in page.context["duels"]] == [(cat, 0, 1), (None, 2, 1)]
    assert "Former members" in page.text
    assert not any(name in page.text for name in ("Bobbin", "Quixote"))


def test_so_do_games_against_a_guest_who_was_cleaned_up():
    ann, gran = f.account("Ann"), f.guest()
    club = club_of(ann, gran)
    ended(ann, gran)
    clear_away(timezone.now() + UNUSED_GUEST + timedelta(days=1))
    assert scores(club, ann) == {"Ann": (1, 1)}


def test_later_games_count_only_once_they_are_back():
    ann, bob = f.account("Ann"), f.account("Bob")
    club, other_club = club_of(ann, bob), club_of(ann)
    ended(ann, bob)
    membership.leave_club(club.pk, bob)
    ended(ann, bob)
    assert (scores(club, ann), scores(other_club, ann)) == ({"Ann": (1, 1)}, {"Ann": (0, 0)})
    membership.join_club(club, bob)
    assert scores(club, ann) == {"Ann": (2, 2), "Bob": (0, 2)}
    assert not FormerMember.objects.exists()


def test_someone_who_never_played_leaves_nothing():
    club = club_of(f.account(), bob := f.account())
    membership.leave_club(club.pk, bob)
    assert not FormerMember.objects.exists()


def test_scores_follow_a_guest_into_an_account():
    ann, gran, account = f.account("Ann"), f.guest(), f.account("Gran")
    club, left = club_of(ann, gran), club_of(ann, gran)
    ended(ann, gran)
    membership.leave_club(left.pk, gran)
    guest_merge.bring_along(gran, account)
    guest_merge.keep(account, gran.pk)
    assert scores(club, ann) == {"Ann": (1, 1), "Gran": (0, 1)}
    assert scores(left, ann) == {"Ann": (1, 1)}
