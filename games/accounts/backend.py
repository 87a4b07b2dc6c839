from django.contrib.auth.backends import ModelBackend

BACKEND = "games.accounts.backend.NameBackend"


class NameBackend(ModelBackend):
    """Stored sessions name this class, so its path must not change."""
