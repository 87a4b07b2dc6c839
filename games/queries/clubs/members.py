"""What a club's members see. Its figures are read straight from the ledger."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Count, Exists, Max, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from games.accounts.models import User, grown_up
from games.errors import Refused
from games.models import Club, FormerMember, Membership, Opponents, Result
from games.models.results import WALKOVERS, WINS
from games.queries.people.scores import results_of, scores_against

from .owner import LEADS, owner_among

_COUNTS = Q(opponents=Opponents.PEOPLE, is_void=False)


class NoSuchClub(Refused):
    status = 404


class ClubRow(NamedTuple):
    rank: int
    user: User
    games: int
    score: int  # wins
    longest_chain: int


class Duel(NamedTuple):
    """One member's score against a rival."""

    rival: User | None  # None stands for all former members together
    mine: int
    theirs: int

    @property
    def wins(self) -> int:
        return self.mine + self.theirs


def clubs_of(user: User) -> QuerySet[Club]:
    size = Count("memberships", filter=_unbanned("memberships__user"))
    return _clubs_of(user.pk).annotate(size=size).order_by("pk")


def club_of_member(club_id: int, user: User | None) -> Club:
    """An outsider cannot tell a club from no club."""
    club = user and _clubs_of(user.pk).filter(pk=club_id).first()
    if not club:
        raise NoSuchClub(
            _("This club has closed, or you are not in it. Log in, or ask for its link.")
        )
    return club


def club_by_invitation(invitation: str) -> Club | None:
    grown_ups = Membership.objects.filter(
        grown_up("user"), club=OuterRef("pk"), user__is_active=True
    )
    return Club.objects.filter(Exists(grown_ups), _not_shut("pk"), invitation=invitation).first()


def memberships_of(club: Club) -> list[Membership]:
    """The owner's first, then the oldest. With nobody to own it, a club has no members."""
    # A banned pupil still makes it a class, which only a leader can own.
    rows = club.memberships.filter(_unbanned("user") | Q(user__classroom=club))
    found = list(rows.select_related("user").order_by("pk"))
    owner = owner_among(found)
    others = (each for each in found if each != owner and each.user.is_active)
    return [owner, *others] if owner else []


def member_ids(club_id: int | None) -> list[int]:
    """In one light query. A club that has closed, or a class that is shut, has none."""
    if club_id is None:
        return []
    rows = Membership.objects.filter(_unbanned("user"), _not_shut("club"), club=club_id)
    return list(rows.order_by("user").values_list("user", flat=True))


def members_of(club: Club) -> list[User]:
    """The owner first. Banned people and their children are left out while the ban lasts."""
    return [membership.user for membership in memberships_of(club)]


def club_standings(members: Sequence[User], club: Club | None = None) -> list[ClubRow]:
    """Over every game in which at least two members had a seat of their own.

    With `club`, games against its former members count too.
    """
    ids = [member.pk for member in members]
    fellow = _results_of_fellows(ids, club).filter(game=OuterRef("game"))
    own = Result.objects.filter(_COUNTS, player__in=ids)
    shared = own.filter(Exists(fellow.exclude(player=OuterRef("player"))))
    totals = shared.values_list("player").annotate(
        games=Count("pk", filter=~WALKOVERS),
        wins=Count("pk", filter=WINS),
        chain=Max("longest_chain"),
    )
    figures = {player: rest for player, *rest in totals}
    rows = [ClubRow(0, member, *figures.get(member.pk, (0, 0, 0))) for member in members]
    rows.sort(key=lambda row: (-row.score, not row.games, row.games))
    return [row._replace(rank=1 + sum(other.score > row.score for other in rows)) for row in rows]


def head_to_head(member: User, members: Sequence[User], club: Club | None = None) -> list[Duel]:
    """One member's score against each other member whom they have played, most wins first.

    With `club`, their score against its former members comes last.
    """
    rivals = {rival.pk: rival for rival in members}
    scores = scores_against(member.pk, _results_of_fellows(list(rivals), club))
    duels = [Duel(rival, *scores[pk]) for pk, rival in rivals.items() if pk in scores]
    duels.sort(key=lambda duel: -duel.wins)
    if gone := [score for player, score in scores.items() if player not in rivals]:
        duels.append(Duel(None, *map(sum, zip(*gone, strict=True))))
    return duels


def _clubs_of(user_id: int) -> QuerySet[Club]:
    own = Membership.objects.filter(_unbanned("user"), user=user_id)
    return Club.objects.filter(_not_shut("pk"), pk__in=own.values("club"))


def _not_shut(club: str) -> Q:
    """A class is shut while it has no leader who is not banned."""
    leaders = Membership.objects.filter(LEADS, club=OuterRef(club), user__is_active=True)
    return Q(Exists(leaders)) | ~Q(Exists(User.objects.filter(classroom=OuterRef(club))))


def _unbanned(user: str) -> Q:
    has_no_guardian = Q(**{f"{user}__guardian": None})
    guardian_is_active = Q(**{f"{user}__guardian__is_active": True})
    return Q(**{f"{user}__is_active": True}) & (has_no_guardian | guardian_is_active)


def _results_of_fellows(members: Sequence[int], club: Club | None) -> QuerySet[Result]:
    """The results that make a game count for whoever else played in it."""
    if club is None:
        return results_of(members)
    had_not_left = FormerMember.objects.filter(
        club=club, player=OuterRef("player"), left_at__gte=OuterRef("finished_at")
    )
    banned_too = club.memberships.values("user")
    return results_of(members, or_else=Q(who__in=banned_too) | Q(Exists(had_not_left)))
