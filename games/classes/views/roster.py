"""A class's list of players, and the page for teachers."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from games.accounts.guests import AVATAR_NAMES
from games.accounts.models import User
from games.accounts.names import MAX_NAME_LENGTH
from games.classes.class_list.preview import Preview
from games.classes.queries.pupils import everyone_in, pupil_among
from games.classes.services import roster
from games.classes.services.roster import Badge
from games.clubs.display import roster_of
from games.clubs.queries import club_of_leader
from games.clubs.services import membership
from games.clubs.services.membership import MOST_MEMBERS
from games.clubs.views import club_and_leader
from games.models import Club, Membership
from games.models.clubs import MAX_CLUB_NAME_LENGTH, Colour
from games.site.views.bounds import measures_own
from games.site.views.idempotency import changed_nothing
from games.site.views.shortcuts import (
    Request,
    form_page,
    last_seen,
    origin_of,
    url_with_next,
    with_name,
)
from games.tables.display.context import link_to_send
from games.tools import limits
from games.tools.errors import BadInput, Refused


@measures_own("names")
@form_page
def players(request: Request, club_id: int) -> HttpResponse:
    club, leader = club_and_leader(request, club_id)
    if request.method != "POST" or "edit" in request.POST:
        return changed_nothing(_render_players(request, club, leader))
    members, preview = everyone_in(club), None
    try:
        limits.TABLE_ACTIONS.spend(leader.pk)
        preview = _preview(request, members)
        roster.require_room_for(preview.ticked, len(members))
        if not preview.rows:
            raise BadInput(_("Type or paste some names first."))
    except Refused as refusal:
        return _render_players(request, club, leader, refusal, preview)
    return changed_nothing(_render_preview(request, club, preview))


@measures_own("names")
@form_page
def add(request: Request, club_id: int) -> HttpResponse:
    club, leader = club_and_leader(request, club_id)
    if request.method != "POST":
        return redirect("club-players", club_id)
    names, ticked = request.POST.getlist("name"), set(request.POST.getlist("add"))
    chosen = [name for index, name in enumerate(names) if str(index) in ticked]
    seen = last_seen(request, _("Players")) or 0
    language = leader.language or request.LANGUAGE_CODE
    try:
        added = len(roster.add_pupils(club_id, leader, chosen, seen=seen, language=language))
    except Refused as refusal:
        club_of_leader(club_id, leader)  # which may be what was refused
        preview = _preview(request, everyone_in(club))
        preview.keep_edits(names, ticked)
        preview.seen = seen
        return _render_preview(request, club, preview, refusal)
    if added:
        message = ngettext("%(count)s player was added.", "%(count)s players were added.", added)
        messages.success(request, message % {"count": added})
    elif chosen:
        messages.success(request, _("They are all in the class already."))
    else:
        messages.info(request, _("No name was ticked, so nobody was added."))
    return redirect("club-players", club_id)


@form_page
def pupil(request: Request, club_id: int, pupil_id: int) -> HttpResponse:
    club, leader = club_and_leader(request, club_id)
    own = pupil_among(everyone_in(club), pupil_id)
    name = request.POST.get("nickname", own.user.nickname)
    badge = Badge(
        request.POST.get("avatar", own.user.plain_avatar), request.POST.get("colour", own.colour)
    )
    error = None
    if request.method == "POST":
        limits.TABLE_ACTIONS.spend(leader.pk)
        try:
            roster.change_pupil(club_id, leader, pupil_id, name, badge)
        except BadInput as refusal:
            error = refusal
        else:
            return redirect(reverse("club-players", args=[club_id], fragment=f"player-{pupil_id}"))
    context = {
        "club": club,
        "membership": own,
        "nickname": name,
        "badge": badge,
        "error": error,
        "longest_name": MAX_NAME_LENGTH,
        "avatars": AVATAR_NAMES,
        "colours": [Membership(user=own.user, colour=colour) for colour in Colour.values],
    }
    return render(request, "classes/pupil.html", context, status=error.status if error else 200)


@require_POST
def helper(request: Request, club_id: int, member_id: int, is_helper: bool) -> HttpResponse:
    _club, leader = club_and_leader(request, club_id)
    member = roster.set_helper(club_id, leader, member_id, is_helper=is_helper)
    message = _("%(name)s is now a helper.") if is_helper else _("%(name)s is no longer a helper.")
    messages.success(request, with_name(message, member.familiar_name))
    return redirect("club-players", club_id)


def _preview(request: Request, members: list[Membership]) -> Preview:
    return Preview(request.POST.get("names", ""), request.POST.get("layout", ""), members)


def _render_players(
    request: Request,
    club: Club,
    leader: User,
    error: Refused | None = None,
    preview: Preview | None = None,
) -> HttpResponse:
    owner, *others = roster_of(club).values()
    children = [member for member in others if member.user.is_child]
    context = {
        "club": club,
        "names": request.POST.get("names", ""),
        "error": error,
        "preview": preview,
        "most_members": membership.MOST_MEMBERS,
        "room": max(0, membership.MOST_MEMBERS - club.memberships.count()),
        "children": children,
        "grown_ups": [member for member in others if not member.user.is_child],
        "owner": owner,
        "is_owner": owner.user == leader,
        "link": link_to_send(origin_of(request), "club-invitation", club.invitation),
    }
    return render(request, "classes/players.html", context, status=error.status if error else 200)


def _render_preview(
    request: Request, club: Club, preview: Preview, error: Refused | None = None
) -> HttpResponse:
    context = {
        "club": club,
        "names": request.POST.get("names", ""),
        "preview": preview,
        "error": error,
        "longest_name": MAX_NAME_LENGTH,
        "onlookers": [
            member
            for member in roster_of(club).values()
            if not member.user.is_pupil and member.pk != request.user.pk
        ],
    }
    return render(request, "classes/preview.html", context, status=error.status if error else 200)


@require_safe
def teachers(request: HttpRequest) -> HttpResponse:
    context = {
        "most": MOST_MEMBERS,
        "longest_name": MAX_CLUB_NAME_LENGTH,
        "sign_up": url_with_next("signup", reverse("teachers")),
    }
    return render(request, "classes/teachers.html", context)
