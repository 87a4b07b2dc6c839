"""Rounds and cups, on other subjects' pages."""

from django import template
from django.contrib.auth.models import AnonymousUser
from django.urls import reverse

from games.accounts.models import User
from games.clubs.display import Member, Roster
from games.family.queries.members import Family
from games.models import Club, Cup, Membership
from games.rounds.queries import cups_and_winners
from games.tables.queries.table import Setup
from games.words.sentences import listed_names

FAMILY_CUPS_SHOWN = 3

register = template.Library()


@register.simple_tag
def club_socket_address(club_id: int) -> str:
    return reverse("club", "games.rounds.live", [club_id])


@register.simple_tag
def club_followed_at(setup: Setup, user: User | AnonymousUser) -> int | None:
    """A member at a round's table is taken on to the next round's."""
    kind = setup.table_kind
    if (
        not (user.pk and setup.club_id and kind.is_run_by_club)
        or kind.is_for_family
        or kind.is_at_station
    ):
        return None
    return (
        setup.club_id
        if Membership.objects.filter(club=setup.club_id, user=user.pk).exists()
        else None
    )


@register.simple_tag
def cups_of(club: Club, roster: Roster) -> list[tuple[Cup, list[Member | None]]]:
    return [(cup, [roster.get(pk or 0) for pk in ids]) for cup, ids in cups_and_winners(club)]


@register.simple_tag
def family_cups(family: Family) -> list[tuple[Cup, str]]:
    """The latest, each with its winners' names."""
    found = cups_and_winners(family.club, FAMILY_CUPS_SHOWN) if family.club else []
    named = [(cup, [family.names[pk] for pk in ids if pk in family.names]) for cup, ids in found]
    return [(cup, listed_names(names) if names else "") for cup, names in named]
