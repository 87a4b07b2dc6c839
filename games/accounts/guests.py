"""Friendly generated names and faces."""

import random

AVATARS = (
    *("fox", "owl", "cat", "dog", "bear", "frog"),
    *("rabbit", "panda", "penguin", "lion", "pig", "otter"),
)
ADJECTIVES = (
    *("Bold", "Bouncy", "Brave", "Breezy", "Bright", "Cheery", "Clever", "Cosy", "Curious"),
    *("Daring", "Eager", "Fluffy", "Gentle", "Giggly", "Happy", "Jolly", "Kind", "Lively"),
    *("Lucky", "Merry", "Mighty", "Nimble", "Plucky", "Snappy", "Speedy", "Sunny", "Witty"),
)


def random_avatar() -> str:
    return random.choice(AVATARS)


def generated_name(avatar: str) -> str:
    """A name that suits the face, such as "Brave Otter"."""
    return f"{random.choice(ADJECTIVES)} {avatar.title()}"
