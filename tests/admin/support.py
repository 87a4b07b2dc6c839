"""Working admin's pages as a browser would."""

from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission

from games.models import Report
from games.people.services import moderation, staff
from tests.support.factories import account, client_of

GAMES, USERS, REPORTS = "/admin/games/game/", "/admin/accounts/user/", "/admin/games/report/"
RESULTS, CLUBS = "/admin/games/result/", "/admin/games/club/"
GROUPS, LOG = "/admin/auth/group/", "/admin/admin/logentry/"


def moderator(name=None):
    user = account(name)
    staff.make_moderator(user)
    return user


def staff_with(*rights):
    user = account(is_staff=True)
    user.user_permissions.set(Permission.objects.filter(staff.named_permissions(rights)))
    return client_of(user)


def report(user, reporter=None):
    moderation.report_name(user, "rude", reporter, "192.0.2.1")
    return Report.objects.latest("pk")


def list_of(row):
    return f"/admin/{row._meta.app_label}/{row._meta.model_name}/"


def page(row, name="change"):
    return f"{list_of(row)}{row.pk}/{name}/"


def confirm(client, name, row, /, **answers):
    """From the detail page."""
    return client.post(page(row, name), {"post": "yes", **answers}, follow=True)


def select(client, name, *rows, **more):
    """From the list. Nothing happens without post="yes"."""
    action = "delete_selected" if name == "delete" else name
    data = {"action": action, "_selected_action": [row.pk for row in rows], **more}
    return client.post(list_of(rows[0]), data, follow=True)


def told(response):
    return " ".join(map(str, response.context["messages"]))


def listed(client, address, **query):
    return list(client.get(address, query).context["cl"].result_list)


def logged():
    entries = LogEntry.objects.order_by("pk")
    return list(entries.values_list("user__username", "object_repr", "change_message"))
