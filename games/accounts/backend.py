from django.contrib.auth.backends import ModelBackend

from .models import User

BACKEND = "games.accounts.backend.NameBackend"


class NameBackend(ModelBackend):
    """Stored sessions name this class, so its path must not change."""

    def get_user(self, user_id: int) -> User | None:
        user = User.objects.filter(pk=user_id).exclude(guardian__is_active=False).first()
        return user if user and self.user_can_authenticate(user) else None
