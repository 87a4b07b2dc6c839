from django.contrib.auth.backends import ModelBackend

from .models import User, unbanned

BACKEND = "games.accounts.backend.NameBackend"


class NameBackend(ModelBackend):
    """Stored sessions name this class, so its path must not change."""

    def get_user(self, user_id: int) -> User | None:
        return User.objects.filter(unbanned(), pk=user_id).first()
