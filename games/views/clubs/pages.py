"""/clubs/ and below."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.accounts.models import User
from games.errors import BadInput, NotAllowed, Refused
from games.models import Club, JoinRequest
from games.models.clubs import MAX_CLUB_NAME_LENGTH
from games.queries.clubs import members as queries
from games.queries.clubs.join_requests import request_of
from games.queries.clubs.tables import club_tables
from games.queries.rounds.running import running_tables
from games.services.clubs import membership
from games.views.common import Request, current_user, guesser_of
from games.views.people.pages import next_path, url_with_next, with_name
from games.views.retention import note_club_visit
from games.views.tables.base import cleaned
from games.words.sorting import alphabetical

from .context import club_context, duels_context, roster_of
from .joining import welcome


class SeenForm(forms.Form):
    seen = forms.IntegerField(label=gettext_lazy("Member"), min_value=0, required=False)


@require_safe
@never_cache
def my_clubs(request: Request) -> HttpResponse:
    return _render_my_clubs(request)


@require_http_methods(["GET", "HEAD", "POST"])
def create(request: Request) -> HttpResponse:
    if request.method != "POST":
        return redirect("clubs")  # where the form is
    user, name = _user(request), request.POST.get("name", "")
    try:
        club = membership.create_club(user, name)
    except Refused as refusal:
        return _render_my_clubs(request, refusal.status, name=name, name_error=refusal)
    return redirect("club-players" if "is_class" in request.POST else "club", club.pk)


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
    user = current_user(request)
    try:
        club = queries.club_of_member(club_id, user)
    except queries.NoSuchClub:
        asked = request_of(user, club_id) if user and not request.htmx else None
        if asked and asked.state == JoinRequest.State.WAITING:
            return redirect("club-asked", club_id)
        raise
    if request.htmx:
        context = duels_context(request, club, roster_of(club), _user(request))
        return render(request, "clubs/_duels.html", context)
    note_club_visit(request, club)
    if request_of(_user(request), club_id):  # they have now seen the yes
        membership.drop_request(club_id, _user(request))
        welcome(request, club)
    return _render_club(request, club)


@require_safe
@never_cache
def tables(request: Request, club_id: int) -> HttpResponse:
    """The part of the club's page that keeps itself fresh."""
    club = queries.club_of_member(club_id, current_user(request))
    waiting = club_tables(club, queries.members_of(club), _user(request))
    context = {"club": club, "tables": waiting, "running": running_tables(club, _user(request))}
    return render(request, "clubs/_tables.html", context)


@require_POST
def play(request: Request, club_id: int) -> HttpResponse:
    return redirect(membership.open_club_table(club_id, _user(request)))


@require_POST
def bring_child(request: Request, club_id: int, child_id: int) -> HttpResponse:
    seen = cleaned(SeenForm(request.POST))["seen"]
    try:
        membership.bring_child(club_id, _user(request), child_id, seen)
    except membership.NewMember as refusal:
        messages.error(request, str(refusal))
        return redirect("club", club_id)
    return redirect(reverse("club", args=[club_id], fragment="children"))


@require_POST
def withdraw_child(request: Request, club_id: int, child_id: int) -> HttpResponse:
    membership.withdraw_child(club_id, _user(request), child_id)
    return redirect(reverse("club", args=[club_id], fragment="children"))


@require_POST
def hand_over(request: Request, club_id: int, member_id: int) -> HttpResponse:
    successor = membership.hand_club_over(club_id, _user(request), member_id)
    messages.success(request, with_name(_("%(name)s now owns the club."), successor.familiar_name))
    return redirect("club", club_id)


@require_POST
def rename(request: Request, club_id: int) -> HttpResponse:
    user, name = _user(request), request.POST.get("name", "")
    try:
        membership.rename_club(club_id, user, name)
    except BadInput as refusal:
        club = queries.club_of_member(club_id, user)
        return _render_club(request, club, refusal.status, name=name, name_error=refusal)
    messages.success(request, _("The club has its new name."))
    return redirect("club", club_id)


@require_POST
def renew(request: Request, club_id: int) -> HttpResponse:
    membership.renew_link(club_id, _user(request))
    messages.success(request, _("The club has a new link. The old one no longer works."))
    return redirect("club", club_id)


@require_POST
def remove(request: Request, club_id: int, member_id: int) -> HttpResponse:
    member = membership.remove_member(club_id, _user(request), member_id)
    if member.is_pupil:
        message = _("Their name and data are deleted.")  # no name: a reply is kept for a while
    else:
        message = _("%(name)s is out of the club.")
    messages.success(request, with_name(message, member.familiar_name))
    if "next" in request.POST:
        return HttpResponseRedirect(next_path(request))
    return redirect("club", club_id)


@require_POST
def leave(request: Request, club_id: int) -> HttpResponse:
    membership.leave_club(club_id, _user(request))
    messages.success(request, _("You have left the club."))
    return redirect("clubs")


@require_POST
def close(request: Request, club_id: int) -> HttpResponse:
    if membership.close_club(club_id, _user(request)):
        messages.success(request, _("The club is closed, and its pupils are deleted."))
    else:
        messages.success(request, _("The club is closed. Everyone keeps their games."))
    return redirect("clubs")


def _user(request: Request) -> User:
    if user := current_user(request):
        return user
    raise NotAllowed(_("Log in first."))


def _render_my_clubs(request: Request, status: int = 200, **form: object) -> HttpResponse:
    user = current_user(request)
    clubs = queries.clubs_of(user) if user else []
    context = {
        "clubs": sorted(clubs, key=lambda club: alphabetical(club.name)),
        "longest_name": MAX_CLUB_NAME_LENGTH,
        "sign_up_address": url_with_next("signup", reverse("clubs")),
    }
    return render(request, "clubs/list.html", context | form, status=status)


def _render_club(request: Request, club: Club, status: int = 200, **form: object) -> HttpResponse:
    context = club_context(request, club, _user(request))
    return render(request, "clubs/page.html", context | form, status=status)
