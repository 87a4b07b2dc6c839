"""Chooses a face and a colour that nobody else in the club has together."""

import random
from collections import Counter
from collections.abc import Collection, Iterable
from typing import NamedTuple

from games.accounts.guests import AVATARS
from games.models.colours import Colour


class Badge(NamedTuple):
    avatar: str
    colour: str


def next_badge(
    worn: Collection[Badge], *, avatars: Iterable[str] = AVATARS, unlike: Collection[Badge] = ()
) -> Badge | None:
    """The rarest face, in the rarest colour. `unlike` are the badges of namesakes."""
    faces = Counter(badge.avatar for badge in worn)
    colours = Counter(badge.colour for badge in worn)
    free = list({Badge(avatar, colour) for avatar in avatars for colour in Colour.values} - {*worn})
    random.shuffle(free)
    return min(
        free,
        key=lambda badge: (
            any(badge.avatar == other.avatar for other in unlike),
            faces[badge.avatar],
            any(badge.colour == other.colour for other in unlike),
            colours[badge.colour],
        ),
        default=None,
    )
