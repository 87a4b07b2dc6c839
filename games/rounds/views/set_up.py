"""Setting up a club's game, and how each child plays it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from django import forms
from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.accounts.models import CARD_SET_LENGTH, PlayStyle, User
from games.card_sets.catalogue import CardSet
from games.card_sets.queries import sets_for
from games.clubs.display import Member, roster_of
from games.clubs.queries import way_of
from games.clubs.services.ways import AS_AT_HOME
from games.clubs.views import club_and_leader
from games.models import Club, Speed
from games.people.forms import HEAD_STARTS
from games.rounds.queries import FIXED_OPTIONS, options_of
from games.rounds.services.set_up import save_game, save_way
from games.site.views.shortcuts import Request, cleaned, form_page
from games.tables.display.context import STYLE_HINTS
from games.tables.display.options_form import options_form
from games.tables.forms import SetupForm
from games.tools import limits
from games.tools.errors import BadInput


class GameForm(SetupForm):
    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        for name in FIXED_OPTIONS:
            del self.fields[name]


class WayForm(forms.Form):
    """What is left empty stays as it is."""

    card_set = forms.SlugField(
        label=gettext_lazy("Card set"), max_length=CARD_SET_LENGTH, required=False
    )
    style = forms.ChoiceField(
        label=gettext_lazy("Way to play"), choices=PlayStyle.choices, required=False
    )
    head_start = forms.TypedChoiceField(
        label=gettext_lazy("Head start"),
        choices=[(spots, spots) for spots in (0, *HEAD_STARTS)],
        coerce=int,
        empty_value="",
        required=False,
    )


class Child(NamedTuple):
    member: Member
    way: str  # unless it is the usual one
    head_start: int
    is_ticked: bool


@form_page
def set_up(request: Request, club_id: int) -> HttpResponse:
    """The children's form says whom it is `for`. Any other is the game's."""
    club, leader = club_and_leader(request, club_id)
    children = [member for member in roster_of(club).values() if member.user.is_child]
    options: dict[str, Any] = {}
    if request.method != "POST":
        return _page(request, club, children, options)
    limits.TABLE_ACTIONS.spend(leader.pk)
    try:
        if "for" in request.POST:
            _save_way(request, club, leader, children)
        else:
            save_game(club_id, leader, options := cleaned(GameForm(request.POST)))
            messages.success(request, _("The set-up is saved."))
    except BadInput as refusal:
        messages.error(request, str(refusal))
        return _page(request, club, children, options, refusal.status)
    return redirect("club-set-up", club_id)


def _save_way(request: Request, club: Club, leader: User, children: Sequence[Member]) -> None:
    whom, sent = request.POST["for"], request.POST.getlist("child")
    ticked = None if whom == "all" else {each.pk for each in children if str(each.pk) in sent}
    way = {name: value for name, value in cleaned(WayForm(request.POST)).items() if value != ""}
    if ticked is not None and not ticked:
        raise BadInput(_("Tick some children first, or give it to everyone."))
    if not way and whom != "home":
        raise BadInput(_("Choose a card set, a way to play or a head start first."))
    count = save_way(club.pk, leader, ticked, AS_AT_HOME if whom == "home" else way)
    done = ngettext("Saved for %(count)s child.", "Saved for %(count)s children.", count)
    messages.success(request, done % {"count": count})


def _page(
    request: Request,
    club: Club,
    children: Sequence[Member],
    options: dict[str, Any],
    status: int = 200,
) -> HttpResponse:
    chosen = options_of(club) | options
    context = {
        "club": club,
        "form": options_form(chosen, people=2, bots=0),
        "setup": {"options": chosen},
        "speeds": Speed.choices,
        "groups": _by_card_set(club, children, request.POST.getlist("child")),
        "has_visitors": any(not each.user.is_pupil for each in children),
        "styles": STYLE_HINTS.items(),
        "head_starts": HEAD_STARTS,
        "sent": request.POST,
    }
    return render(request, "rounds/set_up.html", context, status=status)


def _by_card_set(
    club: Club, children: Sequence[Member], ticked: Sequence[str]
) -> list[tuple[CardSet | None, list[Child]]]:
    """The easiest first. None stands for a family's own set, which the club does not see."""
    sets = sets_for(club)
    groups: dict[CardSet | None, list[Child]] = defaultdict(list)
    for member in children:
        style, key, head_start = way_of(member.membership)
        way = "" if style == PlayStyle.COUNTING else str(PlayStyle(style).label)
        groups[sets.get(key)].append(Child(member, way, head_start, str(member.pk) in ticked))
    return [(cards, groups[cards]) for cards in (*sets.values(), None) if cards in groups]
