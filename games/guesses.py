"""Keeps table codes and club links from being guessed, without punishing a guesser's neighbours."""

from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple

from django.core.cache import cache

from games import limits


class Guesser(NamedTuple):
    network: str
    browser: str  # its CSRF secret. A script can drop that, so the network has a limit too
    is_stranger: bool = False  # to a site that is by invitation only

    def check(self) -> None:
        """Past any limit, a right guess must get the same answer as a wrong one."""
        limits.OWN_WRONG_CODES.check(self._own)
        self._networks_limit.check(self.network)

    def missed(self, codes: Iterable[str]) -> None:
        """A code that is tried again, as by a stale tab or a whole class, counts only once."""
        for code in codes:
            if cache.add(f"missed:{self.network}:{code}", True, limits.WRONG_CODES.seconds):
                # In this order, so that a browser which is past its limit costs the others nothing.
                limits.OWN_WRONG_CODES.spend(self._own)
                self._networks_limit.spend(self.network)

    @property
    def _networks_limit(self) -> limits.Limit:
        return limits.STRANGERS_WRONG_CODES if self.is_stranger else limits.WRONG_CODES

    @property
    def _own(self) -> str:
        return sha256(f"{self.network} {self.browser}".encode()).hexdigest()[:32]
