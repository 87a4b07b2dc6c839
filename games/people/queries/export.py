"""Everything that the site keeps about one person, for them to download."""

import json
from collections.abc import Iterator
from typing import Any

from django.db.models import F
from django.urls import reverse
from django.utils import timezone, translation

from games.accounts.models import User, style_for_programs
from games.clubs.queries import members_of
from games.models import Excluded, Report, Result, Seat, Standing, Status
from games.models.results import WHY_UNCOUNTED
from games.people import signals

from .devices import devices_of


def results_and_clubs(user: User) -> dict[str, Any]:
    """Plain JSON values, about this person alone."""
    own = Result.objects.filter(player=user.pk).annotate(code=F("game__code")).order_by("pk")
    with translation.override(None):  # the format is the same in every language
        results = [_result(result, result.code) for result in own.iterator()]
    memberships = (
        user.memberships.filter(club__household=None).select_related("club").order_by("pk")
    )
    requests = user.join_requests.filter(club__household=None)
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
            for asked in requests.select_related("club").order_by("pk")
        ],
    }


def _result(result: Result, code: str) -> dict[str, Any]:
    # The format calls the trail the ladder.
    is_trail = result.remark == str(WHY_UNCOUNTED[Excluded.TRAIL])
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
        "remark": "Ladder: not on the leaderboard" if is_trail else result.remark or None,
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


FORMAT = "trash-account/1"
SEAT_FIELDS = {
    "table": "game__code",
    "status": "game__status",
    "edition": "game__edition",
    "length": "game__length",
    "is_public": "game__is_public",
    "is_rated": "game__is_rated",
    "started_at": "game__started_at",
    "finished_at": "game__finished_at",
    "seat": "index",
    "is_shared_device": "is_extra",
    "typed_name": "nickname",
    "resigned": "resigned",
    "place": "place",
}


def my_data(user: User) -> dict[str, Any]:
    """Built from named fields alone, so that no snapshot, seed or password can slip in."""
    reports = Report.objects.order_by("pk").values("name", "reason", "created_at", "settled_at")
    handed_in = signals.exporting.answers(user=user)
    return {
        "format": FORMAT,
        "exported_at": timezone.now(),
        "account": {
            "name": user.display_name,
            "nickname": user.nickname,
            "is_guest": user.is_guest,
            "is_child": user.is_child,
            "is_pupil": user.is_pupil,
            "email": user.email,
            "avatar": user.avatar,
            "usual_avatar": user.plain_avatar,
            "card_back": user.card_back,
            "style": style_for_programs(user.style, user.card_set),
            "card_set": user.card_set,
            "children_move_up": user.children_move_up,
            "auto_wild": user.auto_wild,
            "head_start": user.head_start,
            "preferences": json.loads(user.preferences or "{}"),
            "last_set_up": json.loads(user.last_options or "null"),
            "language": user.language,
            "joined_at": user.date_joined,
            "last_login_at": user.last_login,
            "last_seated_at": user.last_seated_at,
            "last_seen_at": user.last_seen_at,
            "reset_link_issued_at": user.reset_issued_at,
            "reset_link_used_at": user.reset_used_at,
        },
        "seats": list(_seats(user)),
        **results_and_clubs(user),
        "reports_made": list(reports.filter(reporter=user)),
        "reports_about_me": list(reports.filter(reported=user)),
        "blocks": [
            {"name": block.blocked.display_name}
            for block in user.blocks.select_related("blocked").order_by("pk")
        ],
        "devices": [{"logged_in_at": one.used_at, "kind": one.kind} for one in devices_of(user)],
        **{key: part for parts in handed_in for key, part in parts.items()},
        "children": [my_data(child) for child in user.own_children],
    }


def _seats(user: User) -> Iterator[dict[str, Any]]:
    """As plain rows, since a keen player has thousands and a model costs several times as much."""
    seats = Seat.objects.filter(user=user).order_by("game_id", "index")
    for row in seats.values_list(*SEAT_FIELDS.values()).iterator():
        seat = dict(zip(SEAT_FIELDS, row, strict=True))
        is_finished = seat["status"] == Status.FINISHED
        seat["record"] = reverse("table:record", args=[seat["table"]]) if is_finished else None
        yield seat
