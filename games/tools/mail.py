"""Sends one mail, and says whose fault it is if that fails."""

import logging
import re
import ssl
from contextlib import suppress
from enum import Enum, auto
from functools import cached_property
from smtplib import (
    SMTPDataError,
    SMTPException,
    SMTPRecipientsRefused,
    SMTPResponseException,
    SMTPServerDisconnected,
)

import truststore
from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends import smtp
from django.utils.translation import gettext as _

from . import outcomes, site_settings
from .errors import BadInput, Refused, Unavailable

logger = logging.getLogger(__name__)

FROM_THE_ENVIRONMENT = "TRASH_EMAIL_URL and TRASH_EMAIL_FROM"
FROM_THE_PAGE = "its settings at /admin/site/"
LONGEST_REPLY = 300
# RFC 3463's subject and detail, as in "550 5.1.1". These are about the recipient's mailbox.
_STATUS = re.compile(r"5\.(\d{1,3}\.\d{1,3})\b")
_OF_THE_MAILBOX = {"1.0", "1.1", "1.2", "1.3", "1.4", "1.6", "1.10", "2.1", "2.2"}
# Many servers judge the sender only once they know the recipient, and give no status.
_OF_THE_SITE = re.compile(r"sender|relay|auth|log ?in|limit|spam|block|polic", re.IGNORECASE)


class Fault(Enum):
    ADDRESS = auto()  # it cannot get mail
    SITE = auto()  # its login, sender, certificates or quota: nothing goes until that is mended
    PASSING = auto()


class EmailBackend(smtp.EmailBackend):
    @cached_property
    def ssl_context(self) -> ssl.SSLContext:
        """The system's own root certificates, which some builds of Python do not see."""
        return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def send(message: EmailMessage) -> Fault | None:
    """None once the mail server has taken it. The log and the owner's page say why it has not."""
    return attempt(message)[0]


def attempt(message: EmailMessage) -> tuple[Fault | None, str]:
    """With the reason for a fault."""
    connection, is_open = get_connection(**site_settings.mail_server()), False
    message.from_email = site_settings.mail_sender()
    try:
        # Opened here, so that a failure to say goodbye is not taken for a failure to send.
        connection.open()
        is_open = True
        connection.send_messages([message])
    except (OSError, ValueError) as error:
        fault, reason = _diagnosis(error, is_open=is_open)
        if fault == Fault.SITE:
            where = FROM_THE_ENVIRONMENT if settings.TRASH_MAIL_CONFIGURED else FROM_THE_PAGE
            logger.error("Mail fails. Check %s: %s", where, reason)
        else:
            logger.warning("A mail was not accepted: %s", reason)
        outcomes.failed(outcomes.MAIL, reason, is_passing=fault == Fault.ADDRESS)
        return fault, reason
    finally:
        with suppress(OSError):
            connection.close()
    outcomes.worked(outcomes.MAIL)
    return None, ""


def refusal(fault: Fault) -> Refused:
    """For someone who is waiting for the mail."""
    if fault == Fault.ADDRESS:
        return BadInput(_("The mail server would not send to that address. Check it."))
    if fault == Fault.SITE:
        return Unavailable(
            _(
                "We cannot send email just now. The fault is this site’s, not your address’s. "
                "Please tell whoever runs it."
            )
        )
    return Unavailable(_("We cannot send email just now. Try again later."))


def _diagnosis(error: Exception, *, is_open: bool) -> tuple[Fault, str]:
    if isinstance(error, ValueError) and not isinstance(error, ssl.SSLError):
        # Its own words would quote the address or the password.
        if is_open:
            return Fault.ADDRESS, "an address cannot be written in a mail"
        return Fault.SITE, "the server's name, user name and password must be ASCII"
    if isinstance(error, SMTPRecipientsRefused):
        code, reply = next(iter(error.recipients.values()))
    elif isinstance(error, SMTPResponseException):
        code, reply = error.smtp_code, error.smtp_error  # type: ignore[assignment]
    else:
        is_set_up_wrong = isinstance(error, ssl.SSLError | SMTPException)
        is_passing = isinstance(error, SMTPServerDisconnected) or not is_set_up_wrong
        return Fault.PASSING if is_passing else Fault.SITE, f"{type(error).__name__}: {error}"
    words = _without_addresses(reply)
    return _fault_of_reply(error, code, words), f"{code} {words}"


def _fault_of_reply(error: Exception, code: int, words: str) -> Fault:
    if code < 500:
        return Fault.PASSING
    is_at_recipient = isinstance(error, SMTPRecipientsRefused)
    if status := _STATUS.match(words):
        may_be = is_at_recipient or isinstance(error, SMTPDataError)
        is_mailbox = may_be and status[1] in _OF_THE_MAILBOX and "sender" not in words.lower()
    else:
        is_mailbox = is_at_recipient and code in (501, 550, 551, 552, 553)
        is_mailbox = is_mailbox and not _OF_THE_SITE.search(words)
    return Fault.ADDRESS if is_mailbox else Fault.SITE


def _without_addresses(reply: bytes | str) -> str:
    text = reply.decode(errors="replace") if isinstance(reply, bytes) else reply
    return " ".join("[address]" if "@" in word else word for word in text.split())[:LONGEST_REPLY]
