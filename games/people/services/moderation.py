"""Reports about names, and what the admins can do about a person."""

from collections.abc import Iterable

from django.db.models import Q
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from games.accounts.models import RemovedName, User
from games.accounts.names import name_digest, name_key
from games.clubs.services.membership import pass_clubs_on, return_to_clubs
from games.models import Club, FormerMember, Report, Seat
from games.models.clubs import new_invitation
from games.models.people import Reason
from games.site.queries import inviting_tables
from games.tables.services.absence import leave_every_table, refresh_old_tables, refresh_tables
from games.tools import limits, site_settings
from games.tools.errors import BadInput, Refused
from games.tools.write_locks import writing_alone

from . import accounts, password_reset
from .parents import note_keys_exposed, stand_aside


def report_name(reported: User, reason: str, reporter: User | None, network: str) -> None:
    """Reporting a name again while the first report is open adds nothing."""
    if reason not in Reason.values:
        raise BadInput(_("Pick one of the reasons."))
    if reporter == reported:
        raise Refused(_("That is your own name. You can change it in your settings."))
    # Anyone can become a new guest, so guests share their network's allowance.
    limits.REPORTS.spend(reporter.pk if reporter and not reporter.is_guest else network)
    Report.objects.get_or_create(
        reported=reported,
        name=reported.username,
        reporter=reporter,
        visitor="" if reporter else salted_hmac("games.report", network).hexdigest()[:32],
        settled_at=None,
        defaults={"reason": reason},
    )


def settle_reports(reports: Iterable[Report], by: User) -> int:
    """Returns how many were still open."""
    still_open = Report.objects.filter(pk__in=[report.pk for report in reports], settled_at=None)
    return still_open.update(settled_at=timezone.now(), settled_by=by, visitor="")


def remove_reported_names(user: User) -> None:
    """Those in open reports that they have dropped since, unless someone else has taken one."""
    for name in set(user.reports.filter(settled_at=None).values_list("name", flat=True)):
        if not User.objects.filter(name_key=name_key(name)).exists():
            accounts.remove_name(user, name)


@writing_alone()
def ban(user: User) -> None:
    """They resign their games, their name is hidden, and their household's logins stop at once."""
    user.is_active = False
    user.save(update_fields=["is_active"])
    if site_settings.is_by_invitation():
        _spend_links_known_to(user)
    elif not user.is_child:
        Club.objects.filter(memberships__user=user).update(is_link_exposed=True)
    if not user.is_child:
        note_keys_exposed(user)
    stand_aside(user)
    leave_every_table(user)
    pass_clubs_on(user)
    refresh_old_tables(user)
    # Their children have no device left to play on, so nobody is kept waiting for them.
    for child in user.children.order_by("pk"):
        leave_every_table(child)


@writing_alone()
def unban(user: User) -> None:
    """An account logs in afresh, in case it was stolen. A guest or a child has only the session."""
    user.is_active = True
    if not user.is_guest:
        user.bans_lifted += 1
    password_reset.end_links(user)
    user.save(update_fields=["is_active", "bans_lifted", "last_login"])
    if not user.is_child:
        note_keys_exposed(user, is_back=True)
    if user.co_parent_of:
        stand_aside(user.co_parent_of)
    return_to_clubs(user)
    refresh_tables(user)
    refresh_old_tables(user)


@writing_alone()
def rename(user: User, name: str) -> None:
    """Under the usual rules for names, except that an admin may give a removed one back."""
    if name_digest(name) == name_digest(user.username):
        raise BadInput("That is the name that they have now. Type a different one.")
    accounts.remove_name(user, user.username)
    accounts.change_name(user, name, by_admin=True)
    RemovedName.objects.filter(digest=name_digest(user.username)).delete()
    refresh_old_tables(user)


def require_password(user: User) -> None:
    """For a reset link."""
    if user.is_child:
        raise Refused("A child has no password. Whoever looks after them can log a device in.")
    if user.is_guest:
        raise Refused("A guest has no password.")
    if not user.is_active:
        raise Refused(f"{user.username} is banned. Lift the ban first.")


def reset_link_path(user: User, admin: User | None = None) -> str:
    """Where the person can choose a new password, once."""
    require_password(user)
    return password_reset.issue_link(user, admin) if admin else password_reset.link_path(user)


def _spend_links_known_to(user: User) -> None:
    """Or they could come back by one as a new guest, from any browser."""
    seats = Seat.objects.filter(Q(user=user) | Q(user__in=user.own_children))
    known = Q(pk__in=seats.values("game")) | Q(club__memberships__user=user)
    if not user.is_child:  # who sees neither the lobby nor a club's link
        known |= Q(is_public=True) | Q(was_public=True)
        left = FormerMember.objects.filter(player=user.pk).values("club")
        clubs = Q(memberships__user=user) | Q(join_requests__user=user) | Q(pk__in=left)
        for club_id in set(Club.objects.filter(clubs).values_list("pk", flat=True)):
            renewed = {"invitation": new_invitation(), "is_link_exposed": False}
            Club.objects.filter(pk=club_id).update(**renewed)
    inviting_tables().filter(known).update(link_is_spent=True)
