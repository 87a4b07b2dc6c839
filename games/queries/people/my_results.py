"""A person's results, standings and clubs, for "Download my data"."""

from typing import Any

from django.db.models import F
from django.utils import translation

from games.accounts.models import User
from games.models import CupPlayer, Result, Standing
from games.queries.clubs.members import members_of
from games.queries.rounds.cups import standings


def results_and_clubs(user: User) -> dict[str, Any]:
    """Plain JSON values, about this person alone."""
    own = Result.objects.filter(player=user.pk).annotate(code=F("game__code")).order_by("pk")
    with translation.override(None):  # the format is the same in every language
        results = [_result(result, result.code) for result in own.iterator()]
    memberships = user.memberships.select_related("club").order_by("pk")
    entries = CupPlayer.objects.filter(user=user).select_related("cup__club")
    return {
        "results": results,
        "standings": [_standing(s) for s in user.standings.order_by("opponents", "edition")],
        "clubs": [
            {
                "name": membership.club.name,
                "joined_at": membership.joined_at.isoformat(),
                "owner": members_of(membership.club)[:1] == [user],
                "helper": membership.is_helper,
            }
            for membership in memberships
        ],
        "clubs_asked": [
            {
                "name": asked.club.name,
                "asked_at": asked.asked_at.isoformat(),
                "is_waiting": asked.is_waiting,
            }
            for asked in user.join_requests.select_related("club").order_by("pk")
        ],
        "cups": [_cup(entry) for entry in entries.order_by("pk")],
    }


def _result(result: Result, code: str) -> dict[str, Any]:
    return {
        "game": code,
        "finished_at": result.finished_at.isoformat(),
        "edition": result.edition,
        "opponents": result.opponents or None,
        "seats": result.seat_count,
        "place": result.place,
        "won": result.is_win,
        "longest_chain": result.longest_chain,
        "rating_before": result.rating_before,
        "rating_change": result.rating_change,
        "remark": result.remark or None,
    }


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


def _standing(standing: Standing) -> dict[str, Any]:
    return {
        "opponents": standing.opponents,
        "edition": standing.edition or "both",
        "games": standing.games,
        "wins": standing.wins,
        "streak": standing.streak,
        "best_streak": standing.best_streak,
        "longest_chain": standing.longest_chain,
        "rated_games": standing.rated_games,
        "rating": standing.rating if standing.shown_rating else None,
    }
