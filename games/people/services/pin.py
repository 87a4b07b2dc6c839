"""The PIN that takes the place of the gate's sum, for a whole household."""

import secrets

from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.accounts.throttle import WRONG_PASSWORDS, WRONG_PINS
from games.tools.codes import ALPHABET, DOOR_LENGTH, digits_in, read_door_code
from games.tools.errors import BadInput

SHORTEST, LONGEST = 4, 8


def stored_pin(user: User) -> str:
    """Empty if their household has none."""
    if user.household_id == user.pk:
        return user.gate_pin
    return User.objects.values_list("gate_pin", flat=True).get(pk=user.household_id)


def set_pin(parent: User, typed: str) -> None:
    digits = digits_in(typed)
    if not SHORTEST <= len(digits) <= LONGEST:
        raise BadInput(_("A PIN is 4 to 8 digits."))
    _store(parent, _hashed(digits, secrets.token_hex(8)))


def remove_pin(parent: User) -> None:
    _store(parent, "")


def is_right_pin(user: User, typed: str) -> bool:
    stored = stored_pin(user)
    WRONG_PINS.check(stored)  # which is shared by the household, and starts afresh with a new PIN
    if constant_time_compare(stored, _hashed(digits_in(typed), stored.partition("$")[0])):
        return True
    WRONG_PINS.spend(stored)
    return False


def spare_code(guest: User) -> str:
    """A guest has no password, so this is what opens a forgotten PIN. Each PIN has its own."""
    digest = salted_hmac("games.spare-code", stored_pin(guest), algorithm="sha256").digest()
    return "".join(ALPHABET[byte % len(ALPHABET)] for byte in digest[:DOOR_LENGTH])


def is_spare_code(guest: User, typed: str) -> bool:
    WRONG_PASSWORDS.check(guest.pk)
    if constant_time_compare(spare_code(guest), read_door_code(typed)):
        return True
    WRONG_PASSWORDS.spend(guest.pk)
    return False


def _hashed(digits: str, salt: str) -> str:
    """Keyed by the site's secret, since no slow hash could protect four digits."""
    return f"{salt}${salted_hmac(f'games.pin.{salt}', digits, algorithm='sha256').hexdigest()}"


def _store(parent: User, stored: str) -> None:
    User.objects.filter(pk=parent.household_id).update(gate_pin=stored)
    parent.refresh_from_db(fields=["gate_pin"])
