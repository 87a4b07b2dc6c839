"""Rounds and cups, on other subjects' pages."""

from django import template
from django.contrib.auth.models import AnonymousUser
from django.urls import reverse

from games.accounts.models import User
from games.clubs.display import Member, Roster
from games.models import Club, Cup, Membership
from games.rounds.queries import cups_and_winners
from games.tables.queries.table import Setup

register = template.Library()


@register.simple_tag
def club_socket_address(club_id: int) -> str:
    return reverse("club", "games.rounds.live", [club_id])


@register.simple_tag
def club_followed_at(setup: Setup, user: User | AnonymousUser) -> int | None:
    """A member at a round's table is taken on to the next round's."""
    if not (user.pk and setup.club_id and setup.table_kind.is_run_by_club):
        return None
    return (
        setup.club_id
        if Membership.objects.filter(club=setup.club_id, user=user.pk).exists()
        else None
    )


@register.simple_tag
def cups_of(club: Club, roster: Roster) -> list[tuple[Cup, list[Member | None]]]:
    return [(cup, [roster.get(pk or 0) for pk in ids]) for cup, ids in cups_and_winners(club)]
