"""What follows a login, a deletion and a migration."""

from typing import Any

from django.apps import apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import post_migrate, pre_delete
from django.dispatch import receiver

from games.accounts.models import User

from .services.deletion import retire_id
from .services.staff import prepare_moderators
from .views.sessions import note_login

pre_delete.connect(retire_id, sender=User)
user_logged_in.connect(note_login)


@receiver(post_migrate, sender=apps.get_app_config("games"))
def make_moderators_group(using: str, **signal: Any) -> None:
    migrated = signal.get("apps", apps)
    try:
        for model in ("auth.Group", "accounts.User", "games.Report"):
            migrated.get_model(model)
    except LookupError:
        return  # only some apps have been migrated
    # Django makes permissions on this same signal, but too late for us.
    for label in ("accounts", "games"):
        create_permissions(apps.get_app_config(label), verbosity=0, using=using, apps=migrated)
    prepare_moderators(using)
