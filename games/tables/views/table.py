"""The table's page, and the ways to play it without a socket."""

import time

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.accounts.models import PlayStyle
from games.models import Game, Status
from games.models.counting import TRASH
from games.people.queries.sessions import login_of
from games.people.views.sessions import banned_person
from games.rules.moves import DISCARD
from games.site.views.idempotency import form_fields
from games.site.views.shortcuts import Request, origin_of, url_with_next
from games.tables import signals
from games.tables.display import describe
from games.tables.display.context import invitation_link
from games.tables.display.prompts import help_in_words
from games.tables.display.screen import Screen, notice
from games.tables.queries import quick_match
from games.tables.queries.table import Table, load_table, table_of
from games.tables.services import reactions
from games.tables.services.moves import StaleMove, placeable_number, submit_move, submit_tap
from games.tools.codes import qr_code
from games.tools.errors import Refused

from .preferences import fate_of_browsers_choices
from .shortcuts import mark_present, refused, table_action, viewer_of, with_game

# For a wrong tap at a counting level, from a page with no socket or with no scripts at all.
STEPS_OF_HELP = 2
_HELPED = "wrong_taps"  # in the session: a game's id, its version, and how many


REFRESH_SECONDS = 2
FORM_REFRESH_SECONDS = 45  # time to fill a form in, yet often enough to stay the host
ROUND_REFRESH_SECONDS = 10  # on one's own move, to learn of a pause or of the round's end
CLOCK_WARNING_SECONDS = 6


@require_safe
@with_game
def page(request: Request, game: Game) -> HttpResponse:
    instead: HttpResponse | None = signals.opening_page.answer(request=request, game=game)
    if instead:
        return instead
    if "refresh" in request.GET:
        mark_present(request, game)
    screen = _screen(request, table_of(game))
    if request.user.pk and not screen.viewer.user_id:
        if new_table := quick_match.moved_to(game, request.user.pk):
            return redirect(new_table)
        if "unseated" in request.GET:
            messages.info(request, _("You no longer have a seat at this table."))
    if "unseated" in request.GET:
        if request.user.pk or banned_person(request):
            return redirect(game)
        return redirect(url_with_next("login", game.get_absolute_url()))
    context = {
        "code": game.code,
        "socket": reverse("table", "games.tables.live", [game.code]),
        "title": describe.title(game),
        "table": screen.whole(form_fields(request)),
        "screen": screen,
        "browser_preferences": fate_of_browsers_choices(request),
        "is_dealt": game.started_at is not None,
        "is_over": game.is_over,
        "now": time.time(),
        "last_seconds": range(CLOCK_WARNING_SECONDS + 1),
        "refresh_seconds": None if "still" in request.GET else _refresh_without_scripts(screen),
    }
    return render(request, "tables/playing/page.html", context)


@require_safe
@with_game
def poll(request: Request, game: Game) -> HttpResponse:
    """The whole table, or nothing if the revision that the page shows is current."""
    mark_present(request, game)
    if request.GET.get("revision") == str(game.revision):
        return HttpResponse(status=204)
    return HttpResponse(_screen(request, table_of(game)).update_from(None))


@require_POST
@with_game
def move(request: Request, game: Game) -> HttpResponse:
    if _is_wrong_tap(request, game):
        return _answer_wrong_tap(request, game)
    status, note = 200, ""
    try:
        sent = [request.POST.get(name) for name in ("move", "version", "first_tap")]
        submit_move(game.code, login_of(request), *sent)
        mark_present(request, game)
    except StaleMove as stale:
        status = stale.status
    except Refused as refusal:
        if not request.htmx:
            return refused(request, game, refusal)
        status, note = refusal.status, notice(str(refusal))
    if not request.htmx:
        return redirect(game)
    html = _screen(request, load_table(game.code)).update_from(None)
    return HttpResponse(html + note, status=status)


@table_action
def react(request: Request, game: Game) -> None:
    reactions.react(game.code, login_of(request), request.POST.get("react"))


@require_safe
@with_game
def invitation_picture(request: Request, game: Game) -> HttpResponse:
    link = invitation_link(origin_of(request), game.code)
    return HttpResponse(qr_code(link), content_type="image/svg+xml")


def _screen(request: Request, table: Table) -> Screen:
    return Screen.of(table, viewer_of(request).with_household(table).at(table))


def _refresh_without_scripts(screen: Screen) -> int | None:
    """Seconds until the page reloads itself, unless it is the viewer's move or all is over."""
    table, me = screen.table, screen.me
    if table.setup.status == Status.WAITING:
        has_form = screen.viewer.user_id in (None, table.setup.host_id)
        is_due = table.setup.table_kind.starts_when_full
        return FORM_REFRESH_SECONDS if has_form and not is_due else REFRESH_SECONDS
    if table.setup.status != Status.PLAYING or me is None or table.view is None:
        return None
    plays_itself = me.front.style == PlayStyle.QUICK and table.view.held is not None
    if not me.acting or plays_itself or table.timed_out or table.setup.is_paused:
        return REFRESH_SECONDS
    return ROUND_REFRESH_SECONDS if table.setup.table_kind.is_run_by_club else None


def _is_wrong_tap(request: Request, game: Game) -> bool:
    """Whether a POST of the moves' form is a wrong tap, and no move."""
    if "move" not in request.POST:
        return "tap" in request.POST
    if request.POST["move"] != DISCARD or "helps_first" not in request.POST:
        return False
    view = table_of(game).view
    return bool(view and placeable_number(view)) and _so_far(request, game) < STEPS_OF_HELP


def _answer_wrong_tap(request: Request, game: Game) -> HttpResponse:
    sent = request.POST.get("tap", TRASH), request.POST.get("version")
    try:
        view = submit_tap(game.code, login_of(request), *sent)
    except StaleMove as stale:
        return HttpResponse(status=stale.status) if request.htmx else redirect(game)
    except Refused as refusal:
        return refused(request, game, refusal)
    if request.htmx:
        return HttpResponse(status=204)
    if view and (me := _screen(request, load_table(game.code)).me):
        count = _so_far(request, game) + 1
        request.session[_HELPED] = [game.pk, game.version, count]
        messages.info(request, help_in_words(view, me.words, count))
    return redirect(game)


def _so_far(request: Request, game: Game) -> int:
    *card, count = request.session.get(_HELPED, [0])
    return int(count) if card == [game.pk, game.version] else 0
