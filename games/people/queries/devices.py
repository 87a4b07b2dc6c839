"""The browsers of people who have no password, and the codes that are waiting for one."""

from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from games.accounts.models import User, unbanned
from games.models import Device
from games.people import signals

from .login_cards import is_linked

# By a word of the User-Agent, the likeliest first. They are the same in every language.
_KINDS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "Chromebook",
    "Macintosh": "Mac / iPad",  # an iPad's Safari says that it is a Mac
    "Windows": "Windows",
    "Linux": "Linux",
}


def devices_of(person: User) -> QuerySet[Device]:
    """Those that are still logged in."""
    alive = Session.objects.filter(pk=OuterRef("session_key"), expire_date__gt=timezone.now())
    return Device.objects.filter(Exists(alive), user=person).order_by("pk")


def kind_of_device(user_agent: str) -> str:
    return next((kind for word, kind in _KINDS.items() if word in user_agent), "")


def open_codes() -> QuerySet[Device]:
    return Device.objects.filter(used_at=None, expires_at__gt=timezone.now())


def person_of_code(token: str) -> User | None:
    guests = User.objects.filter(unbanned(), is_guest=True)
    return guests.filter(pk__in=open_codes().filter(token=token).values("user")).first()


def can_come_back(guest: User) -> bool:
    """On any device, by their family's link or by mail."""
    return is_linked(guest) or any(signals.finding_way_back.answers(guest=guest))


def outlasts(guest: User, session_key: str | None) -> bool:
    """Whether somebody could still be this guest, once that session has ended."""
    return can_come_back(guest) or devices_of(guest).exclude(session_key=session_key).exists()
