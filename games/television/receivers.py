"""A showing lasts an evening, so nothing of it follows a person to another."""

from typing import Any

from django.conf import settings
from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest

from games.accounts.models import User
from games.models import Showing
from games.people.services.guest_merge import register_keys

register_keys(dropped=["games.Showing.user"])


@receiver(user_logged_in)
def follow_sign_up(request: HttpRequest, user: User, **signal: Any) -> None:
    """The same person's session gets a new key."""
    before = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    own = Showing.objects.filter(user=user, session_key=before)
    if before and not user.is_guest and own.exists():
        request.session.save()
        own.update(session_key=request.session.session_key)
