"""How a database's tables stand to this release's."""

from collections.abc import Collection

from django.db.migrations.loader import MigrationLoader

from trash_site.errors import SetupError

OUR_APPS = ("games", "accounts")


def is_behind(applied: Collection[tuple[str, str]], what: str) -> bool:
    """Whether migrations are waiting. Data from a later release is refused."""
    loader = MigrationLoader(None)
    known = set(loader.disk_migrations)
    for migration in loader.disk_migrations.values():
        known.update(migration.replaces)
    if any(app in OUR_APPS and (app, name) not in known for app, name in applied):
        raise SetupError(
            f"{what} was written by a newer release of trash-site. "
            "Upgrade, or restore a backup that this release made."
        )
    return any(node not in applied for node in loader.graph.nodes)
