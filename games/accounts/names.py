"""What may be a name, and when two names are the same."""

import re
import unicodedata
from hashlib import sha256

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.tools.errors import BadInput

from .lookalike_names import mixes_alphabets, poses_as_bot, poses_as_nobody, poses_as_staff

MAX_NAME_LENGTH = 24
# Room for stray spaces and loose accents, which are tidied before the real count.
MAX_TYPED_LENGTH = 8 * MAX_NAME_LENGTH
MAX_MARKS_IN_A_ROW = 5  # Burmese and Tibetan stack several on one letter

# Longer than any name, password or search. It bounds the work on one that is only looked up.
_LONGEST_COMPARED = 512
_PUNCTUATION = " -_.'·・་"
_JOINERS = "\u200c\u200d"  # part of the spelling in Persian and the Indic scripts
# These draw nothing: direction marks, fillers and variation selectors, which come along in a paste.
_INVISIBLE = re.compile(
    "[\u00ad\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b\u200e\u200f\u2060"
    "\ufe00-\ufe0f\ufeff\U000e0100-\U000e01ef]"
)
# Turkish has two i's, whose capitals casefold() cannot pair up.
_SAME_LETTER = str.maketrans({"ı": "i"} | dict.fromkeys(_JOINERS))


def tidy(name: str) -> str:
    """One Unicode form, single spaces, and the plain apostrophe for a phone's curly one."""
    visible = _INVISIBLE.sub("", unicodedata.normalize("NFKC", name[:_LONGEST_COMPARED]))
    return " ".join(unicodedata.normalize("NFKC", visible).replace("’", "'").split())


def name_key(name: str) -> str:
    """Equal for names that differ only in case, Unicode form or spacing."""
    return tidy(tidy(name).casefold().translate(_SAME_LETTER).replace("i\u0307", "i"))


def name_digest(name: str) -> str:
    """Equal for names that differ only in case, spaces or punctuation."""
    letters = "".join(c for c in name_key(name) if c not in _PUNCTUATION)
    return sha256(letters.encode(errors="replace")).hexdigest()


def clean_name(typed: str, *, is_staff: bool = False) -> str:
    """Tidy an account's name, or say why it cannot be one. It is safe as one part of a path."""
    name = tidy(_not_far_too_long(typed))
    if not name:
        raise BadInput(_("Type a name."))
    if len(name) > MAX_NAME_LENGTH:
        raise BadInput(say_name_too_long())
    _check_characters(name)
    if poses_as_bot(name):
        raise BadInput(_("That looks like one of the computer players. Pick another name."))
    if poses_as_staff(name) and not is_staff:
        raise BadInput(_("That looks like someone who runs this site. Pick another name."))
    if poses_as_nobody(name):
        raise BadInput(_("The game uses that name itself. Pick another."))
    if mixes_alphabets(name):
        raise BadInput(
            _("That mixes look-alike letters from two alphabets. Keep to one in a word.")
        )
    return name


def clean_nickname(typed: str) -> str:
    """Tidy a name typed for a seat at a private table. It may be empty."""
    name = " ".join(unicodedata.normalize("NFC", _not_far_too_long(typed)).split())
    if len(name) > MAX_NAME_LENGTH:
        raise BadInput(say_name_too_long())
    if not name.replace("\u200d", "").replace("\u200c", "").isprintable():
        raise BadInput(_("That name has a character that cannot be shown."))
    if poses_as_nobody(name):
        raise BadInput(_("The game uses that name itself. Pick another."))
    return name


def say_name_too_long() -> str:
    return ngettext(
        "A name can have at most %(count)s character.",
        "A name can have at most %(count)s characters.",
        MAX_NAME_LENGTH,
    ) % {"count": MAX_NAME_LENGTH}


def _not_far_too_long(typed: str) -> str:
    """Normalising a run of accents takes time that grows with the square of its length."""
    if len(typed) > MAX_TYPED_LENGTH:
        raise BadInput(say_name_too_long())
    return typed


def _check_characters(name: str) -> None:
    kinds = "".join(map(_kind, name))
    if "@" in name:
        raise BadInput(_("Everyone can see your name, so leave out the @ and any email address."))
    if "?" in kinds:
        raise BadInput(
            _("A name can have letters, numbers, spaces and - _ . ' but no other signs.")
        )
    if "L" not in kinds and "N" not in kinds:
        raise BadInput(_("A name needs a letter or a number."))
    if re.search(f"(?<![LMJ])[MJ]|[MJ]{{{MAX_MARKS_IN_A_ROW + 1}}}", kinds):
        raise BadInput(_("That name has an accent with no letter to sit on."))


def _kind(character: str) -> str:
    """Letter, Mark, Number, Punctuation, Joiner, or ? for anything else."""
    if character in _PUNCTUATION:
        return "P"
    if character in _JOINERS:
        return "J"
    category = unicodedata.category(character)
    return category[0] if category[0] == "L" or category in ("Mn", "Mc", "Nd", "Nl") else "?"
