"""What a cup does by itself: it ends, or over days deals its next round.

It reads what is stored and listens to no event, so a restart loses nothing and a move pays nothing.
"""

import logging
from datetime import datetime

from django.db.models import Count, Exists, F, OuterRef, Q

from games.clubs.queries import memberships_of
from games.clubs.services.locking import lock_club
from games.clubs.signals import announce_club
from games.models import OPEN, Club, Cup, CupPlayer, Ending, Game, Membership
from games.rounds.queries import is_running, latest_round, open_cup, scores_so_far
from games.tools.write_locks import writing

from .dealing import deal_round

logger = logging.getLogger(__name__)


def advance_cups(now: datetime) -> None:
    """Any process may run it at any time. It locks nothing unless there is something to do."""
    for club_id in _clubs_due():
        try:
            _advance(club_id, now)
        except Exception:
            logger.exception("The cup of club %s could not move on", club_id)


def _clubs_due() -> list[int]:
    running = Game.objects.filter(round__cup=OuterRef("pk"), status__in=OPEN)
    resting = Cup.objects.filter(~Exists(running), ended_at=None).alias(dealt=Count("rounds"))
    is_due = Q(is_over_days=True) | Q(dealt__gte=F("length")) | ~Q(_has_two_players())
    return list(resting.filter(is_due).values_list("club", flat=True))


def _has_two_players() -> Exists:
    """For cups. Someone who is banned may come back, and counts."""
    staying = CupPlayer.objects.filter(user__memberships__club=F("cup__club"))
    another = staying.filter(cup=OuterRef("cup"), pk__gt=OuterRef("pk"))
    return Exists(staying.filter(Exists(another), cup=OuterRef("pk")))


def close_if_played(club: Club, now: datetime) -> None:
    """The caller holds the club's lock."""
    cup = open_cup(club)
    if cup is None or is_running(latest_round(club)):
        return
    if cup.rounds.count() >= cup.length or not _can_go_on(cup):
        close(cup, now)


def close(cup: Cup, now: datetime) -> None:
    stars, games = scores_so_far(cup)
    for player in cup.players.all():
        player.stars, player.games = stars[player.user_id or 0], games[player.user_id or 0]
        player.save(update_fields=["stars", "games"])
    cup.ended_at = now
    cup.save(update_fields=["ended_at"])
    announce_club(cup.club_id)


def entrants(cup: Cup) -> list[Membership]:
    """Those who are still in the club."""
    entered = set(cup.players.values_list("user", flat=True))
    return [each for each in memberships_of(cup.club) if each.user_id in entered]


@writing()
def _advance(club_id: int, now: datetime) -> None:
    if club := lock_club(club_id):
        close_if_played(club, now)
        cup = open_cup(club)
        if cup and cup.is_over_days and not is_running(latest_round(club)):
            deal_round(club, entrants(cup), cup, now)


def _can_go_on(cup: Cup) -> bool:
    """A cup that everyone has walked away from deals no more rounds to nobody."""
    if not cup.is_over_days:
        return Cup.objects.filter(_has_two_players(), pk=cup.pk).exists()
    last_tables = Game.objects.filter(round=latest_round(cup.club))
    return len(entrants(cup)) > 1 and last_tables.exclude(ending=Ending.EXPIRED).exists()
