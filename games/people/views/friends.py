"""The people whom someone knows: challenging them, and blocking them."""

from collections.abc import Iterable

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.accounts.models import User
from games.models import Block
from games.people.forms import ReportForm
from games.people.queries.acquaintance import account_named, kept_apart_from, met_by_household
from games.people.queries.household import parents_of
from games.people.queries.scores import MOST_LISTED, Friend, friends_of
from games.people.services import household as household_services
from games.people.services.moderation import report_name
from games.site.views.shortcuts import (
    current_user,
    form_page,
    network_of,
    next_path,
    page,
    posted,
    required_user,
    url_with_next,
    with_name,
)
from games.tables.services import challenges
from games.words.sorting import alphabetical

PAGE_SIZE = 20


@require_safe
@never_cache
def people(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    if user is None:
        return HttpResponseRedirect(url_with_next("login", reverse("people")))
    friends = friends_of(user)
    listed = {friend.user.pk for friend in friends} | kept_apart_from(user)
    others = _by_name(met_by_household(user).exclude(pk__in=listed)[:MOST_LISTED])
    shown = Paginator([*friends, *others], PAGE_SIZE).get_page(request.GET.get("page"))
    blocks = Block.objects.filter(user__in=parents_of(user.household_id))
    context = {
        "page": shown,
        "friends": [each for each in shown if isinstance(each, Friend)],
        "others": [each for each in shown if isinstance(each, User)],
        "blocked": _by_name(User.objects.filter(pk__in=blocks.values("blocked"))),
    }
    return render(request, "people/friends.html", context)


@require_POST
def challenge(request: HttpRequest, person_id: int) -> HttpResponse:
    return redirect(challenges.challenge(required_user(request), person_id))


@require_POST
def block(request: HttpRequest, person_id: int) -> HttpResponse:
    other = household_services.block(required_user(request), person_id)
    message = _("%(name)s is blocked, and will not be told.")
    messages.success(request, with_name(message, other.familiar_name))
    return redirect("people")


@require_POST
def unblock(request: HttpRequest, person_id: int) -> HttpResponse:
    household_services.unblock(required_user(request), person_id)
    return redirect("people")


def _by_name(people: Iterable[User]) -> list[User]:
    return sorted(people, key=lambda person: alphabetical(person.familiar_name))


@form_page
def report(request: HttpRequest, name: str) -> HttpResponse:
    account = account_named(name)
    if account is None or not account.is_active:
        raise Http404
    back = next_path(request)
    if back == reverse("home"):
        back = reverse("profile", args=[account.username])
    form = ReportForm(posted(request))
    if not form.is_valid():
        return page(request, "report", form=form, account=account, next=back)
    report_name(account, form.cleaned_data["reason"], current_user(request), network_of(request))
    messages.success(request, _("Thank you. An admin will look at that name."))
    return HttpResponseRedirect(back)
