"""Sends one mail: an alert, or the link that confirms an address."""

from collections.abc import Callable
from email.header import Header
from email.utils import make_msgid
from functools import partial
from urllib.parse import urlsplit

from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from games.alerts.queries import TIME_TO_CONFIRM
from games.models import Destination
from games.tools import mail

from . import messages
from .messages import Message, Outcome


def prepare(address: Destination, message: Message) -> Callable[[], Outcome]:
    """In the active language. What it returns only calls the mail server."""
    letter = letter_to(
        address, message.title, render_to_string("alerts/alert.txt", message._asdict())
    )
    letter.extra_headers |= {
        "List-Unsubscribe": f"<{message.stop_url}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    return partial(_send, letter)


def send_confirmation(address: Destination) -> mail.Fault | None:
    """It may reach a stranger, so it holds nothing that anyone typed."""
    context = {"link": messages.link(messages.CONFIRM, address), "days": TIME_TO_CONFIRM.days}
    body = render_to_string("alerts/confirm.txt", context)
    return mail.send(letter_to(address, _("Confirm your address for Trash alerts"), body))


def letter_to(address: Destination, subject: str, body: str) -> EmailMessage:
    subject = " ".join(subject.split())
    if "=?" in subject:  # a mail program would decode a name that looks like an encoded word
        subject = " ".join(Header(subject, "utf-8").encode().split())
    headers = {
        "Auto-Submitted": "auto-generated",
        "Message-ID": make_msgid(domain=urlsplit(messages.origin(address)).hostname),
    }
    return EmailMessage(subject, body, to=[address.address], headers=headers)


def _send(letter: EmailMessage) -> Outcome:
    fault = mail.send(letter)
    if fault is None:
        return Outcome.SENT
    return Outcome.REFUSED if fault == mail.Fault.ADDRESS else Outcome.HELD
