"""What a club's page shows to one of its members."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from django.db.models import Count, Q
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from games.accounts.models import User
from games.accounts.names import MAX_NAME_LENGTH
from games.models import Club, Cup, Game, Membership, Seat, Status
from games.models.clubs import MAX_CLUB_NAME_LENGTH, Colour
from games.people.queries.acquaintance import kept_apart_from
from games.tables.display.context import link_to_send
from games.tables.display.pieces import one_line
from games.tables.queries.lobby import ListedTable, attended, listed_tables
from games.tools.errors import Gone
from games.words.sorting import alphabetical

from . import queries
from .queries import leaders_among, names_in_club, needs_approval, owner_among, waiting_to_join

MOST_TABLES_SHOWN = 30
MOST_RUNNING_SHOWN = 50


def club_tables(club: Club, members: Sequence[User], viewer: User) -> list[ListedTable]:
    """Members' waiting tables: public ones, and private ones that were opened for this club."""
    seats = Seat.objects.filter(user__in=members, place=None)
    listed = Q(club=club, is_unlisted=False) | Q(is_public=True)
    waiting = Game.objects.filter(listed, status=Status.WAITING, pk__in=seats.values("game"))
    return listed_tables(attended(waiting).order_by("-pk")[:MOST_TABLES_SHOWN], viewer)


def running_tables(club: Club, viewer: User, cup: Cup | None = None) -> list[ListedTable]:
    """Its rounds' tables, and those opened from its page. Practice against a bot is left out."""
    games = Game.objects.filter(club=club, status=Status.PLAYING)
    if cup:
        games = games.filter(round__cup=cup)
    shared = games.alias(people=Count("seats__user", distinct=True)).filter(
        Q(people__gt=1) | Q(round__isnull=False)
    )
    found = listed_tables(shared.order_by("-active_at")[:MOST_RUNNING_SHOWN], viewer)
    return sorted(found, key=lambda table: (not any(s.is_reader for s in table.seats), table.code))


class Tab(NamedTuple):
    """A page in a leader's row of links."""

    position: int
    route: str
    label: str


@dataclass(frozen=True)
class Member:
    """A person under the name that this club knows them by."""

    membership: Membership
    shown_name: str

    @property
    def user(self) -> User:
        return self.membership.user

    @property
    def pk(self) -> int:
        return self.membership.user_id

    @property
    def face(self) -> str:
        return self.user.face

    @property
    def is_grown_guest(self) -> bool:
        return self.user.is_guest and not self.user.is_child


class Line(NamedTuple):
    """A row of the standings."""

    rank: int
    user: Member
    games: int
    score: int
    longest_chain: int
    profile: str
    may_be_challenged: bool


Roster = dict[int, Member]  # by user id, the owner first and the rest by name


def roster_of(club: Club) -> Roster:
    memberships = queries.memberships_of(club)
    names = names_in_club([each.user for each in memberships])
    memberships[1:] = sorted(memberships[1:], key=lambda each: alphabetical(names[each.user_id]))
    return {each.user_id: Member(each, names[each.user_id]) for each in memberships}


def club_context(
    club: Club, viewer: User, origin: str, member_id: str | None, *, has_scores: bool = True
) -> dict[str, Any]:
    roster = roster_of(club)
    if viewer.pk not in roster:
        raise Gone
    context = _scores_context(club, roster, viewer, member_id) if has_scores else {}
    owner, *others = roster.values()
    context |= {
        "club": club,
        "members": list(roster.values()),
        "me": roster[viewer.pk],
        "owner": owner,
        "other_members": others,
        "tables": club_tables(club, _users(roster), viewer),
        "running": running_tables(club, viewer),
        "is_leader": viewer.pk in leaders_among([each.membership for each in roster.values()]),
        "roster": roster,
    }
    if viewer.is_child:
        return context
    children = viewer.own_children.filter(is_active=True)
    grown_ups = [other for other in others if not other.user.is_child]
    return context | {
        "name": club.name,
        "longest_name": MAX_CLUB_NAME_LENGTH,
        "nickname": viewer.nickname,
        "longest_nickname": MAX_NAME_LENGTH,
        "sign_up_address": reverse("signup", query={"next": club.get_absolute_url()}),
        "link": link_to_send(origin, "club-invitation", club.invitation),
        "children": [(child, child.pk in roster) for child in children],
        "grown_ups": [
            each for each in roster.values() if not each.user.is_child and each.user != viewer
        ],
        "newest_membership": max(each.membership.pk for each in roster.values()),
        "needs_approval": needs_approval(club),
        "waiting": waiting_to_join(club) if context["is_leader"] else [],
        "has_children_here": any(child.pk in roster for child in children),
        "successors": [other for other in grown_ups if not other.membership.is_lost],
        "pupils": [other for other in others if other.user.is_pupil],
        "removable": [other for other in others if not other.user.is_pupil],
        "heir": _heir(others) if owner.user == viewer else None,
    }


def _scores_context(
    club: Club, roster: Roster, viewer: User, member_id: str | None
) -> dict[str, Any]:
    standings = _standings(club, roster, viewer)
    return duels_context(club, roster, viewer, member_id) | {
        "standings": standings,
        "has_games": standings[0].games > 0,
        "offers_challenges": any(line.may_be_challenged for line in standings),
    }


def duels_context(
    club: Club, roster: Roster, viewer: User, member_id: str | None
) -> dict[str, Any]:
    if viewer.pk not in roster:
        raise Gone
    asked_for = (each for each in roster.values() if str(each.pk) == member_id)
    member = next(asked_for, roster[viewer.pk])
    duels = queries.head_to_head(member.user, _users(roster), club)
    return {
        "club": club,
        "members": list(roster.values()),
        "member": member,
        "duels": [(roster[duel.rival.pk] if duel.rival else None, duel) for duel in duels],
    }


def _standings(club: Club, roster: Roster, viewer: User) -> list[Line]:
    out_of_reach = kept_apart_from(viewer) | {viewer.pk}
    lines = []
    for rank, user, games, score, chain in queries.club_standings(_users(roster), club):
        member = roster[user.pk]
        has_profile = not (user.is_guest or viewer.is_child)
        profile = reverse("profile", args=[user.username]) if has_profile else ""
        may_be_challenged = user.pk not in out_of_reach and not member.membership.is_lost
        lines.append(Line(rank, member, games, score, chain, profile, may_be_challenged))
    return lines


def _heir(others: Sequence[Member]) -> Member | None:
    heir = owner_among(sorted((each.membership for each in others), key=lambda each: each.pk))
    return next((member for member in others if member.membership == heir), None)


def _users(roster: Roster) -> list[User]:
    return [member.user for member in roster.values()]


# The shape behind a member's face, in a box of 100. SVG, since a printer leaves backgrounds out.
OUTLINES: dict[str, str] = {
    Colour.RED: "M50 96C24 80 4 62 4 35 4 5 38 0 50 17 62 0 96 5 96 35 96 62 76 80 50 96Z",
    Colour.BLUE: "M8 8H92V92H8Z",
    Colour.YELLOW: "M50 3 66 27 97 36 78 62 80 95 50 83 20 95 22 62 3 36 34 27Z",
    Colour.GREEN: "M50 4Q84 42 96 93H4Q16 42 50 4Z",
    Colour.PURPLE: "M50 3 97 50 50 97 3 50Z",
    Colour.ORANGE: "M50 6a44 44 0 1 0 0 88 44 44 0 1 0 0-88Z",
    Colour.PINK: (
        "M33 21A17 17 0 1 1 67 21 17 17 0 1 1 84 50 17 17 0 1 1 67 79"
        " 17 17 0 1 1 33 79 17 17 0 1 1 16 50 17 17 0 1 1 33 21Z"
    ),
    Colour.BROWN: "M50 4 96 40H87V94H13V40H4Z",
    Colour.GREY: "M10 6Q50 16 90 6V50Q90 82 50 96 10 82 10 50Z",
}


@lru_cache(maxsize=512)
def badge_html(colour: str, face: str) -> SafeString:
    """Remembered, since drawing a class's badges is a third of the cost of its door."""
    context = {"colour": colour, "outline": OUTLINES.get(colour), "picture": face}
    return mark_safe(one_line(render_to_string("clubs/_badge.html", context)))
