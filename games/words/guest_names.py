"""The names that the site makes up. They are stored in English, and translated when shown."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

FORMER_PLAYER = "Former player"
REMOVED_PLAYER = "Removed player"
_STAND_INS = {FORMER_PLAYER: _("Former player"), REMOVED_PLAYER: _("Removed player")}

# The name's pattern, and the animal's gender, which is translated as "masculine" or "feminine".
_ANIMALS = {
    "Fox": (_("%(adjective)s Fox"), pgettext_lazy("gender of fox", "masculine")),
    "Owl": (_("%(adjective)s Owl"), pgettext_lazy("gender of owl", "masculine")),
    "Cat": (_("%(adjective)s Cat"), pgettext_lazy("gender of cat", "masculine")),
    "Dog": (_("%(adjective)s Dog"), pgettext_lazy("gender of dog", "masculine")),
    "Bear": (_("%(adjective)s Bear"), pgettext_lazy("gender of bear", "masculine")),
    "Frog": (_("%(adjective)s Frog"), pgettext_lazy("gender of frog", "masculine")),
    "Rabbit": (_("%(adjective)s Rabbit"), pgettext_lazy("gender of rabbit", "masculine")),
    "Panda": (_("%(adjective)s Panda"), pgettext_lazy("gender of panda", "masculine")),
    "Penguin": (_("%(adjective)s Penguin"), pgettext_lazy("gender of penguin", "masculine")),
    "Lion": (_("%(adjective)s Lion"), pgettext_lazy("gender of lion", "masculine")),
    "Pig": (_("%(adjective)s Pig"), pgettext_lazy("gender of pig", "masculine")),
    "Otter": (_("%(adjective)s Otter"), pgettext_lazy("gender of otter", "masculine")),
    "Koala": (_("%(adjective)s Koala"), pgettext_lazy("gender of koala", "masculine")),
    "Tiger": (_("%(adjective)s Tiger"), pgettext_lazy("gender of tiger", "masculine")),
    "Dragon": (_("%(adjective)s Dragon"), pgettext_lazy("gender of dragon", "masculine")),
    "Octopus": (_("%(adjective)s Octopus"), pgettext_lazy("gender of octopus", "masculine")),
    "Unicorn": (_("%(adjective)s Unicorn"), pgettext_lazy("gender of unicorn", "masculine")),
}
_ADJECTIVES = {
    "Bold": (pgettext_lazy("masculine", "Bold"), pgettext_lazy("feminine", "Bold")),
    "Bouncy": (pgettext_lazy("masculine", "Bouncy"), pgettext_lazy("feminine", "Bouncy")),
    "Brave": (pgettext_lazy("masculine", "Brave"), pgettext_lazy("feminine", "Brave")),
    "Breezy": (pgettext_lazy("masculine", "Breezy"), pgettext_lazy("feminine", "Breezy")),
    "Bright": (pgettext_lazy("masculine", "Bright"), pgettext_lazy("feminine", "Bright")),
    "Cheery": (pgettext_lazy("masculine", "Cheery"), pgettext_lazy("feminine", "Cheery")),
    "Clever": (pgettext_lazy("masculine", "Clever"), pgettext_lazy("feminine", "Clever")),
    "Cosy": (pgettext_lazy("masculine", "Cosy"), pgettext_lazy("feminine", "Cosy")),
    "Curious": (pgettext_lazy("masculine", "Curious"), pgettext_lazy("feminine", "Curious")),
    "Daring": (pgettext_lazy("masculine", "Daring"), pgettext_lazy("feminine", "Daring")),
    "Eager": (pgettext_lazy("masculine", "Eager"), pgettext_lazy("feminine", "Eager")),
    "Fluffy": (pgettext_lazy("masculine", "Fluffy"), pgettext_lazy("feminine", "Fluffy")),
    "Gentle": (pgettext_lazy("masculine", "Gentle"), pgettext_lazy("feminine", "Gentle")),
    "Giggly": (pgettext_lazy("masculine", "Giggly"), pgettext_lazy("feminine", "Giggly")),
    "Happy": (pgettext_lazy("masculine", "Happy"), pgettext_lazy("feminine", "Happy")),
    "Jolly": (pgettext_lazy("masculine", "Jolly"), pgettext_lazy("feminine", "Jolly")),
    "Kind": (pgettext_lazy("masculine", "Kind"), pgettext_lazy("feminine", "Kind")),
    "Lively": (pgettext_lazy("masculine", "Lively"), pgettext_lazy("feminine", "Lively")),
    "Lucky": (pgettext_lazy("masculine", "Lucky"), pgettext_lazy("feminine", "Lucky")),
    "Merry": (pgettext_lazy("masculine", "Merry"), pgettext_lazy("feminine", "Merry")),
    "Mighty": (pgettext_lazy("masculine", "Mighty"), pgettext_lazy("feminine", "Mighty")),
    "Nimble": (pgettext_lazy("masculine", "Nimble"), pgettext_lazy("feminine", "Nimble")),
    "Plucky": (pgettext_lazy("masculine", "Plucky"), pgettext_lazy("feminine", "Plucky")),
    "Snappy": (pgettext_lazy("masculine", "Snappy"), pgettext_lazy("feminine", "Snappy")),
    "Speedy": (pgettext_lazy("masculine", "Speedy"), pgettext_lazy("feminine", "Speedy")),
    "Sunny": (pgettext_lazy("masculine", "Sunny"), pgettext_lazy("feminine", "Sunny")),
    "Witty": (pgettext_lazy("masculine", "Witty"), pgettext_lazy("feminine", "Witty")),
}
ADJECTIVES = tuple(_ADJECTIVES)


def translated_name(stored: str) -> str:
    """Only for a name that the site made: a typed one is the same in every language."""
    adjective, _space, animal = stored.partition(" ")
    if adjective not in _ADJECTIVES or animal not in _ANIMALS:
        return str(_STAND_INS.get(stored, stored))
    pattern, gender = _ANIMALS[animal]
    masculine, feminine = _ADJECTIVES[adjective]
    return pattern % {"adjective": feminine if str(gender) == "feminine" else masculine}
