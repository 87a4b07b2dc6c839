"""Making a browser someone else's, and what would be lost by that, for every way that it can."""

from collections.abc import Callable
from typing import NamedTuple

from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _

from games.accounts.backend import BACKEND
from games.accounts.models import User
from games.people.queries.devices import can_come_back, devices_of
from games.people.queries.guest_merge import belongings, looks_after_children, waiting_guest
from games.people.queries.login_cards import is_linked
from games.people.services import guest_merge
from games.site.views.shortcuts import current_user, next_path, page, with_name
from games.tools.write_locks import writing

from .guest_merge import GUEST_ON_OFFER, note_device


class Holder(NamedTuple):
    """Whoever has the browser. A guest has no password, so perhaps nobody could be them again."""

    account: User | None  # or a parent who is a guest, and can come back by mail
    guests: list[User]  # who is logged in, or waits for a logout, and has no way back
    would_lose: User | None  # the guest who holds something
    would_orphan: User | None  # the guest whose children or pupils nobody could look after

    @property
    def must_agree(self) -> bool:
        return bool(self.account or self.would_lose)

    def lets_go(self, request: HttpRequest) -> bool:
        answer_offer = request.POST.get("leave", "no" if self.must_agree else "yes")
        return answer_offer == "yes" and not self.would_orphan

    def let_guests_go(self) -> None:
        for guest in self.guests:
            guest_merge.let_go(guest.pk)


def holder_of(request: HttpRequest) -> Holder:
    user = current_user(request)
    here = (user, waiting_guest(request.session.get(GUEST_ON_OFFER)))
    guests = [each for each in here if each and each.is_guest and not each.is_child]
    # Another device is no sure way back: its session outlasts the phone.
    guests = [each for each in guests if not can_come_back(each)]
    must_be_asked = (
        user and user not in guests and (not user.is_guest or looks_after_children(user))
    )
    return Holder(
        account=user if must_be_asked else None,
        guests=guests,
        would_lose=next((guest for guest in guests if any(belongings(guest))), None),
        would_orphan=next(filter(looks_after_children, guests), None),
    )


def log_in_afresh(request: HttpRequest, person: User) -> None:
    auth.logout(request)  # first, so that nothing of the last person's comes along
    auth.login(request, person, BACKEND)


def welcome_back(request: HttpRequest, person: User, admit: Callable[[], object]) -> HttpResponse:
    """A grown-up's page with one button, whose POST logs them in unless `admit` refuses.

    A guest who has played in this browser may be them too, so is put aside and not lost.
    """
    before, holder = current_user(request), holder_of(request)
    aside = before if before != person and before in holder.guests else None
    if before == person:
        holder = Holder(None, [], None, None)
    elif aside:
        others = [guest for guest in holder.guests if guest != aside]
        holder = holder._replace(guests=others, would_lose=next(iter(others), None))
    is_face_shown = request.POST.get("person") in (None, str(person.pk))
    if request.method != "POST" or not is_face_shown or not holder.lets_go(request):
        return page(request, "welcome_back", person=person, holder=holder)
    # One transaction, so that a renewal finds either no login, or its device too.
    with writing():
        admit()
        if before != person:
            log_in_afresh(request, person)
            # A mail or a code may be the doing of whoever has found their card.
            note_device(request, person, by_card=is_linked(person))
    if aside and guest_merge.bring_along(
        aside, person, with_games=False, is_lost=not devices_of(aside)
    ):
        request.session[GUEST_ON_OFFER] = aside.pk
    holder.let_guests_go()
    messages.success(request, with_name(_("Hello, %(name)s!"), person.familiar_name))
    return HttpResponseRedirect(next_path(request))
