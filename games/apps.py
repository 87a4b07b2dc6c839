from typing import Any

from django.apps import AppConfig, apps
from django.db.models.signals import post_migrate


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.services.results.ledger import record_results
        from games.services.tables.events import game_finished

        # The ledger comes first, so that later listeners can read a game's results.
        game_finished.connect(record_results)
        post_migrate.connect(_prepare_moderators, sender=self)


def _prepare_moderators(using: str, **signal: Any) -> None:
    from django.contrib.auth.management import create_permissions

    from games.services.people.staff import prepare_moderators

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
