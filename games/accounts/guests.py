"""Friendly generated names and avatars."""

import random

from django.utils.translation import pgettext_lazy

from games.words.guest_names import ADJECTIVES

AVATAR_NAMES = {
    "fox": pgettext_lazy("avatar", "Fox"),
    "owl": pgettext_lazy("avatar", "Owl"),
    "cat": pgettext_lazy("avatar", "Cat"),
    "dog": pgettext_lazy("avatar", "Dog"),
    "bear": pgettext_lazy("avatar", "Bear"),
    "frog": pgettext_lazy("avatar", "Frog"),
    "rabbit": pgettext_lazy("avatar", "Rabbit"),
    "panda": pgettext_lazy("avatar", "Panda"),
    "penguin": pgettext_lazy("avatar", "Penguin"),
    "lion": pgettext_lazy("avatar", "Lion"),
    "pig": pgettext_lazy("avatar", "Pig"),
    "otter": pgettext_lazy("avatar", "Otter"),
}
AVATARS = tuple(AVATAR_NAMES)
# Only for those who have earned them, so never given at random.
PRIZE_AVATAR_NAMES = {
    "koala": pgettext_lazy("avatar", "Koala"),
    "tiger": pgettext_lazy("avatar", "Tiger"),
    "dragon": pgettext_lazy("avatar", "Dragon"),
    "octopus": pgettext_lazy("avatar", "Octopus"),
    "unicorn": pgettext_lazy("avatar", "Unicorn"),
}


def random_avatar() -> str:
    return random.choice(AVATARS)


def generated_name(avatar: str, like: str = "") -> str:
    """A name that suits the avatar. It is stored in English.

    >>> generated_name("koala", like="Brave Otter")
    'Brave Koala'
    """
    adjective = like.partition(" ")[0]
    return f"{adjective if adjective in ADJECTIVES else random.choice(ADJECTIVES)} {avatar.title()}"
