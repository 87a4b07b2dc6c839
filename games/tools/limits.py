"""Rate limits. They count in Django's cache, which all processes share when there is Redis."""

import ipaddress
import time
from collections.abc import Iterable
from functools import partial
from hashlib import sha256
from typing import NamedTuple

from django.conf import settings
from django.core.cache import cache
from django.utils.translation import gettext_lazy as _

from games.words import Text

from . import site_settings
from .errors import TooMany

MINUTE = 60
HOUR = 3600


class Limit(NamedTuple):
    name: str
    most: int
    seconds: int
    message: Text
    is_for_a_crowd: bool = False  # behind one address, which a school's site enlarges

    @property
    def allowance(self) -> int:
        return scaled(self.most, is_for_a_crowd=self.is_for_a_crowd)

    def check(self, who: object) -> None:
        """Refuse if the allowance is used up, without using any."""
        if cache.get(self._key(who), 0) >= self.allowance:
            raise TooMany(str(self.message))

    def spend(self, who: object) -> None:
        """Use one of the allowance, or refuse."""
        key = self._key(who)
        try:
            used = cache.incr(key)
        except ValueError:
            used = 1 if cache.add(key, 1, self.seconds) else cache.incr(key)
        if used > self.allowance:
            raise TooMany(str(self.message))

    def _key(self, who: object) -> str:
        return f"limit:{self.name}:{who}:{int(time.time()) // self.seconds}"


def scaled(most: int, *, is_for_a_crowd: bool = False) -> int:
    crowd = site_settings.crowd() if is_for_a_crowd else 1
    return max(1, round(most * crowd * settings.TRASH_LIMIT_SCALE))


def network(address: str) -> str:
    """Whom to count an address against. One IPv6 home has a whole /64."""
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return "unknown"
    if isinstance(parsed, ipaddress.IPv4Address):
        return str(parsed)
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))


def are_neighbours(one: str, other: str) -> bool:
    """Whether two networks are one home: behind one address, or both beside the site itself."""
    if "unknown" in (one, other):
        return False
    return one == other or all(ipaddress.ip_network(each).is_private for each in (one, other))


# For one address: several school classes at once fit under each.
_CrowdsLimit = partial(Limit, is_for_a_crowd=True)
GUESTS = _CrowdsLimit(
    "guests", 300, HOUR, _("Too many new players from your network. Try again later.")
)
SIGN_UPS = _CrowdsLimit(
    "sign-ups", 120, HOUR, _("Too many sign-ups from your network. Try again later.")
)
WRONG_CODES = Limit(
    "wrong-codes", 300, 10 * MINUTE, _("Too many wrong codes from your network. Wait ten minutes.")
)
# On a site that is by invitation only, where any table's code is a way in.
STRANGERS_WRONG_CODES = Limit(
    "strangers-wrong-codes", 30, HOUR, _("Too many wrong codes from your network. Wait an hour.")
)
RESET_MAILS = _CrowdsLimit(
    "reset-mails", 40, HOUR, _("Too many reset requests. Try again in an hour.")
)
ASKS_FOR_A_LINK = _CrowdsLimit(
    "link-asks", 30, HOUR, _("That is too many tries. Try again in an hour.")
)
# A television's code is short, so guesses have a limit for one network and one for the whole site.
WRONG_SCREEN_CODES = Limit(
    "wrong-screen-codes", 10, 10 * MINUTE, _("Too many wrong codes. Wait ten minutes.")
)
ALL_WRONG_SCREEN_CODES = Limit(
    "all-wrong-screen-codes", 300, 10 * MINUTE, _("Too many wrong codes. Wait ten minutes.")
)

# Against mailing strangers: for one network, one person, and one recipient.
_TOO_MANY_MAILS = _("Too many emails have been asked for. Try again later.")
CONFIRMATIONS = _CrowdsLimit("confirmations", 30, HOUR, _TOO_MANY_MAILS)
OWN_CONFIRMATIONS = Limit("own-confirmations", 5, HOUR, _TOO_MANY_MAILS)
CONFIRMATIONS_TO_ONE_ADDRESS = Limit("confirmations-to", 5, 24 * HOUR, _TOO_MANY_MAILS)
# For one person.
SUBSCRIPTIONS = Limit("subscriptions", 30, HOUR, _("That is too many tries. Try again in an hour."))

# For one browser.
OWN_WRONG_CODES = Limit(
    "own-wrong-codes", 20, 10 * MINUTE, _("Too many wrong codes. Wait ten minutes.")
)

# For one person.
TABLES = Limit("tables", 120, HOUR, _("You have opened a lot of tables. Try again in a while."))
CHALLENGES = Limit(
    "challenges", 30, HOUR, _("You have sent a lot of challenges. Try again in a while.")
)
TABLE_ACTIONS = Limit("table-actions", 300, MINUTE, _("That is too fast. Wait a minute."))
REACTIONS = Limit("reactions", 5, 10, _("That is plenty of reactions for now!"))
REPORTS = Limit("reports", 20, HOUR, _("You have sent a lot of reports. Try again in an hour."))
PUPILS = Limit("pupils", 600, HOUR, _("You have added a lot of players. Try again in an hour."))
KEEPS = Limit("keeps", 10, HOUR, _("You have kept a lot of guests. Try again in an hour."))
ROUNDS = Limit("rounds", 60, HOUR, _("You have dealt a lot of rounds. Try again in a while."))
CLUBS = Limit("clubs", 10, HOUR, _("You have made a lot of clubs. Try again in an hour."))
JOIN_REQUESTS = Limit(
    "join-requests", 5, HOUR, _("You have asked to join a lot of times. Try again in an hour.")
)

# Costly pages: for one person, or for all the visitors at one address, who may be a class of 30.
REPLAY_STEPS = Limit(
    "replay-steps", 3600, MINUTE, _("That is a lot of steps through replays. Wait a minute.")
)
RECORDS = Limit("records", 300, MINUTE, _("That is a lot of records and checks. Wait a minute."))
DOWNLOADS = Limit("downloads", 20, MINUTE, _("That is a lot of downloads. Wait a minute."))
STICKER_CHECKS = Limit("sticker-checks", 120, MINUTE, _("That is too fast. Wait a minute."))
SHEETS = Limit("sheets", 120, MINUTE, _("That is a lot of reports and sheets. Wait a minute."))

# Counted by each process for its own sockets.
SOCKETS = 10_000
SOCKETS_PER_ADDRESS = 900  # a pupil at a table has two
MESSAGE_BYTES = 4096
MESSAGES_PER_SECOND = 10  # a move that is accepted is free
MESSAGE_BURST = 200


# Keeps table codes and club links from being guessed, without punishing a guesser's neighbours.


class Guesser(NamedTuple):
    network: str
    browser: str  # its CSRF secret. A script can drop that, so the network has a limit too
    is_stranger: bool = False  # to a site that is by invitation only

    def check(self) -> None:
        """Past any limit, a right guess must get the same answer as a wrong one."""
        OWN_WRONG_CODES.check(self._own)
        self._networks_limit.check(self.network)

    def missed(self, codes: Iterable[str]) -> None:
        """A code that is tried again, as by a stale tab or a whole class, counts only once."""
        for code in codes:
            if cache.add(f"missed:{self.network}:{code}", True, WRONG_CODES.seconds):
                # In this order, so that a browser which is past its limit costs the others nothing.
                OWN_WRONG_CODES.spend(self._own)
                self._networks_limit.spend(self.network)

    @property
    def _networks_limit(self) -> Limit:
        return STRANGERS_WRONG_CODES if self.is_stranger else WRONG_CODES

    @property
    def _own(self) -> str:
        return sha256(f"{self.network} {self.browser}".encode()).hexdigest()[:32]
