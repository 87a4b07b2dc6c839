"""Reports about names, and what the admins can do about a person."""

from collections.abc import Iterable

from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from games import limits
from games.accounts.models import RemovedName, User
from games.accounts.names import name_digest
from games.errors import BadInput, Refused
from games.models import Report
from games.models.reports import Reason
from games.services.clubs.membership import pass_clubs_on, return_to_clubs
from games.services.site.write_locks import writing_alone
from games.services.tables.absence import leave_every_table, refresh_old_tables, refresh_tables

from . import accounts, devices, password_reset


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


@writing_alone()
def ban(user: User) -> None:
    """They resign their games, their name is hidden, and their sessions and sockets end at once."""
    user.is_active = False
    user.save(update_fields=["is_active"])
    leave_every_table(user)
    pass_clubs_on(user)
    refresh_old_tables(user)
    # Their children have no device left to play on, so nobody is kept waiting for them.
    for child in [user] if user.guardian_id else user.children.order_by("pk"):
        devices.take_away(child)
        leave_every_table(child)


@writing_alone()
def unban(user: User) -> None:
    user.is_active = True
    user.bans_lifted += 1
    password_reset.end_links(user)
    user.save(update_fields=["is_active", "bans_lifted", "last_login"])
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


def reset_link_path(user: User) -> str:
    """Where the person can choose a new password, once."""
    if user.is_child:
        raise Refused("A child has no password. Whoever looks after them can log a device in.")
    if user.is_guest:
        raise Refused("A guest has no password.")
    if not user.is_active:
        raise Refused(f"{user.username} is banned. Lift the ban first.")
    return password_reset.link_path(user)
