"""Joining a club, its page, and running it."""

import logging

from django.contrib import messages
from django.db import Error
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from games.accounts.models import User
from games.accounts.names import MAX_NAME_LENGTH, clean_nickname
from games.accounts.sessions import RENEW_AFTER
from games.models import Club, JoinRequest
from games.models.clubs import MAX_CLUB_NAME_LENGTH
from games.people.services import guests
from games.people.views.settings import data_file
from games.site.queries import classes_going
from games.site.routes import slow
from games.site.services import visit_club
from games.site.views.shortcuts import (
    Request,
    current_user,
    form_page,
    guesser_of,
    last_seen,
    next_path,
    origin_of,
    required_user,
    url_with_next,
    user_or_new_guest,
    with_name,
)
from games.tools.errors import BadInput, Refused
from games.words.dates import as_day
from games.words.sorting import alphabetical

from . import queries, signals
from .display import club_context, club_tables, duels_context, roster_of, running_tables
from .queries import (
    club_of_leader,
    club_of_member,
    members_of,
    needs_approval,
    pupil_of_leader,
    request_of,
    waiting_to_join,
)
from .services import membership

logger = logging.getLogger(__name__)


def club_and_leader(request: HttpRequest, club_id: int) -> tuple[Club, User]:
    """For a page that only its leaders may use."""
    return club_of_leader(club_id, current_user(request)), required_user(request)


@form_page
def invitation(request: Request, invitation: str) -> HttpResponse:
    club = membership.follow_invitation(invitation, guesser_of(request))
    if request.method == "POST":
        return _join(request, club)
    user = current_user(request)
    if user and club.memberships.filter(user=user).exists():
        return redirect(club)
    if user and needs_approval(club) and waiting_to_join(club).filter(user=user).exists():
        return redirect("club-asked", club.pk)
    return _render_invitation(request, club, nickname=user.nickname if user else "")


@form_page
def own_request(request: Request, club_id: int) -> HttpResponse:
    """It has the club's name and nothing else: not the link, which may have been renewed since."""
    user = current_user(request)
    asked = request_of(user, club_id) if user else None
    if request.method == "POST":
        if user and asked:
            membership.drop_request(club_id, user)
        return HttpResponseRedirect(next_path(request))
    if request.htmx:
        is_waiting = asked and asked.is_waiting
        return HttpResponse(status=204) if is_waiting else HttpResponseClientRefresh()
    if asked is None or asked.club.memberships.filter(user=asked.user_id).exists():
        return redirect(club_of_member(club_id, user))
    context = {"asked": asked, "club": asked.club, "longest_nickname": MAX_NAME_LENGTH}
    return render(request, "clubs/asked.html", context)


@form_page
def requests(request: Request, club_id: int) -> HttpResponse:
    """`yes` is one person's id. `no` is the ids of any number, with spaces between."""
    club, leader = club_and_leader(request, club_id)
    waiting = waiting_to_join(club)
    if request.method != "POST":
        if not request.htmx:
            return redirect(club.own_page)
        return render(request, "clubs/_fresh_requests.html", {"club": club, "waiting": waiting})
    people = {str(each.user_id): each.user_id for each in waiting}
    if "yes" in request.POST:
        try:
            member = membership.let_in(club_id, leader, people.get(request.POST["yes"], 0))
        except Refused as refusal:
            messages.error(request, str(refusal))
        else:
            messages.success(request, with_name(_("%(name)s has joined."), member.familiar_name))
    else:
        named = people.keys() & request.POST.get("no", "").split(maxsplit=membership.MOST_WAITING)
        membership.turn_away(club_id, leader, [people[key] for key in named])
    return HttpResponseRedirect(next_path(request) if "next" in request.POST else club.own_page)


def welcome(request: Request, club: Club) -> None:
    # Translators: the name is a club's.
    messages.success(request, with_name(_("Welcome to %(name)s!"), club.name))


def _join(request: Request, club: Club) -> HttpResponse:
    user = current_user(request)
    typed = request.POST.get("nickname") if user is None or user.is_guest else None
    try:
        clean_nickname(typed or "")
    except BadInput as error:
        return _render_invitation(request, club, error.status, nickname=typed, nickname_error=error)
    if user is None:
        membership.require_room_for_newcomer(club)  # before a guest is made for nothing
    user = user_or_new_guest(request)
    is_in = membership.join_club(club, user)
    # A second tab's empty box does not wipe the name that was typed in the first.
    if typed and typed.strip():
        guests.take_name(user, typed)
    if not is_in:
        return redirect("club-asked", club.pk)
    welcome(request, club)
    return redirect(club)


def _render_invitation(
    request: Request, club: Club, status: int = 200, **form: object
) -> HttpResponse:
    """Its reader is still a stranger, so it has no name and no child."""
    is_guarded = needs_approval(club)
    context = {
        "club": club,
        "needs_approval": is_guarded,
        "faces": [] if is_guarded else [member.face for member in members_of(club)],
        "longest_nickname": MAX_NAME_LENGTH,
        "log_in_address": url_with_next("login", request.path),
    }
    return render(request, "clubs/invitation.html", context | form, status=status)


# A look at a club keeps it, and its pupils, from being cleared away.


def note_club_visit(request: HttpRequest, club: Club) -> None:
    """For a member's page. It costs no query within a day of the last."""
    user, now = current_user(request), timezone.now()
    if user is None or now - club.visited_at < RENEW_AFTER:
        return
    was_going = dict(classes_going(user, now)).get(club)
    try:
        visit_club(club, now)
    except Error as error:  # a full disk must not close the page
        logger.error("A visit to a club could not be noted: %s", error)
        return
    if was_going:
        words = _("These pupils would have been deleted on %(date)s. Your visit has kept them.")
        messages.info(request, words % {"date": as_day(was_going)})


@require_safe
@never_cache
def my_clubs(request: Request) -> HttpResponse:
    return _render_my_clubs(request)


@require_http_methods(["GET", "HEAD", "POST"])
def create(request: Request) -> HttpResponse:
    if request.method != "POST":
        return redirect("clubs")  # where the form is
    user, name = required_user(request), request.POST.get("name", "")
    try:
        club = membership.create_club(user, name)
    except Refused as refusal:
        return _render_my_clubs(request, refusal.status, name=name, name_error=refusal)
    return redirect(signals.club_created.answer(request=request, club=club) or club)


@require_safe
def find_invitation(request: Request) -> HttpResponse:
    """For a link that was pasted into the page, not opened."""
    link = request.GET.get("link", "")
    try:
        club = membership.follow_invitation(link, guesser_of(request))
    except Refused as refusal:
        return _render_my_clubs(request, refusal.status, link=link, link_error=refusal)
    return redirect("club-invitation", club.invitation)


@require_safe
@never_cache
def club_page(request: Request, club_id: int) -> HttpResponse:
    return _club_page(request, club_id, may_lead_on=True)


@require_safe
@never_cache
def about(request: Request, club_id: int) -> HttpResponse:
    return _club_page(request, club_id, may_lead_on=False)


def _club_page(request: Request, club_id: int, *, may_lead_on: bool) -> HttpResponse:
    user = current_user(request)
    try:
        club = queries.club_of_member(club_id, user)
    except queries.NoSuchClub:
        asked = request_of(user, club_id) if user and not request.htmx else None
        if asked and asked.state == JoinRequest.State.WAITING:
            return redirect("club-asked", club_id)
        raise
    if request.htmx:
        context = duels_context(
            club, roster_of(club), required_user(request), request.GET.get("member")
        )
        return render(request, "clubs/_duels.html", context)
    note_club_visit(request, club)
    if request_of(required_user(request), club_id):  # they have now seen the yes
        membership.drop_request(club_id, required_user(request))
        welcome(request, club)
    is_teacher = club.is_class and club in queries.classes_led_by(required_user(request))
    if may_lead_on and is_teacher and (address := signals.opening_class.answer(club=club)):
        return redirect(address)
    return _render_club(request, club)


def _back(club_id: int, fragment: str = "") -> HttpResponse:
    """To the page that has the club's forms."""
    club = Club.objects.filter(pk=club_id).first() or Club(pk=club_id)
    return redirect(club.own_page + fragment)


@require_safe
@never_cache
def tables(request: Request, club_id: int) -> HttpResponse:
    """The part of the club's page that keeps itself fresh."""
    club = queries.club_of_member(club_id, current_user(request))
    waiting = club_tables(club, queries.members_of(club), required_user(request))
    context = {
        "club": club,
        "tables": waiting,
        "running": running_tables(club, required_user(request)),
    }
    return render(request, "clubs/_tables.html", context)


@require_POST
def play(request: Request, club_id: int) -> HttpResponse:
    return redirect(membership.open_club_table(club_id, required_user(request)))


@require_POST
def bring_child(request: Request, club_id: int, child_id: int) -> HttpResponse:
    seen = last_seen(request, _("Member"))
    try:
        membership.bring_child(club_id, required_user(request), child_id, seen)
    except membership.NewMember as refusal:
        messages.error(request, str(refusal))
        return _back(club_id)
    return _back(club_id, "#children")


@require_POST
def withdraw_child(request: Request, club_id: int, child_id: int) -> HttpResponse:
    membership.withdraw_child(club_id, required_user(request), child_id)
    return _back(club_id, "#children")


@require_POST
def transfer_ownership(request: Request, club_id: int, member_id: int) -> HttpResponse:
    successor = membership.transfer_ownership(club_id, required_user(request), member_id)
    messages.success(request, with_name(_("%(name)s is now the owner."), successor.familiar_name))
    return _back(club_id)


@require_POST
def rename(request: Request, club_id: int) -> HttpResponse:
    user, name = required_user(request), request.POST.get("name", "")
    try:
        membership.rename_club(club_id, user, name)
    except BadInput as refusal:
        club = queries.club_of_member(club_id, user)
        return _render_club(request, club, refusal.status, name=name, name_error=refusal)
    messages.success(request, _("The new name is saved."))
    return _back(club_id)


@require_POST
def renew_link(request: Request, club_id: int) -> HttpResponse:
    membership.renew_link(club_id, required_user(request))
    messages.success(request, _("Here is a new link. The old one no longer works."))
    return _back(club_id)


@require_POST
def remove(request: Request, club_id: int, member_id: int) -> HttpResponse:
    member = membership.remove_member(club_id, required_user(request), member_id)
    if member.is_pupil:
        message = _("Their name and data are deleted.")  # no name: a reply is kept for a while
    else:
        message = _("%(name)s is no longer a member.")
    messages.success(request, with_name(message, member.familiar_name))
    if "next" in request.POST:
        return HttpResponseRedirect(next_path(request))
    return _back(club_id)


@require_POST
def leave(request: Request, club_id: int) -> HttpResponse:
    membership.leave_club(club_id, required_user(request))
    messages.success(request, _("You have left."))
    return redirect("clubs")


@slow
@require_POST
def close(request: Request, club_id: int) -> HttpResponse:
    if membership.close_club(club_id, required_user(request)):
        messages.success(request, _("The class is closed, and its pupils are deleted."))
    else:
        messages.success(request, _("The club is closed. Everyone keeps their games."))
    return redirect("clubs")


def _render_my_clubs(request: Request, status: int = 200, **form: object) -> HttpResponse:
    user = current_user(request)
    clubs = queries.clubs_of(user) if user else []
    has_only_classes = clubs and all(club.is_class for club in clubs)
    context = {
        "heading": _("Classes") if has_only_classes else _("Clubs"),
        "clubs": sorted(clubs, key=lambda club: alphabetical(club.name)),
        "longest_name": MAX_CLUB_NAME_LENGTH,
        "sign_up_address": url_with_next("signup", reverse("clubs")),
    }
    return render(request, "clubs/list.html", context | form, status=status)


def _render_club(request: Request, club: Club, status: int = 200, **form: object) -> HttpResponse:
    # A class is no contest, so its ranking is shown only when it is asked for.
    has_scores = not club.is_class or bool({"scores", "member"} & request.GET.keys())
    context = club_context(
        club,
        required_user(request),
        origin_of(request),
        request.GET.get("member"),
        has_scores=has_scores,
    )
    return render(request, "clubs/page.html", context | form, status=status)


@slow
@require_safe
@never_cache
def download_pupil_data(request: Request, club_id: int, pupil_id: int) -> HttpResponse:
    pupil = pupil_of_leader(club_id, current_user(request), pupil_id)
    return data_file(request, pupil, f"trash-pupil-{pupil.pk}.json")
