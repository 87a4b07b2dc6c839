"""The owner's settings, as one form, so that no Save loses what was typed beside it."""

import re
from email.errors import HeaderParseError
from email.headerregistry import Address
from typing import Any

from django import forms
from django.core.validators import validate_email
from django.http import QueryDict

from games.models import SiteSettings
from games.models.site import Audience, MailSecurity
from games.tools import site_settings
from trash_site.config import environment

from .zones import ZoneField

# The variable that wins over each field. Who the site is for only sets its limits.
VARIABLES = {
    "audience": "TRASH_LIMIT_SCALE",
    "is_by_invitation": "TRASH_INVITATION_ONLY",
    "time_zone": "TRASH_TIME_ZONE",
}
GENERAL = ("name", *VARIABLES)
# A stored password is for these alone, and must never be sent to another server.
LOGIN = ("mail_host", "mail_security", "mail_port", "mail_user")
MAIL = (*LOGIN, "mail_secret", "mail_sender")
SERVER = re.compile(r"(?:\w[\w+]*://)?(?P<host>[^/:\s]+|\[.*\]|[\da-f:]+)(?::(?P<port>\d{1,5}))?/?")
AS_TYPED = {"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}


class SettingsForm(forms.Form):
    name = forms.CharField(
        label="The site’s name",
        help_text="In the header and the browser’s tab, where anyone can see it.",
        max_length=SiteSettings._meta.get_field("name").max_length,
        widget=forms.TextInput({"placeholder": site_settings.USUAL_NAME, "dir": "auto"}),
    )
    audience = forms.ChoiceField(
        label="Who it is for",
        help_text=(
            "Choosing a family or a school makes it by invitation. "
            "A school’s site lets ten times as many people share one network."
        ),
        choices=[(each, each.capitalize()) for each in Audience.values],
        widget=forms.RadioSelect,
    )
    is_by_invitation = forms.BooleanField(
        label="By invitation only",
        help_text="Only people with a link from a player can come in. Whoever is in stays in.",
    )
    time_zone = ZoneField(
        label="Time zone", help_text="Days, weeks and leaderboards turn over at its midnight."
    )

    mail_host = forms.CharField(
        label="Mail server",
        help_text="Your provider’s SMTP server, such as smtp.example.org. Empty means no mail.",
        max_length=253,
        widget=forms.TextInput(AS_TYPED),
    )
    mail_security = forms.ChoiceField(
        label="Encryption", choices=MailSecurity.choices, widget=forms.RadioSelect
    )
    mail_port = forms.IntegerField(
        label="Port", help_text="Leave it empty for the usual one.", min_value=1, max_value=65535
    )
    mail_user = forms.CharField(label="User name", max_length=254, widget=forms.TextInput(AS_TYPED))
    # A form that says "password" would wait for the mail server in the queue of people logging in.
    mail_secret = forms.CharField(
        label="Mail password",
        help_text="Many providers give out an “app password” for this.",
        max_length=500,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    mail_sender = forms.CharField(
        label="Send from", help_text="An address that this login may use.", max_length=254
    )
    test_to = forms.EmailField(label="Send a test to", max_length=254)

    def __init__(self, data: QueryDict | None, own_address: str) -> None:
        self.stored = stored = site_settings.stored()
        is_usual = stored.mail_port == environment.MAIL_PORTS[stored.mail_security]
        initial = vars(stored) | {
            "is_by_invitation": site_settings.is_by_invitation(),
            "time_zone": str(site_settings.time_zone()),
            "mail_port": None if is_usual else stored.mail_port,
            "test_to": own_address,
        }
        super().__init__(data, initial=initial, label_suffix="")
        self.has_own_mail = not site_settings.is_set("TRASH_EMAIL_URL")
        for name, field in self.fields.items():
            field.required = False
            # So that a tab from last week changes only what is changed in it.
            field.show_hidden_initial = name not in ("mail_secret", "test_to")
            if site_settings.is_set(variable := VARIABLES.get(name, "")):
                field.disabled = True
                field.help_text = f"The variable {variable} is set, and wins over this page."
        if stored.mail_password:
            self.fields["mail_secret"].help_text = "One is stored. Leave this empty to keep it."

    def general(self) -> list[forms.BoundField]:
        return [self[name] for name in GENERAL]

    def mail(self) -> list[forms.BoundField]:
        return [self[name] for name in MAIL if self.has_own_mail]

    @property
    def wants_test(self) -> bool:
        return "test" in self.data

    def clean_name(self) -> str:
        name = " ".join(self.cleaned_data["name"].split())
        if not name.replace("\u200d", "").isprintable():  # which joins an emoji's parts
            raise forms.ValidationError("That has a character that cannot be shown.")
        return name

    def clean(self) -> None:
        self.choices: dict[str, Any] = {
            name: self.cleaned_data.get(name) for name in GENERAL if name in self.changed_data
        }
        if not self.choices.get("audience", True):
            del self.choices["audience"]
        if self.choices.get("audience", Audience.PUBLIC) != Audience.PUBLIC:
            self.choices.setdefault("is_by_invitation", True)  # as at the set-up
        if self.has_own_mail and set(MAIL) & set(self.changed_data) and not self.errors:
            self.choices |= self._mail()
        if self.wants_test and not self.errors:
            if self.has_own_mail and not self.choices.get("mail_host", self.stored.mail_host):
                self.add_error("mail_host", "A test needs a mail server.")
            elif not self.cleaned_data["test_to"]:
                self.add_error("test_to", "Say where to send it.")
        if self.errors and self.cleaned_data.get("mail_secret"):
            self.add_error("mail_secret", "Type this again, since it is never shown.")

    def _mail(self) -> dict[str, Any]:
        typed = self.cleaned_data.copy()
        if not typed["mail_host"]:
            if typed["mail_secret"] or not self.stored.mail_host:
                self.add_error("mail_host", "Give the mail server too.")
            unset = SiteSettings()
            return {name: getattr(unset, name) for name in (*LOGIN, "mail_password", "mail_sender")}
        login = self._login(typed)
        return login | {
            "mail_password": self._password(login, typed["mail_secret"]),
            "mail_sender": self._sender(typed["mail_sender"] or typed["mail_user"]),
        }

    def _login(self, typed: dict[str, Any]) -> dict[str, Any]:
        server = SERVER.fullmatch(typed["mail_host"].lower())
        host = environment.host_header(server["host"]) if server else ""
        security = typed["mail_security"] or MailSecurity.STARTTLS
        port = typed["mail_port"] or environment.MAIL_PORTS[security]
        if server and server["port"]:
            port = int(server["port"])
        if not environment.HOST.fullmatch(host) or not 0 < port <= 65535:
            self.add_error("mail_host", "That is no server’s name. Write it like smtp.example.org.")
        elif port == environment.MAIL_PORTS["smtps"] and security != MailSecurity.TLS:
            self.add_error("mail_security", "Port 465 goes with SSL/TLS.")
        elif port == environment.MAIL_PORTS["smtp+tls"] and security == MailSecurity.TLS:
            self.add_error("mail_security", "Port 587 goes with STARTTLS.")
        return dict(zip(LOGIN, (host.strip("[]"), security, port, typed["mail_user"]), strict=True))

    def _password(self, login: dict[str, Any], typed: str) -> str:
        if not login["mail_user"]:
            if typed:
                self.add_error("mail_user", "A password needs its user name.")
            return ""
        if not f"{login['mail_user']}{typed}".isascii():
            self.add_error("mail_user", "The user name and password must have no accents.")
        if environment.exposes_password(login["mail_security"], login["mail_host"]):
            self.add_error("mail_security", "That would send the password unencrypted.")
        if typed:
            return site_settings.sealed(typed)
        if any(value != getattr(self.stored, name) for name, value in login.items()):
            self.add_error("mail_secret", "Type the password for this server and user name.")
        return str(self.stored.mail_password)

    def _sender(self, typed: str) -> str:
        """A name before the address may hold any punctuation, so it is quoted."""
        name, _bracket, address = typed.removesuffix(">").rpartition("<")
        try:
            validate_email(address.strip() if typed.isprintable() else "")
            return str(Address(name.strip().strip('"'), addr_spec=address.strip()))
        except (forms.ValidationError, ValueError, HeaderParseError):
            self.add_error("mail_sender", "Give an address, such as trash@example.org.")
        return ""
