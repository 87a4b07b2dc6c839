"""Friendly generated names and faces."""

import random

from games.words.guest_names import ADJECTIVES

AVATARS = (
    *("fox", "owl", "cat", "dog", "bear", "frog"),
    *("rabbit", "panda", "penguin", "lion", "pig", "otter"),
)


def random_avatar() -> str:
    return random.choice(AVATARS)


def generated_name(avatar: str) -> str:
    """A name that suits the face, such as "Brave Otter"."""
    return f"{random.choice(ADJECTIVES)} {avatar.title()}"
