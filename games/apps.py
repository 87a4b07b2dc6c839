from typing import Any

from django.apps import AppConfig, apps
from django.db.models.signals import post_migrate, pre_delete


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.computer.services import record_rung_win
        from games.counting.services import note_first_tap
        from games.people.services.deletion import retire_id
        from games.results.services.ledger import record_results
        from games.tables.signals import game_finished, spot_tapped

        # The ledger comes first, so that later listeners can read a game's results.
        game_finished.connect(record_results)
        game_finished.connect(record_rung_win)
        spot_tapped.connect(note_first_tap)
        pre_delete.connect(retire_id, sender="accounts.User")
        post_migrate.connect(_prepare_moderators, sender=self)
        _follow_sessions()


def _follow_sessions() -> None:
    from django.contrib.auth.signals import user_logged_in, user_logged_out

    from games.classes.views.tablets import leave_at_logout
    from games.people.views.sessions import note_login

    user_logged_in.connect(note_login)
    user_logged_out.connect(leave_at_logout)


def _prepare_moderators(using: str, **signal: Any) -> None:
    from django.contrib.auth.management import create_permissions

    from games.people.services.staff import prepare_moderators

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
