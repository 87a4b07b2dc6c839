"""What rounds and cups do when a club or a person changes."""

from typing import Any

from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.clubs import signals as clubs
from games.clubs.display import Tab
from games.models import Club, CupPlayer
from games.people import signals as people
from games.people.services.guest_merge import register_keys

from .queries import latest_round, standings
from .services import cups, family_cups, leading

register_keys(moved=["games.CupPlayer.user"])


@receiver(clubs.class_ending)
def stop_round(club: Club, **signal: Any) -> None:
    if round_ := latest_round(club):
        leading.stop_tables(round_)


@receiver(clubs.removing_member)
def stop_their_table(club: Club, leader: User, member: User, **signal: Any) -> None:
    leading.stop_table_between(club, leader, member)


@receiver(clubs.members_leaving)
def leave_round(club: Club, people: list[int], **signal: Any) -> None:
    leading.leave_round(club, people)


@receiver(clubs.members_left)
def close_cup(club: Club, **signal: Any) -> None:
    cups.close_if_played(club, timezone.now())


@receiver(clubs.member_banned)
def lift_pause(club: Club, **signal: Any) -> None:
    leading.resume_if_unled(club)


@receiver(clubs.uniting)
def unite_cups(old: Club, new: Club, **signal: Any) -> None:
    family_cups.unite(old, new)


@receiver(clubs.opening_class)
def open_on_the_board(club: Club, **signal: Any) -> str:
    return reverse("club-board", args=[club.pk])


@receiver(clubs.listing_tabs)
def tabs(has_others: bool, **signal: Any) -> list[Tab]:
    # Translators: a tab. The screen, as on a projector, from which a club's rounds are run.
    board = Tab(10, "club-board", _("Board"))
    return [board, Tab(30, "club-set-up", _("Set-up"))] if has_others else []


@receiver(people.exporting)
def export(user: User, **signal: Any) -> dict[str, Any]:
    entries = CupPlayer.objects.filter(user=user).select_related("cup__club").order_by("pk")
    return {"cups": [_cup(entry) for entry in entries]}


def _cup(entry: CupPlayer) -> dict[str, Any]:
    cup = entry.cup
    row = next(row for row in standings(cup) if row.user_id == entry.user_id)
    return {
        "club": cup.club.name,
        "started_at": cup.started_at.isoformat(),
        "ended_at": cup.ended_at and cup.ended_at.isoformat(),
        "rounds": cup.length,
        "games": row.games,
        "stars": row.stars,
        "place": row.rank,
    }
