"""The account forms. Each explains its errors in place, and none ever echoes a password."""

from typing import Any

from django import forms
from django.contrib.auth import authenticate, password_validation
from django.core.exceptions import ValidationError
from django.http import HttpRequest, QueryDict

from games.accounts.guests import AVATARS
from games.accounts.models import User
from games.accounts.names import MAX_NAME_LENGTH, name_key
from games.accounts.passwords import MAX_PASSWORD_LENGTH, PASSWORD_ADVICE
from games.accounts.throttle import WRONG_PASSWORDS
from games.errors import BadInput, TooMany
from games.models.reports import Reason
from games.queries.people.names import account_named, account_once_named
from games.services.people.accounts import available_name

NAME_ADVICE = "Everyone can see it, so a nickname is better than your full name."


class NameField(forms.CharField):
    def __init__(self, help_text: str = "") -> None:
        typing = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}
        super().__init__(
            label="Name",
            help_text=help_text,
            # Room for stray spaces and loose accents, which are tidied before the real count.
            max_length=8 * MAX_NAME_LENGTH,
            widget=forms.TextInput({"autocomplete": "username", "dir": "auto", **typing}),
            error_messages={
                "required": "Type a name.",
                "max_length": f"A name can have at most {MAX_NAME_LENGTH} characters.",
            },
        )


class PasswordField(forms.CharField):
    def __init__(self, label: str, *, is_new: bool = False) -> None:
        super().__init__(
            label=label,
            help_text=PASSWORD_ADVICE if is_new else "",
            strip=False,
            max_length=MAX_PASSWORD_LENGTH,
            widget=forms.PasswordInput(
                {
                    "autocomplete": "new-password" if is_new else "current-password",
                    "autocapitalize": "none",
                    "spellcheck": "false",
                }
            ),
            error_messages={"required": "Type a password."},
        )


class EmailField(forms.EmailField):
    def __init__(self, label: str, help_text: str = "", *, required: bool = False) -> None:
        super().__init__(
            label=label,
            help_text=help_text,
            required=required,
            max_length=254,
            widget=forms.EmailInput({"autocomplete": "email"}),
            error_messages={
                "required": "Type an email address.",
                "invalid": "That does not look like an email address.",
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
    username = NameField(NAME_ADVICE)
    password = PasswordField("Password", is_new=True)
    email = EmailField(
        "Email (optional)", "Only for resetting a forgotten password. A parent's is fine."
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
    password = PasswordField("Password")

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
            self.add_error("password", "That name and password do not match. Try again.")
        elif account.is_active:
            self.add_error(None, f"An admin has changed your name to {account}. Log in with that.")
        else:
            self.add_error(
                None, "This account is banned. If that is a mistake, ask whoever runs this site."
            )
        return None


class AvatarForm(Form):
    avatar = forms.ChoiceField(
        choices=[(avatar, avatar.title()) for avatar in AVATARS],
        error_messages=dict.fromkeys(("required", "invalid_choice"), "Pick one of the faces."),
    )


class NameForm(Form):
    username = NameField(f"{NAME_ADVICE} You log in with it too.")


class ConfirmedForm(UserForm):
    """Asks for the password, since someone else may have picked up the device."""

    current_password = PasswordField("Your password")

    def clean_current_password(self) -> None:
        try:
            WRONG_PASSWORDS.check(self.user.pk)
            if not self.user.check_password(self.cleaned_data["current_password"]):
                WRONG_PASSWORDS.spend(self.user.pk)
                raise ValidationError("That is not your password. Try again.")
        except TooMany as error:
            raise ValidationError(str(error)) from None


class ResetForm(UserForm):
    password = PasswordField("New password", is_new=True)

    def clean(self) -> None:
        self.check_new_password(self.user.username)


class PasswordForm(ConfirmedForm, ResetForm):
    current_password = PasswordField("Current password")
    field_order = ["current_password", "password"]


class EmailForm(ConfirmedForm):
    email = EmailField("Email", "Only for resetting a password. Leave it empty to remove it.")
    field_order = ["email", "current_password"]


class ForgotForm(Form):
    email = EmailField("Email", required=True)


class ReportForm(Form):
    reason = forms.ChoiceField(
        choices=Reason.choices,
        error_messages=dict.fromkeys(("required", "invalid_choice"), "Pick one of the reasons."),
    )
