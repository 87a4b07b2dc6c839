"""What a club's members see. Its figures are read straight from the ledger."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Count, Exists, F, Max, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.errors import Refused
from games.models import Club, Game, Membership, Opponents, Result, Seat, Status
from games.models.results import WALKOVERS, WINS
from games.queries.tables.lobby import ListedTable, attended, listed_tables

MOST_TABLES_SHOWN = 30


class NoSuchClub(Refused):
    status = 404


class ClubRow(NamedTuple):
    rank: int
    user: User
    games: int
    score: int  # wins
    longest_chain: int


class Duel(NamedTuple):
    """How often one member was placed ahead of, level with and behind a rival."""

    rival: User
    ahead: int
    level: int
    behind: int

    @property
    def games(self) -> int:
        return self.ahead + self.level + self.behind


def clubs_of(user: User) -> QuerySet[Club]:
    own = Membership.objects.filter(user=user).values("club")
    size = Count("memberships", filter=Q(memberships__user__is_active=True))
    return Club.objects.filter(pk__in=own).annotate(size=size).order_by("name", "pk")


def club_of_member(club_id: int, user: User | None) -> Club:
    """An outsider cannot tell a club from no club."""
    club = user and Club.objects.filter(pk=club_id, memberships__user=user).first()
    if not club:
        raise NoSuchClub(
            _("This club has closed, or you are not in it. Log in, or ask for its link.")
        )
    return club


def club_by_invitation(invitation: str) -> Club | None:
    lived_in = Club.objects.filter(Exists(Membership.objects.filter(club=OuterRef("pk"))))
    return lived_in.filter(invitation=invitation).first()


def members_of(club: Club) -> list[User]:
    """The owner first. Banned people are left out for as long as the ban lasts."""
    memberships = club.memberships.filter(user__is_active=True).select_related("user")
    return [membership.user for membership in memberships.order_by("pk")]


def club_standings(members: Sequence[User]) -> list[ClubRow]:
    """Over every game in which at least two members had a seat of their own."""
    ids = [member.pk for member in members]
    # `+ 0` makes the database read a game's few results, not look up every member in each game.
    fellow = Result.objects.alias(who=F("player") + 0).filter(game=OuterRef("game"), who__in=ids)
    shared = _results_of(ids).filter(Exists(fellow.exclude(player=OuterRef("player"))))
    totals = shared.values_list("player").annotate(
        games=Count("pk", filter=~WALKOVERS),
        wins=Count("pk", filter=WINS),
        chain=Max("longest_chain"),
    )
    figures = {player: rest for player, *rest in totals}
    rows = [ClubRow(0, member, *figures.get(member.pk, (0, 0, 0))) for member in members]
    rows.sort(key=lambda row: (-row.score, not row.games, row.games))
    return [row._replace(rank=1 + sum(other.score > row.score for other in rows)) for row in rows]


def head_to_head(member: User, members: Sequence[User]) -> list[Duel]:
    """One member's record against each other member whom they have played, most games first."""
    rivals = {rival.pk: rival for rival in members if rival != member}
    theirs = F("game__results__place")
    records = (
        _results_of([member.pk])
        .filter(cut_short=False)
        .values_list("game__results__player")
        .annotate(
            ahead=Count("pk", filter=Q(place__lt=theirs)),
            level=Count("pk", filter=Q(place=theirs)),
            behind=Count("pk", filter=Q(place__gt=theirs)),
        )
    )
    duels = [Duel(rivals[player], *counts) for player, *counts in records if player in rivals]
    return sorted(duels, key=lambda duel: (-duel.games, duel.rival.pk))


def club_tables(club: Club, members: Sequence[User]) -> list[ListedTable]:
    """Members' waiting tables: public ones, and private ones that were opened for this club."""
    seats = Seat.objects.filter(user__in=members, place=None)
    waiting = Game.objects.filter(
        Q(is_public=True) | Q(club=club), status=Status.WAITING, pk__in=seats.values("game")
    )
    return listed_tables(attended(waiting).order_by("-pk")[:MOST_TABLES_SHOWN])


def _results_of(players: Sequence[int]) -> QuerySet[Result]:
    return Result.objects.filter(player__in=players, opponents=Opponents.PEOPLE, is_void=False)
