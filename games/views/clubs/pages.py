"""/clubs/ and below."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.accounts.models import User
from games.errors import BadInput, Gone, NotAllowed, Refused
from games.models import Club
from games.models.clubs import MAX_CLUB_NAME_LENGTH
from games.queries.clubs import members as queries
from games.services.clubs import membership
from games.views.common import Request, current_user, guesser_of, user_or_new_guest
from games.views.people.pages import url_with_next, with_name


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
        return redirect(membership.create_club(user, name))
    except Refused as refusal:
        return _render_my_clubs(request, refusal.status, name=name, name_error=refusal)


@require_safe
def find_invitation(request: Request) -> HttpResponse:
    """For a link that was pasted into the page, not opened."""
    link = request.GET.get("link", "")
    try:
        club = membership.follow_invitation(link, guesser_of(request))
    except Refused as refusal:
        return _render_my_clubs(request, refusal.status, link=link, link_error=refusal)
    return redirect("club-invitation", club.invitation)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def invitation(request: Request, invitation: str) -> HttpResponse:
    club = membership.follow_invitation(invitation, guesser_of(request))
    if request.method == "POST":
        membership.join_club(club, user_or_new_guest(request))
        # Translators: the name is a club's.
        messages.success(request, with_name(_("Welcome to %(name)s!"), club.name))
        return redirect(club)
    members = queries.members_of(club)
    if current_user(request) in members:
        return redirect(club)
    context = {
        "club": club,
        "members": members,
        "log_in_address": url_with_next("login", request.path),
    }
    return render(request, "clubs/invitation.html", context)


@require_safe
@never_cache
def club_page(request: Request, club_id: int) -> HttpResponse:
    club = queries.club_of_member(club_id, current_user(request))
    if request.htmx:
        return render(request, "clubs/_duels.html", _duels(request, club, queries.members_of(club)))
    return _render_club(request, club)


@require_safe
@never_cache
def tables(request: Request, club_id: int) -> HttpResponse:
    """The part of the club's page that keeps itself fresh."""
    club = queries.club_of_member(club_id, current_user(request))
    waiting = queries.club_tables(club, queries.members_of(club))
    return render(request, "clubs/_tables.html", {"club": club, "tables": waiting})


@require_POST
def play(request: Request, club_id: int) -> HttpResponse:
    return redirect(membership.open_club_table(club_id, _user(request)))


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
    message = _("%(name)s is out of the club. Renew the link to keep it that way.")
    messages.success(request, with_name(message, member.shown_name))
    return redirect("club", club_id)


@require_POST
def leave(request: Request, club_id: int) -> HttpResponse:
    membership.leave_club(club_id, _user(request))
    messages.success(request, _("You have left the club."))
    return redirect("clubs")


@require_POST
def close(request: Request, club_id: int) -> HttpResponse:
    membership.close_club(club_id, _user(request))
    messages.success(request, _("The club is closed. Everyone keeps their games."))
    return redirect("clubs")


def _user(request: Request) -> User:
    if user := current_user(request):
        return user
    raise NotAllowed(_("Log in first."))


def _render_my_clubs(request: Request, status: int = 200, **form: object) -> HttpResponse:
    user = current_user(request)
    context = {
        "clubs": queries.clubs_of(user) if user else [],
        "longest_name": MAX_CLUB_NAME_LENGTH,
        "sign_up_address": url_with_next("signup", reverse("clubs")),
    }
    return render(request, "clubs/list.html", context | form, status=status)


def _render_club(request: Request, club: Club, status: int = 200, **form: object) -> HttpResponse:
    members = queries.members_of(club)
    if not members:
        raise Gone
    standings = queries.club_standings(members)
    context = {
        "name": club.name,
        "longest_name": MAX_CLUB_NAME_LENGTH,
        "owner": members[0],
        "other_members": members[1:],
        "sign_up_address": url_with_next("signup", club.get_absolute_url()),
        "standings": standings,
        "has_games": standings[0].games > 0,
        "tables": queries.club_tables(club, members),
        "link": request.build_absolute_uri(reverse("club-invitation", args=[club.invitation])),
    }
    context |= _duels(request, club, members) | form
    return render(request, "clubs/page.html", context, status=status)


def _duels(request: Request, club: Club, members: list[User]) -> dict[str, Any]:
    asked_for = (member for member in members if str(member.pk) == request.GET.get("member"))
    member = next(asked_for, _user(request))
    duels = queries.head_to_head(member, members)
    return {"club": club, "members": members, "member": member, "duels": duels}
