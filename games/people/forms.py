"""The account forms. Each explains its errors in place, and none ever echoes a password."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from django import forms
from django.conf import settings
from django.contrib.auth import authenticate, password_validation
from django.core.exceptions import ValidationError
from django.http import HttpRequest, QueryDict
from django.utils.functional import lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.accounts.guests import AVATARS
from games.accounts.models import PlayStyle, User
from games.accounts.names import MAX_NAME_LENGTH, name_key, say_name_too_long
from games.accounts.passwords import MAX_PASSWORD_LENGTH, password_advice
from games.accounts.throttle import WRONG_PASSWORDS
from games.card_sets.queries import sets_for
from games.models.people import Reason
from games.people.queries.acquaintance import account_named, account_once_named
from games.people.queries.prizes import avatars_for
from games.people.services.accounts import available_name
from games.people.services.children import Details, FaceInUse, NameInUse, childs_name
from games.people.services.pin import is_spare_code
from games.rules.options import MAX_SPOTS
from games.site.views.shortcuts import with_name
from games.tables.display.context import STYLE_HINTS
from games.tools.errors import BadInput, TooMany
from games.words import Text

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class NameField(forms.CharField):
    def __init__(self, help_text: "StrOrPromise" = "") -> None:
        typing = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}
        super().__init__(
            label=_("Name"),
            help_text=help_text,
            # Room for stray spaces and loose accents, which are tidied before the real count.
            max_length=8 * MAX_NAME_LENGTH,
            widget=forms.TextInput({"autocomplete": "username", "dir": "auto", **typing}),
            error_messages={
                "required": _("Type a name."),
                "max_length": lazy(say_name_too_long, str)(),
            },
        )


class PasswordField(forms.CharField):
    def __init__(self, label: "StrOrPromise", *, is_new: bool = False) -> None:
        super().__init__(
            label=label,
            help_text=lazy(password_advice, str)() if is_new else "",
            strip=False,
            max_length=MAX_PASSWORD_LENGTH,
            widget=forms.PasswordInput(
                {
                    "autocomplete": "new-password" if is_new else "current-password",
                    "autocapitalize": "none",
                    "spellcheck": "false",
                }
            ),
            error_messages={"required": _("Type a password.")},
        )


class EmailField(forms.EmailField):
    def __init__(
        self, label: "StrOrPromise", help_text: "StrOrPromise" = "", *, required: bool = False
    ) -> None:
        super().__init__(
            label=label,
            help_text=help_text,
            required=required,
            max_length=254,
            widget=forms.EmailInput({"autocomplete": "email"}),
            error_messages={
                "required": _("Type an email address."),
                "invalid": _("That does not look like an email address."),
            },
        )


class Form(forms.Form):
    def __init__(self, data: QueryDict | None = None, **options: Any) -> None:
        # Several forms share the settings page, so their ids must differ.
        prefix = type(self).__name__.removesuffix("Form").lower()
        super().__init__(data, auto_id=f"{prefix}-%s", **options)

    def add_error(self, field: str | None, error: Any) -> None:
        if field and not self.errors:
            self.fields[field].widget.attrs["autofocus"] = True
        super().add_error(field, error)

    def check_new_password(self, name: str) -> None:
        if password := self.cleaned_data.get("password"):
            try:
                password_validation.validate_password(password, User(username=name))
            except ValidationError as error:
                self.add_error("password", error.messages[0])


class UserForm(Form):
    """A form about someone in particular."""

    def __init__(self, user: User, data: QueryDict | None = None, **options: Any) -> None:
        super().__init__(data, **options)
        self.user = user


class SignUpForm(Form):
    username = NameField(_("Everyone can see it, so a nickname is best."))
    password = PasswordField(_("Password"), is_new=True)
    email = EmailField(
        _("Email (optional)"), _("Only for resetting a forgotten password. A parent's is fine.")
    )

    def clean_username(self) -> str:
        try:
            return available_name(self.cleaned_data["username"])
        except BadInput as error:
            raise ValidationError(str(error)) from None

    def clean(self) -> None:
        self.check_new_password(self.cleaned_data.get("username", ""))


class LogInForm(Form):
    username = NameField()
    password = PasswordField(_("Password"))

    def authenticated(self, request: HttpRequest) -> User | None:
        if not self.is_valid():
            return None
        name, password = self.cleaned_data["username"], self.cleaned_data["password"]
        user = authenticate(request, username=name, password=password)
        if isinstance(user, User):
            return user
        # Only whoever knows the password is told what became of the account.
        account = account_named(name) or account_once_named(name)
        may_try = not getattr(request, "axes_locked_out", False)
        is_special = account and (not account.is_active or account.name_key != name_key(name))
        if not (may_try and account and is_special and account.check_password(password)):
            self.add_error("password", _("That name and password do not match. Try again."))
        elif account.is_active:
            message = gettext("An admin has changed your name to %(name)s. Log in with that.")
            self.add_error(None, with_name(message, account.username))
        else:
            self.add_error(
                None, _("This account is banned. If that is a mistake, ask whoever runs this site.")
            )
        return None


class AvatarForm(Form):
    avatar = forms.ChoiceField(
        error_messages=dict.fromkeys(("required", "invalid_choice"), _("Pick one of the faces.")),
    )

    def __init__(self, wearer: User | None, data: QueryDict | None = None, **options: Any) -> None:
        """`wearer` is None for a child who is yet to be added."""
        super().__init__(data, **options)
        self.avatars = avatars_for(wearer)
        cast(forms.ChoiceField, self.fields["avatar"]).choices = list(self.avatars.items())


class NameForm(Form):
    username = NameField(_("Everyone can see it, so a nickname is best. You log in with it too."))


class ConfirmedForm(UserForm):
    """Asks for the password, since someone else may have picked up the device."""

    current_password = PasswordField(_("Your password"))

    def clean_current_password(self) -> None:
        try:
            WRONG_PASSWORDS.check(self.user.pk)
            if not self.user.check_password(self.cleaned_data["current_password"]):
                WRONG_PASSWORDS.spend(self.user.pk)
                raise ValidationError(_("That is not your password. Try again."))
        except TooMany as error:
            raise ValidationError(str(error)) from None


class PinField(forms.CharField):
    """No password field, which a browser would offer to fill in for a child."""

    def __init__(self, label: "StrOrPromise", help_text: "StrOrPromise" = "") -> None:
        typing = {"inputmode": "numeric", "autocomplete": "off", "class": "pin"}
        super().__init__(
            label=label,
            help_text=help_text,
            widget=forms.TextInput(typing),
            error_messages={"required": _("A PIN is 4 to 8 digits.")},
        )


class NewPinForm(Form):
    new_pin = PinField(_("New PIN"), _("4 to 8 digits. Not a birthday that they know."))

    def __init__(self, data: QueryDict | None, **options: Any) -> None:
        super().__init__(data, **options)
        del self.fields["new_pin"].widget.attrs["class"]  # so that a slip can be seen


class Unremembered(forms.PasswordInput):
    input_type = "text"


class TypedPasswordForm(ConfirmedForm):
    """For a page that a child can open, where no browser must fill the password in."""

    def __init__(self, user: User, data: QueryDict | None) -> None:
        super().__init__(user, data)
        typing = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}
        self.fields["current_password"].widget = Unremembered(
            {"autocomplete": "off", "class": "pin", **typing}
        )


class SpareCodeForm(UserForm):
    code = forms.CharField(
        label=_("Spare code"),
        help_text=_("You were shown it when you set the PIN."),
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        ),
    )

    def clean_code(self) -> None:
        try:
            if not is_spare_code(self.user, self.cleaned_data["code"]):
                raise ValidationError(_("That is not the spare code. Try again."))
        except TooMany as error:
            raise ValidationError(str(error)) from None


class ResetForm(UserForm):
    password = PasswordField(_("New password"), is_new=True)

    def clean(self) -> None:
        self.check_new_password(self.user.username)


class PasswordForm(ConfirmedForm, ResetForm):
    current_password = PasswordField(_("Current password"))
    field_order = ["current_password", "password"]


class EmailForm(ConfirmedForm):
    email = EmailField(_("Email"), _("Only for resetting a password. Leave it empty to remove it."))
    field_order = ["email", "current_password"]


class ForgotForm(Form):
    email = EmailField(_("Email"), required=True)


class ReportForm(Form):
    reason = forms.ChoiceField(
        choices=Reason.choices,
        error_messages=dict.fromkeys(("required", "invalid_choice"), _("Pick one of the reasons.")),
    )


# The forms that add and change a child.


HEAD_STARTS = range(MAX_SPOTS - 1, 0, -1)
_NOT_OFFERED = {"invalid_choice": _("Pick one from the list.")}


class Face(NamedTuple):
    avatar: str
    label: Text
    owner: str  # who else in the household has it


class NewChildForm(AvatarForm):
    name = forms.CharField(
        label=_("Name"),
        help_text=_("Only people whom you know, or invite, see it."),
        widget=forms.TextInput(
            {"autocomplete": "off", "dir": "auto", "maxlength": MAX_NAME_LENGTH}
        ),
        error_messages={"required": _("Type a name.")},
    )
    style = forms.ChoiceField(
        choices=PlayStyle.choices, required=False, error_messages=_NOT_OFFERED
    )
    head_start = forms.TypedChoiceField(
        choices=[(spots, spots) for spots in (0, *HEAD_STARTS)],
        coerce=int,
        required=False,
        error_messages=_NOT_OFFERED,
    )

    styles = STYLE_HINTS.items()
    head_starts = HEAD_STARTS

    def __init__(
        self,
        others: Sequence[User],
        data: QueryDict | None,
        child: User | None = None,
        **initial: Any,
    ) -> None:
        """`others` are the rest of the household, whose faces are not on offer."""
        owners = {other.avatar: other.familiar_name for other in others}
        owners.pop(initial.get("avatar", ""), None)
        free = next((avatar for avatar in AVATARS if avatar not in owners), "")
        super().__init__(
            child, data, initial={"avatar": free, "style": PlayStyle.GUIDED, **initial}
        )
        self.faces = [Face(key, name, owners.get(key, "")) for key, name in self.avatars.items()]

    def clean_name(self) -> str:
        try:
            return childs_name(self.cleaned_data["name"])
        except BadInput as error:
            raise ValidationError(str(error)) from None

    def details(self) -> Details:
        typed = self.cleaned_data
        style = typed["style"] or self.initial["style"]
        return Details(typed["name"], typed["avatar"], style, typed["head_start"] or 0)

    @contextmanager
    def showing_clashes(self) -> Iterator[None]:
        try:
            yield
        except (NameInUse, FaceInUse) as clash:
            self.add_error("name" if isinstance(clash, NameInUse) else "avatar", str(clash))


class ChildForm(NewChildForm):
    language = forms.ChoiceField(
        label=_("Language"),
        choices=settings.LANGUAGES,
        required=False,
        error_messages=_NOT_OFFERED,
    )
    card_set = forms.CharField(required=False)
    sound = forms.BooleanField(label=_("Sounds"), required=False)
    speech = forms.BooleanField(label=_("Read the prompts aloud"), required=False)
    aceAsOne = forms.BooleanField(label=_("Show an ace as 1"), required=False)

    SWITCHES = ("sound", "speech", "aceAsOne")
    languages = settings.LANGUAGES

    def __init__(self, child: User, others: Sequence[User], data: QueryDict | None) -> None:
        stored = {"sound": True, **json.loads(child.preferences or "{}")}
        super().__init__(
            others,
            data,
            child,
            name=child.nickname,
            avatar=child.avatar,
            style=child.style,
            card_set=child.card_set,
            head_start=child.head_start,
            language=child.language,
            **{name: stored.get(name, False) for name in self.SWITCHES},
        )
        self.child = child

    def clean_card_set(self) -> str:
        key: str = self.cleaned_data["card_set"]
        if key and key not in sets_for(self.child):
            raise ValidationError(_NOT_OFFERED["invalid_choice"])
        return key

    def switches(self) -> list[forms.BoundField]:
        return [self[name] for name in self.SWITCHES]

    def details(self) -> Details:
        typed = self.cleaned_data
        preferences = {name: typed[name] for name in self.SWITCHES}
        more = {name: typed[name] for name in ("language", "card_set")}
        return super().details()._replace(preferences=preferences, **more)
