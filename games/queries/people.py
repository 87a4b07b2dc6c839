"""Finding a person."""

from games.accounts.models import User


def account_named(name: str) -> User | None:
    """However the name is spelt. A banned account is found too; a guest never is."""
    try:
        return User.objects.get_by_natural_key(name)
    except User.DoesNotExist:
        return None
