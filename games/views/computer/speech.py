from games.accounts.models import User
from games.accounts.preferences import preferences_in


def wants_labels_spoken(user: User | None) -> bool:
    """Every child, and whoever has their tables read aloud."""
    return user is not None and (user.is_child or preferences_in(user.preferences).speech)
