"""Mails that let a guest back in. They go only to an address that the guest has confirmed."""

from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.accounts.throttle import MAILS_TO_ONE_ADDRESS
from games.alerts.queries import confirmed_addresses
from games.models import Destination
from games.people.services.devices import make_code
from games.people.services.pin import spare_code
from games.tools import limits, mail, site_settings
from games.tools.codes import spaced
from games.tools.errors import Refused

from . import messages
from .destinations import clean_address, mailbox
from .mail import letter_to

LINK_MINUTES = 60
MOST_GUESTS = 10  # who share one address


def mail_guest(guest: User, origin: str, onward: str, network: str) -> None:
    mail_address(_address_of(guest).address, origin, onward, network)


def mail_address(typed: str, origin: str, onward: str, network: str) -> None:
    """An address that no guest has is mailed too, to say so. So the page tells nobody who plays."""
    if not site_settings.sends_mail():
        raise Refused(_("This site is not set up to send email."))
    address = clean_address(typed)
    _spend(address, network)
    known = confirmed_addresses().filter(address__iexact=address, user__is_guest=True)
    found = list(known.order_by("-user__last_seen_at")[:MOST_GUESTS])
    links = [(each.user.familiar_name, _link(each, onward)) for each in found]
    body = render_to_string("alerts/way_back.txt", {"links": links})
    to = found[0] if found else Destination(address=address, origin=origin)
    _send(letter_to(to, _("Your way back in to Trash"), body))


def mail_spare_code(guest: User, network: str) -> None:
    address = _address_of(guest)
    _spend(address.address, network)
    body = render_to_string("alerts/spare_code.txt", {"code": spaced(spare_code(guest))})
    _send(letter_to(address, _("Your way back in to Trash"), body))


def _link(address: Destination, onward: str) -> str:
    """To the site as its owner knew it, whatever host the request has named."""
    token = make_code(address.user, LINK_MINUTES)
    query = None if onward == reverse("home") else {"next": onward}
    return messages.origin(address) + reverse("use-device-code", args=[token], query=query)


def _address_of(guest: User) -> Destination:
    if address := confirmed_addresses().filter(user=guest, user__is_guest=True).first():
        return address
    raise Refused(_("There is no confirmed email address to send that to."))


def _spend(address: str, network: str) -> None:
    limits.RESET_MAILS.spend(network)
    MAILS_TO_ONE_ADDRESS.spend(mailbox(address))


def _send(letter: EmailMessage) -> None:
    if fault := mail.send(letter):
        raise mail.refusal(fault)
