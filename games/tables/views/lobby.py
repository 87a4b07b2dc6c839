"""Finding a game: the lists, quick match and a typed code."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.models import Edition, Length
from games.rules.options import MAX_SEATS
from games.site.views import idempotency
from games.site.views.shortcuts import Request, current_user, guesser_of, user_or_new_guest
from games.tables.queries import quick_match as quick_match_queries
from games.tables.queries.lobby import CASUAL, RATED, Choice, PublicLists, own_tables
from games.tables.queries.lookup import look_up
from games.tables.services import hosting
from games.tables.services import quick_match as quick_match_services
from games.tools.errors import BadInput, NoSuchTable, TooMany

STAKES = [(CASUAL, gettext_lazy("Casual")), (RATED, gettext_lazy("Rated"))]
# Those that suit every edition.
QUICK_MATCH_SIZES = range(2, min(MAX_SEATS.values()) + 1)


class QuickMatchForm(forms.Form):
    edition = forms.ChoiceField(choices=Edition.choices, required=False)
    length = forms.ChoiceField(choices=Length.choices, required=False)
    seats = forms.IntegerField(min_value=2, max_value=6, required=False)


@require_safe
@never_cache
def lobby(request: Request) -> HttpResponse:
    user, choice = current_user(request), Choice.read(request.GET)
    to_join, to_watch = PublicLists([choice]).pages(choice)
    context = {
        "own": own_tables(user) if user else [],
        "open": to_join,
        "watch": to_watch,
        "choice": choice,
        "csrf": idempotency.form_fields(request),
        "socket_address": reverse("lobby", "games.tables.live"),
        "offers_filters": bool(choice.is_filtered or to_join.tables or to_watch.tables),
        "editions": Edition.choices,
        "lengths": Length.choices,
        "stakes": STAKES,
        "quick_match_sizes": [(size, size) for size in QUICK_MATCH_SIZES],
    }
    return render(
        request,
        "tables/lobby/_lists.html" if request.htmx else "tables/lobby/page.html",
        context,
    )


@require_POST
def quick_match(request: Request) -> HttpResponse:
    form = QuickMatchForm(request.POST)
    if not form.is_valid():
        raise BadInput(_("Choose an edition, a length and 2 to 6 seats."))
    edition = form.cleaned_data["edition"] or Edition.CLASSIC
    length, seats = form.cleaned_data["length"] or Length.HAND, form.cleaned_data["seats"] or 2
    if seats > (most := MAX_SEATS[edition]):
        refusal = ngettext(
            "%(edition)s is for 2 to %(most)s player.",
            "%(edition)s is for 2 to %(most)s players.",
            most,
        )
        raise BadInput(refusal % {"edition": Edition(edition).label, "most": most})
    user = user_or_new_guest(request)
    # A person's earlier press may have been answered to a page that they reloaded, or another tab.
    unseen = quick_match_queries.unseen_game(user.pk) if idempotency.FIELD in request.POST else None
    return redirect(unseen or quick_match_services.quick_match(user, edition, length, seats))


@require_POST
def open_public_table(request: Request) -> HttpResponse:
    user = user_or_new_guest(request)
    return redirect(hosting.open_table(user, is_public=True, **hosting.last_choices(user)))


@require_safe
@never_cache
def join_by_code(request: Request) -> HttpResponse:
    """Only finds the table. Sitting down is still a click on its page."""
    typed, problem, status = request.GET.get("code", "").replace("\0", ""), "", 200
    if typed.strip():
        try:
            return redirect(look_up(typed, guesser_of(request), current_user(request)))
        except (NoSuchTable, TooMany) as refusal:
            problem, status = str(refusal), refusal.status
    return render(
        request, "tables/lobby/join.html", {"typed": typed, "problem": problem}, status=status
    )
