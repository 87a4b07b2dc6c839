"""A person's saved language."""

from django.conf import settings
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.errors import BadInput


def is_spoken(language: str) -> bool:
    return language in dict(settings.LANGUAGES)


def choose_language(user: User | None, language: str) -> None:
    """A visitor has no row to save it in, so their choice is only checked."""
    if not is_spoken(language):
        raise BadInput(_("This site doesn’t speak that language. Pick one from the list."))
    if user:
        User.objects.filter(pk=user.pk).update(language=language)
        user.language = language
