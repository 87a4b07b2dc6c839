"""A guardian's device goes to a child, and comes back through the gate."""

import secrets
from typing import Any

from django import forms
from django.contrib import auth, messages
from django.contrib.auth.signals import user_logged_out
from django.contrib.messages.storage.base import BaseStorage
from django.core import signing
from django.core.exceptions import NON_FIELD_ERRORS
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.accounts.models import User
from games.models import Seat
from games.people.forms import Form, PinField
from games.people.queries.household import childrens_table
from games.people.queries.sessions import (
    CHOSEN_CHILD,
    FOR_NOW,
    SHARED_TABLE,
    device_owner,
    person_of,
    was_handed_to_child,
)
from games.people.services.pin import is_right_pin, stored_pin
from games.site.views.language import forget_language_of, switch_language
from games.site.views.shortcuts import current_user
from games.tools.codes import digits_in, read_code
from games.tools.errors import TooMany

# The sum, or the PIN, that stands between a child and what is for grown-ups.


# In the session. A question names the count, so that Back leads to no answer that still holds.
HANDOVERS = "games.handovers"
LONGEST_ANSWER = 20

_SALT = "games.gate"


class SumForm(Form):
    """It is never bound: after a wrong answer it shows a new question and an empty box."""

    question = forms.CharField(widget=forms.HiddenInput)
    answer = forms.CharField(
        widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"})
    )

    def __init__(self, request: HttpRequest) -> None:
        one, other = 12 + secrets.randbelow(8), 3 + secrets.randbelow(7)
        handovers = request.session.get(HANDOVERS, 0)
        super().__init__(initial={"question": signed_question(one, other, handovers)})
        label = _("What is %(one)s × %(other)s?") % {"one": one, "other": other}
        self.fields["answer"].label = label
        self.is_right = request.method == "POST" and _is_right(request, handovers)
        if request.method == "POST" and not self.is_right:
            self.errors[NON_FIELD_ERRORS] = self.error_class([_("Not quite. Here is another.")])

    def is_valid(self) -> bool:
        return self.is_right


class PinForm(Form):
    """It is never bound either, so no page holds what was typed."""

    pin = PinField(gettext_lazy("Your PIN"))

    def __init__(self, request: HttpRequest, user: User) -> None:
        super().__init__()
        self.is_right = False
        if request.method != "POST":
            return
        problem = _("That is not the PIN.")
        try:
            self.is_right = is_right_pin(user, request.POST.get("pin", ""))
        except TooMany as refusal:
            problem = str(refusal)
        if not self.is_right:
            self.errors[NON_FIELD_ERRORS] = self.error_class([problem])

    def is_valid(self) -> bool:
        return self.is_right


def gate_form(request: HttpRequest) -> SumForm | PinForm:
    """The PIN of the household that this device is logged in to, if it has one."""
    owner = auth.get_user(request)
    if isinstance(owner, User) and stored_pin(owner):
        return PinForm(request, owner)
    return SumForm(request)


def signed_question(one: int, other: int, handovers: int = 0) -> str:
    return signing.dumps([one * other, handovers], salt=_SALT)


def _is_right(request: HttpRequest, handovers: int) -> bool:
    try:
        product, asked_after = signing.loads(request.POST.get("question", ""), salt=_SALT)
    except (signing.BadSignature, UnicodeError):
        return False
    answer = digits_in(request.POST.get("answer", "")[:LONGEST_ANSWER])
    return bool(asked_after == handovers and answer == str(product))


# In a guardian's session: the child who gets the device once `SHARED_TABLE` is set up.
_NEXT_CHILD = "games.next_child"


def hand_to_child(request: HttpRequest, child_id: int) -> None:
    """From here on the browser is the child's. If they are not the owner's, it is nobody's."""
    request.session[CHOSEN_CHILD] = child_id
    request.session[HANDOVERS] = request.session.get(HANDOVERS, 0) + 1
    _change_hands(request)


def take_back(request: HttpRequest) -> None:
    """For someone who has passed the gate."""
    for key in (CHOSEN_CHILD, SHARED_TABLE):
        request.session.pop(key, None)
    _change_hands(request)


def awaits_grown_up(request: HttpRequest) -> bool:
    """Children have this device, and none of them is on it: say, the last one was deleted."""
    return not request.user.pk and was_handed_to_child(request.session, request.COOKIES)


def leave_nothing_behind(request: HttpRequest, leaver: User | None) -> None:
    """Of what the browser holds outside the session."""
    if isinstance(unread := messages.get_messages(request), BaseStorage) and len(unread):
        unread.used = True
    forget_language_of(request, leaver)


@receiver(user_logged_out)
def _at_logout(request: HttpRequest, user: User | None, **signal: Any) -> None:
    leave_nothing_behind(request, user)


def note_table(request: HttpRequest, guardian: User) -> bool:
    """Seating only children hands the device over, once the table is dealt or left.

    Until then the grown-up may go on setting it up. Returns whether it has been handed over now.
    """
    code = table_code(request)
    table = childrens_table(guardian, code) if code else None
    if table is None:
        # Only sitting down again takes it back. It may be the child who has left or closed it.
        is_back = Seat.objects.filter(game__code=code, user=guardian)
        if request.method == "POST" and request.session.get(SHARED_TABLE) == code and is_back:
            request.session.pop(SHARED_TABLE)
            request.session.pop(_NEXT_CHILD, None)
        return False
    request.session.update({SHARED_TABLE: code, _NEXT_CHILD: table.first_child})
    if table.is_dealt:
        hand_to_child(request, table.first_child)
    return table.is_dealt


def hand_over_if_due(request: HttpRequest, guardian: User) -> None:
    if _NEXT_CHILD not in request.session:
        return
    code = request.session[SHARED_TABLE]
    table = childrens_table(guardian, code) if code == table_code(request) else None
    if table is None or table.is_dealt:
        hand_to_child(request, request.session[_NEXT_CHILD])


def table_code(request: HttpRequest) -> str:
    route = request.resolver_match
    is_at_table = route and route.route.startswith("t/<str:code>/")
    return (route and is_at_table and read_code(route.kwargs["code"])) or ""


def _change_hands(request: HttpRequest) -> None:
    leave_nothing_behind(request, current_user(request))
    for key in (FOR_NOW, _NEXT_CHILD):
        request.session.pop(key, None)
    request.user = person_of(request)
    user = current_user(request)
    if user and (language := user.language or device_owner(user).language):
        switch_language(request, language)
