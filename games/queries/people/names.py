"""Finding a person."""

from games.accounts.models import RemovedName, User
from games.accounts.names import name_digest


def account_named(name: str) -> User | None:
    """However the name is spelt. A banned account is found too; a guest never is."""
    try:
        return User.objects.get_by_natural_key(name)
    except User.DoesNotExist:
        return None


def account_once_named(name: str) -> User | None:
    """Whoever had this name until an admin took it away."""
    removed = RemovedName.objects.filter(digest=name_digest(name)).select_related("owner").first()
    return removed.owner if removed else None
