"""The first release's owner was the oldest member, even a guest whose session had ended."""

from typing import Any

from django.contrib.sessions.backends.db import SessionStore
from django.db import migrations
from django.utils import timezone


def name_owners(apps: Any, schema_editor: Any) -> None:
    now = timezone.now()
    memberships = apps.get_model("games", "Membership").objects.filter(user__guardian=None)
    lost = set(memberships.filter(user__is_guest=True).values_list("user", flat=True))
    if lost:
        sessions = apps.get_model("sessions", "Session").objects.filter(expire_date__gt=now)
        decode = SessionStore().decode
        for data in sessions.values_list("session_data", flat=True).iterator():
            lost.discard(int(decode(data).get("_auth_user_id", 0)))
    for guest in lost:
        memberships.filter(user=guest).update(lost_at=now)

    # Where the oldest member is lost, nobody is named, and the club goes to its heir.
    active = memberships.filter(user__is_active=True)
    oldest = dict(active.order_by("-pk").values_list("club", "pk"))
    for pk in oldest.values():
        memberships.filter(pk=pk, lost_at=None).update(owner_since=now)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_households"),
        ("games", "0009_clubs"),
        ("sessions", "0001_initial"),
    ]

    operations = [migrations.RunPython(name_owners, migrations.RunPython.noop)]
