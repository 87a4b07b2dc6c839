"""A parent's pages about their children, and a child's page about themselves."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.accounts.models import User
from games.accounts.throttle import ACCOUNT_CHANGES
from games.models import Excluded
from games.models.results import WHY_UNCOUNTED
from games.people.forms import ChildForm, SignUpForm
from games.people.queries.devices import devices_of
from games.people.queries.household import (
    NotYourChild,
    child_of,
    household,
)
from games.people.queries.scores import pairings_of, scores_of
from games.people.services import children
from games.people.services import household as household_services
from games.results.queries import PlayedGame, history_page
from games.site.routes import slow
from games.site.views.shortcuts import (
    Request,
    current_user,
    form_page,
    network_of,
    page,
    posted,
    shown_at,
    with_name,
)
from games.tables.display import describe
from games.tools import limits

from .handover import gate_form
from .settings import confirmation, data_file


def about_child(view: Callable[[Request, User, User], HttpResponse]) -> Callable[..., HttpResponse]:
    """The view gets the guardian and the child. Nobody else can tell a child from no child."""

    def checked(request: Request, child_id: int) -> HttpResponse:
        guardian = current_user(request)
        if guardian is None:
            raise NotYourChild
        child = child_of(guardian, child_id)
        if request.method == "POST":
            ACCOUNT_CHANGES.spend(guardian.pk)
        return view(request, guardian, child)

    return form_page(checked)


# One person's score and games, for a guardian's page and for /me/.


MOST_STARS = 30


@require_safe
@never_cache
def my_games(request: Request) -> HttpResponse:
    """For those who have no profile."""
    user = current_user(request)
    if user is None:
        return redirect("home")
    if not user.is_guest:
        return redirect("profile", user.username)
    if request.htmx:
        return history_alone(request, user)
    return render(request, "people/household/my_games.html", score_and_history(request, user))


def history_alone(request: Request, player: User) -> HttpResponse:
    return render(request, "people/household/_history.html", _history(request, player))


def score_and_history(request: Request, player: User) -> dict[str, Any]:
    [score] = scores_of([player])
    return _history(request, player) | {
        "score": score,
        "stars": range(min(score.wins, MOST_STARS)),
        "more_stars": max(score.wins - MOST_STARS, 0),
        "pairings": pairings_of(player, list(household(player.household_id))),
    }


def _history(request: Request, player: User) -> dict[str, Any]:
    history = history_page(player, player, request.GET.get("page", ""))
    games = [(_without_small_print(game), describe.title(game)) for game in history]
    return {"player": player, "history": history, "games": games}


def _without_small_print(game: PlayedGame) -> PlayedGame:
    """They are on no leaderboard, so only what their own score leaves out needs a word."""
    if game.remark == str(WHY_UNCOUNTED[Excluded.TRAIL]) and not game.is_win:
        return game._replace(remark=_("A loss on the trail does not count"))
    is_about_boards = any(game.remark == str(WHY_UNCOUNTED[why]) for why in Excluded)
    return game._replace(remark="") if is_about_boards else game


# A guardian's pages about one child.


@about_child
def settings(request: Request, guardian: User, child: User) -> HttpResponse:
    if request.htmx and request.method == "GET":
        return history_alone(request, child)
    form = ChildForm(
        child, list(household(guardian.household_id).exclude(pk=child.pk)), posted(request)
    )
    if form.is_valid():
        details = form.details()
        with form.showing_clashes():
            children.change_child(child, details)
            messages.success(request, with_name(_("Saved for %(name)s."), details.name))
            return redirect("child", child.pk)
    games = score_and_history(request, child)
    return page(
        request, "household/child", child=child, form=form, devices=devices_of(child), **games
    )


@slow
@about_child
def download(request: Request, guardian: User, child: User) -> HttpResponse:
    return data_file(request, child, f"trash-child-{child.pk}.json")


@slow
@about_child
def delete(request: Request, guardian: User, child: User) -> HttpResponse:
    form = confirmation(request, guardian)
    if not form.is_valid():
        return page(request, "household/delete", child=child, form=form)
    household_services.delete_child(child)
    messages.success(request, _("Their name and data are deleted."))
    return redirect("household")


@about_child
def make_account(request: Request, guardian: User, child: User) -> HttpResponse:
    children.require_not_banned(child)
    form, check = SignUpForm(posted(request)), gate_form(request) if guardian.is_guest else None
    if form.is_valid() and (check is None or check.is_valid()):
        limits.SIGN_UPS.spend(network_of(request))
        typed = form.cleaned_data
        with shown_at(form, "username"):
            account = household_services.make_account(
                child, typed["username"], typed["password"], typed["email"]
            )
            message = _("The account is ready. Its name for logging in is %(name)s.")
            messages.success(request, with_name(message, account.username))
            return redirect("household")
    return page(
        request, "household/account", child=child, form=form, check=check, devices=devices_of(child)
    )
