"""How a person hears and sees a table. `User.preferences` holds what they have chosen."""

import json
from functools import lru_cache
from typing import NamedTuple

NAMES = ("sound", "speech", "aceAsOne")  # as stored, and as forms and scripts call them


class Preferences(NamedTuple):
    sound: bool = True
    speech: bool = False
    ace_as_one: bool = False

    @property
    def switched_on(self) -> list[str]:
        return [name for name, is_on in zip(NAMES, self, strict=True) if is_on]


def chosen_in(stored: str) -> dict[str, bool]:
    """What is missing, or cannot be read, has not been chosen."""
    try:
        values = json.loads(stored)
    except ValueError:
        return {}
    if not isinstance(values, dict):
        return {}
    return {name: values[name] for name in NAMES if isinstance(values.get(name), bool)}


@lru_cache(maxsize=128)
def preferences_in(stored: str) -> Preferences:
    defaults = dict(zip(NAMES, Preferences(), strict=True))
    return Preferences(*(defaults | chosen_in(stored)).values())
