"""The offer to keep what a guest had, after a login on their device."""

from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from games.accounts.backend import BACKEND
from games.accounts.guests import AVATAR_NAMES
from games.accounts.models import User
from games.people.queries.devices import kind_of_device, outlasts
from games.people.queries.guest_merge import (
    Clash,
    Offer,
    clashes,
    offer_to,
    waiting_guest,
)
from games.people.queries.sessions import CHOSEN_CHILD, person_of
from games.people.services import devices, guest_merge
from games.site.routes import slow
from games.site.views import idempotency
from games.site.views.shortcuts import (
    current_user,
    form_page,
    next_path,
    page,
    url_with_next,
    with_name,
)
from games.tools.errors import BadInput, Refused
from games.words.sentences import listed_names

from .handover import leave_nothing_behind

GUEST_ON_OFFER = "games.guest_on_offer"  # in the account's session, until they are kept
_WARNED = "games.warned_of_offer"


class GuestLogin:
    """One login's part in it. Logging in empties the session, so make this first."""

    def __init__(self, request: HttpRequest) -> None:
        self.request = request
        self.before = current_user(request)
        self.guest = waiting_guest(request.session.get(GUEST_ON_OFFER))
        self.has_more = self.guest is not None

    def bring_games(self, account: User) -> None:
        if self.before and self.before != account:
            if self.before.is_guest:
                self.guest = self.before
            else:
                leave_nothing_behind(self.request, self.before)
            if self.guest:
                # A guest who can come back is more likely someone else, whose games must stay.
                key = self.request.session.session_key or ""
                is_lost = not outlasts(self.guest, key)
                self.has_more = guest_merge.bring_along(
                    self.guest, account, key, with_games=is_lost, is_lost=is_lost
                )

    def offer_the_rest(self) -> None:
        """Once logged in."""
        if self.guest and self.has_more:
            self.request.session[GUEST_ON_OFFER] = self.guest.pk


def give_back_to_guest(request: HttpRequest, guest_id: int, child_id: int | None) -> None:
    """However the account's login has ended. The two ids are from its session."""
    if auth.get_user(request).pk or (offer := guest_merge.give_back(guest_id)) is None:
        return
    auth.login(request, guest := offer.guest, BACKEND)
    if guest.devices.exists():
        note_device(request, guest, by_card=offer.by_card)
    if child_id:
        request.session[CHOSEN_CHILD] = child_id  # so the gate still stands
        request.user = person_of(request)
    else:
        welcome = _("This browser is %(name)s’s again.")
        messages.info(request, with_name(welcome, guest.familiar_name))


def warn_before_logout(request: HttpRequest) -> HttpResponse | None:
    """Once, and only from a page. Whoever comes next would find the guest's children here."""
    offer = current_offer(request)
    if not (offer and offer.has.children and idempotency.FIELD in request.POST):
        return None
    if request.session.get(_WARNED) == offer.guest.pk:
        return None
    request.session[_WARNED] = offer.guest.pk
    messages.info(request, _("Before you log out, say whether this was you."))
    return redirect("keep")


def current_offer(request: HttpRequest) -> Offer | None:
    user = current_user(request)
    if user is None or user.is_child or GUEST_ON_OFFER not in request.session:
        return None
    return offer_to(user, request.session[GUEST_ON_OFFER])


@slow
@form_page
def answer_offer(request: HttpRequest) -> HttpResponse:
    """Its page asks about children whom the two households could not tell apart."""
    account, offer = current_user(request), current_offer(request)
    if account is None or offer is None:
        if request.method == "POST":
            messages.info(request, str(guest_merge.NothingOnOffer()))
        return HttpResponseRedirect(next_path(request))
    problem, status, found = "", 200, clashes(offer.guest, account)
    if request.method == "POST":
        try:
            _act(request, account, offer.guest, found)
        except guest_merge.Unsettled:
            return redirect(url_with_next("keep", next_path(request)))
        except guest_merge.NothingOnOffer as answered:
            messages.info(request, str(answered))
        except Refused as refusal:
            problem, status = str(refusal), refusal.status
        if not problem:
            return HttpResponseRedirect(next_path(request))
    worn = {each.avatar for each in (account, *account.own_children, *offer.has.children)}
    faces = {avatar: label for avatar, label in AVATAR_NAMES.items() if avatar not in worn}
    suggested = iter(faces)
    questions = [
        (clash, _sent(request, clash) or guest_merge.Settlement(avatar=next(suggested, "")))
        for clash in found
    ]
    names = [child.familiar_name for child in offer.has.children]
    return page(
        request,
        "keep",
        status,
        offer=offer,
        problem=problem,
        children=listed_names(names) if names else "",
        questions=questions,
        faces=faces.items(),
    )


def _act(request: HttpRequest, account: User, guest: User, found: list[Clash]) -> None:
    answer_offer = request.POST.get("answer")
    if answer_offer == "no":
        guest_merge.decline(guest.pk)
        promise = _("%(name)s gets this browser back when you log out.")
        messages.info(request, with_name(promise, guest.familiar_name))
        return
    if answer_offer not in ("keep", "children"):
        raise BadInput(_("Pick one of the answers."))
    settlements = {clash.child.pk: sent for clash in found if (sent := _sent(request, clash))}
    has_new_face = guest_merge.keep(
        account, guest.pk, settlements, only_children=answer_offer == "children"
    )
    if answer_offer == "keep":
        del request.session[GUEST_ON_OFFER]
        kept = _("Kept!") if account.is_guest else _("Kept! It is all in your account now.")
        messages.success(request, kept)
    else:
        messages.success(request, _("Your family has grown."))
    if has_new_face:
        messages.info(request, _("A child had your face, so you have another now."))


def _sent(request: HttpRequest, clash: Clash) -> guest_merge.Settlement | None:
    same, name, avatar = (
        request.POST.get(f"{field}-{clash.child.pk}", "") for field in ("same", "name", "avatar")
    )
    return guest_merge.Settlement(same == "yes", name, avatar) if same in ("yes", "no") else None


def note_device(request: HttpRequest, person: User, *, by_card: bool = False) -> None:
    """So that this browser can be listed, logged out, and passed to a twin."""
    if request.session.session_key is None:
        request.session.save()
    kind = kind_of_device(request.headers.get("User-Agent", ""))
    devices.note_device(person, request.session.session_key or "", kind, by_card=by_card)


def note_own_device(request: HttpRequest) -> None:
    """For a guest who may soon have other devices than the one on which they began."""
    if (user := current_user(request)) and user.is_guest and not user.is_child:
        note_device(request, user)
