"""Setting up a club's rounds, and its cups."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from django import forms
from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.accounts.models import PlayStyle, User
from games.clubs.display import Member, Roster, roster_of, running_tables
from games.clubs.queries import NoSuchClub, club_of_member, leaders_among
from games.clubs.views import club_and_leader
from games.models import Club, Cup, Speed
from games.people.forms import HEAD_STARTS
from games.rounds import queries
from games.rounds.queries import FIXED_OPTIONS, here_among, latest_round, options_of
from games.rounds.services.leading import MOST_ROUNDS, WayToPlay, save_set_up, start_cup
from games.site.views.shortcuts import Request, cleaned, current_user
from games.tables.display.context import STYLE_HINTS
from games.tables.display.options_form import options_form
from games.tables.forms import SetupForm
from games.tools import limits
from games.tools.errors import BadInput, Refused
from games.words.sorting import alphabetical

from .board import seen_round

EVERYONE = "all"  # in place of a user's id


class Row(NamedTuple):
    member: Member
    way: WayToPlay
    head_starts: str  # the options of its menu


class ClubSetUpForm(SetupForm):
    def __init__(self, data: QueryDict, children: Sequence[Member]) -> None:
        super().__init__(data)
        for name in FIXED_OPTIONS:
            del self.fields[name]
        self.children = children
        for key in (EVERYONE, *(child.pk for child in children)):
            self.fields[f"style-{key}"] = forms.ChoiceField(
                label=_("Way to play"), choices=PlayStyle.choices, required=False
            )
            self.fields[f"head_start-{key}"] = forms.TypedChoiceField(
                label=_("Head start"),
                choices=[(spots, spots) for spots in (0, *HEAD_STARTS)],
                coerce=int,
                empty_value=None,
                required=False,
            )

    def clean(self) -> dict[str, Any]:
        return {"options": super().clean(), "ways": self._ways()}

    def _ways(self) -> dict[int, WayToPlay]:
        """A child who was added after the page was drawn is left as they are."""
        entered, ways = self.cleaned_data, {}
        for child in self.children:
            if f"style-{child.pk}" in self.data:
                starts = (entered.get(f"head_start-{key}") for key in (EVERYONE, child.pk))
                ways[child.pk] = WayToPlay(
                    entered.get(f"style-{EVERYONE}") or entered.get(f"style-{child.pk}", ""),
                    next((spots for spots in starts if spots is not None), None),
                )
        return ways


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def set_up(request: Request, club_id: int) -> HttpResponse:
    club, leader = club_and_leader(request, club_id)
    children = [member for member in roster_of(club).values() if member.user.is_child]
    if request.method != "POST":
        return _page(request, club, children, {}, {})
    entered: dict[str, Any] = {"options": {}, "ways": {}}
    try:
        entered = cleaned(ClubSetUpForm(request.POST, children))
        save_set_up(club_id, leader, entered["options"], entered["ways"])
    except BadInput as refusal:
        messages.error(request, str(refusal))
        return _page(request, club, children, **entered, status=refusal.status)
    messages.success(request, _("The set-up is saved."))
    return redirect("club-set-up", club_id)


def _page(
    request: Request,
    club: Club,
    children: Sequence[Member],
    options: dict[str, Any],
    ways: dict[int, WayToPlay],
    status: int = 200,
) -> HttpResponse:
    @cache  # a class has few different ones, and they are most of each row's cost
    def head_starts(spots: int | None) -> str:
        menu = {"head_starts": HEAD_STARTS, "chosen": spots}
        return render_to_string("tables/_head_starts.html", menu)

    chosen = options_of(club) | options
    own_ways = [(child, ways.get(child.pk) or _stored_way(child)) for child in children]
    context = {
        "club": club,
        "form": options_form(chosen, people=2, bots=0),
        "setup": {"options": chosen},
        "speeds": Speed.choices,
        "rows": [Row(child, way, head_starts(way.head_start)) for child, way in own_ways],
        "styles": STYLE_HINTS.items(),
        "head_starts": head_starts(None),
    }
    return render(request, "rounds/set_up.html", context, status=status)


def _stored_way(child: Member) -> WayToPlay:
    """A family's child plays as their household has set, unless the club says otherwise."""
    own, stored = child.user, child.membership
    if own.is_pupil:
        head_start = own.head_start if stored.head_start is None else stored.head_start
        return WayToPlay(stored.style or own.style, head_start)
    return WayToPlay(stored.style, stored.head_start)


# A cup's page, and the form that starts one.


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
        raise NoSuchClub(_("This club has no such cup."))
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
    is_class = any(member.user.is_pupil for member in roster.values())
    if request.method == "POST":
        ticked, is_over_days = _ticked(request, roster), "1" in request.POST.getlist("over_days")
    else:
        ticked = set(roster) - (leaders_among(memberships) if is_class else set())
        is_over_days = not is_class and len(here) < 2
    context = {
        "club": club,
        "seen": last.number if last else 0,
        "lengths": [(n, str(n) == request.POST.get("length", str(USUAL_LENGTH))) for n in LENGTHS],
        "here": len(here),
        "is_over_days": is_over_days,
        "members": [(m, m.pk in ticked) for m in roster.values() if not m.membership.is_lost],
    }
    return render(request, "rounds/new_cup.html", context, status=status)
