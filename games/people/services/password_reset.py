"""One-time links for choosing a new password."""

from datetime import timedelta
from functools import partial
from hashlib import sha256

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.core.mail import EmailMessage
from django.db import transaction
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.accounts.throttle import MAILS_TO_ONE_ADDRESS, forget_failed_logins
from games.tools import limits, mail, site_settings
from games.tools.errors import Refused
from games.words.dates import as_day


def reset_notice(user: User) -> str:
    """About the last such link. Empty if there has been none."""
    if user.reset_at is None:
        return ""
    words = (
        _(
            "On %(date)s, your password was changed with a reset link from an admin. "
            "If that was not you, tell whoever runs this site."
        )
        if user.reset_at == user.reset_used_at
        else _(
            "On %(date)s, an admin made a reset link for your password. "
            "If you did not ask for one, change your password, which stops the link."
        )
    )
    return words % {"date": as_day(user.reset_at)}


def mail_reset_notice(user: User) -> None:
    """The pages tell them too, so a mail that fails stops nothing."""
    if not (site_settings.sends_mail() and user.email):
        return
    with translation.override(user.language or settings.LANGUAGE_CODE):
        subject, body = _("Your password for Trash"), f"{user.username}:\n{reset_notice(user)}\n"
    mail.send(EmailMessage(subject, body, to=[user.email]))


def link_path(user: User, admin: User | None = None) -> str:
    """With no `admin`, it is for the account's own inbox."""
    admin_id = admin.pk if admin else 0
    token = f"{admin_id}-{_tokens(admin_id).make_token(user)}"
    return reverse("reset-password", args=[user.pk, token])


@transaction.atomic
def issue_link(user: User, admin: User) -> str:
    """The account's owner is told."""
    user.reset_issued_at = timezone.now()
    user.save(update_fields=["reset_issued_at"])
    transaction.on_commit(partial(mail_reset_notice, user))
    return link_path(user, admin)


def user_of_link(user_id: int, token: str) -> User | None:
    """None once the link is old, the person has logged in or changed password or email, or the
    admin who issued it is no longer one.
    """
    admin_id, _dash, rest = token.partition("-")
    user = User.objects.filter(pk=user_id, is_guest=False, is_active=True).first()
    if not _tokens(admin_id).check_token(user, rest):
        return None
    admins = User.objects.filter(is_superuser=True, is_staff=True, is_active=True)
    return user if not _is_an_admins(token) or admins.filter(pk=admin_id).exists() else None


def end_links(user: User) -> None:
    """The caller saves `last_login`, which a link's token covers to the second."""
    user.last_login = (user.last_login or user.date_joined) + timedelta(seconds=1)


def reset_password(user: User, token: str, password: str) -> None:
    """`user` comes from `user_of_link`. Of two people who race with one link, one wins."""
    hashed = make_password(password)
    if not User.objects.filter(pk=user.pk, password=user.password).update(password=hashed):
        raise Refused(_("This link has already been used."))
    user.password = hashed
    forget_failed_logins(user.username)
    if _is_an_admins(token):
        user.reset_used_at = timezone.now()
        user.save(update_fields=["reset_used_at"])
        mail_reset_notice(user)


def _tokens(admin_id: int | str) -> PasswordResetTokenGenerator:
    tokens = PasswordResetTokenGenerator()
    tokens.key_salt = f"games.reset-link.{admin_id}"
    return tokens


def _is_an_admins(token: str) -> bool:
    return not token.startswith("0-")


# The mail that answers "I forgot my password".


def mail_links(email: str, site: str, network: str) -> None:
    """Send one mail with a link for each account on this address. `site` is the site's origin.

    An address with no account is mailed too, to say so. Then the page can say truly whether a mail
    has gone, and neither a refusal nor the wait tells who has an account.
    """
    limits.RESET_MAILS.spend(network)
    MAILS_TO_ONE_ADDRESS.spend(sha256(email.lower().encode()).hexdigest())
    accounts = User.objects.filter(email__iexact=email, is_guest=False, is_active=True)
    users = list(accounts.order_by("name_key"))
    context = {
        "links": [(user.username, site + link_path(user)) for user in users],
        "hours": settings.PASSWORD_RESET_TIMEOUT // 3600,
    }
    body = render_to_string(f"people/reset_mail{'' if users else '_unknown'}.txt", context)
    to = users[0].email if users else email
    if fault := mail.send(EmailMessage(_("Choose a new password for Trash"), body, to=[to])):
        raise mail.refusal(fault)
