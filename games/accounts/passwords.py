"""Password rules that a child can meet, in words that a child can follow."""

from string import digits, punctuation

from django.contrib.auth import password_validation
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from .models import User
from .names import name_key

MIN_PASSWORD_LENGTH = 8
MAX_PASSWORD_LENGTH = 256


def password_advice() -> str:
    return ngettext(
        "At least %(count)s character: two or three silly words work well. "
        "Not your name, not only numbers, and nothing as easy as “password”.",
        "At least %(count)s characters: two or three silly words work well. "
        "Not your name, not only numbers, and nothing as easy as “password”.",
        MIN_PASSWORD_LENGTH,
    ) % {"count": MIN_PASSWORD_LENGTH}


class LongEnough(password_validation.MinimumLengthValidator):
    def __init__(self) -> None:
        super().__init__(MIN_PASSWORD_LENGTH)

    def get_error_message(self) -> str:
        return ngettext(
            "That is a bit short. Use at least %(count)s character.",
            "That is a bit short. Use at least %(count)s characters.",
            MIN_PASSWORD_LENGTH,
        ) % {"count": MIN_PASSWORD_LENGTH}


class NotOnlyDigits(password_validation.NumericPasswordValidator):
    def get_error_message(self) -> str:
        return _("Numbers alone are easy to guess. Add a word.")


class NotCommon(password_validation.CommonPasswordValidator):
    def get_error_message(self) -> str:
        return _("Lots of people use that password. Add another word to make it yours.")


class NotTheName:
    def validate(self, password: str, user: User | None = None) -> None:
        if user is not None and (name := _letters(user.username)) and name == _letters(password):
            raise ValidationError(_("Everyone can see your name, so pick other words."))

    def get_help_text(self) -> str:
        return _("Your password cannot be your name.")


def _letters(text: str) -> str:
    return name_key(text).replace(" ", "").strip(digits + punctuation)
