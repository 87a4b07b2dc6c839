"""A cup's page, and the form that starts one."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.accounts.models import User
from games.clubs.display import Member, Roster, roster_of, running_tables
from games.clubs.queries import NoSuchClub, club_of_member, leaders_among
from games.clubs.views import club_and_leader
from games.models import Club, Cup
from games.rounds import queries
from games.rounds.queries import here_among, latest_round
from games.rounds.services.leading import MOST_ROUNDS, start_cup
from games.site.views.shortcuts import Request, cleaned, current_user
from games.tools import limits
from games.tools.errors import Refused
from games.words.sorting import alphabetical

from .board import seen_round

LENGTHS = range(2, MOST_ROUNDS + 1)
USUAL_LENGTH = 3


class CupForm(forms.Form):
    length = forms.IntegerField(label=gettext_lazy("Rounds"), min_value=1, max_value=MOST_ROUNDS)
    over_days = forms.BooleanField(required=False)


class Line(NamedTuple):
    rank: int
    member: Member | None  # None for someone who has left the club
    stars: int
    games: int


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def new_cup(request: Request, club_id: int) -> HttpResponse:
    club, leader = club_and_leader(request, club_id)
    if request.method != "POST":
        cup = queries.open_cup(club)
        return redirect(cup) if cup else _form_page(request, club)
    try:
        entered = cleaned(CupForm(request.POST))
        limits.ROUNDS.spend(leader.pk)
        chosen = _ticked(request, roster_of(club)) if entered["over_days"] else None
        cup = start_cup(club_id, leader, entered["length"], chosen, seen_round(request))
    except Refused as refusal:
        messages.error(request, str(refusal))
        return _form_page(request, club, refusal.status)
    return redirect(cup) if cup.is_over_days else redirect("club-board", club_id)


@require_safe
@never_cache
def cup_page(request: Request, club_id: int, cup_id: int) -> HttpResponse:
    user = current_user(request)
    club = club_of_member(club_id, user)
    cup = club.cups.filter(pk=cup_id).first()
    if cup is None or user is None:
        raise NoSuchClub(_("There is no such cup."))
    template = "rounds/_cup.html" if request.htmx else "rounds/cup.html"
    return render(request, template, cup_context(cup, user))


def cup_context(cup: Cup, user: User) -> dict[str, Any]:
    club = cup.club
    roster, rows = roster_of(club), queries.standings(cup)
    return {
        "club": club,
        "cup": cup,
        "me": roster.get(user.pk),
        "is_leader": user.pk in leaders_among([each.membership for each in roster.values()]),
        "is_cancelled": queries.is_cancelled(cup),
        "rounds_dealt": cup.rounds.count(),
        "lines": _lines(rows, roster),
        "podium": [_lines(step, roster) for step in queries.podium(rows) if cup.ended_at],
        "running": [] if cup.ended_at else running_tables(club, user, cup),
    }


def _lines(rows: Sequence[queries.CupRow], roster: Roster) -> list[Line]:
    lines = [Line(row.rank, roster.get(row.user_id or 0), row.stars, row.games) for row in rows]
    return sorted(lines, key=_rank_and_name)


def _rank_and_name(line: Line) -> tuple[object, ...]:
    return line.rank, not line.member, alphabetical(line.member.shown_name if line.member else "")


def _ticked(request: Request, roster: Roster) -> set[int]:
    return {pk for pk in roster if str(pk) in request.POST.getlist("players")}


def _form_page(request: Request, club: Club, status: int = 200) -> HttpResponse:
    roster, last = roster_of(club), latest_round(club)
    memberships = [member.membership for member in roster.values()]
    here = here_among(memberships, timezone.now())
    is_class = club.is_class
    if request.method == "POST":
        ticked, is_over_days = _ticked(request, roster), "1" in request.POST.getlist("over_days")
    else:
        ticked = set(roster) - (leaders_among(memberships) if is_class else set())
        is_over_days = not is_class and len(here) < 2
    context = {
        "club": club,
        "seen": last.number if last else 0,
        "lengths": [(str(n), n) for n in LENGTHS],
        "length": request.POST.get("length", str(USUAL_LENGTH)),
        "here": len(here),
        "is_over_days": is_over_days,
        "members": [(m, m.pk in ticked) for m in roster.values() if not m.membership.is_lost],
    }
    return render(request, "rounds/new_cup.html", context, status=status)
