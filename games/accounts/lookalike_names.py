"""Names that could be mistaken for a bot's, the staff's or the game's own words.

Whole words are compared, by how they look, so "B0t" and "Аdmin" are caught while "Abbott" and
"Badminton" are not. The words of every language of the site are refused to everyone, since anyone
may read a name in any of them. They are listed without accents or spaces.
"""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from confusable_homoglyphs import categories

from games.bots import BOTS

_BOT_NAMES = [name.lower() for name in BOTS.values()]
_PREFIXES = ("", "the", "real", "trash", "site", "easy", "sharp", *_BOT_NAMES)
_COMPUTER = ("bot", "computer", "ordenador", "computador", "computadora", "ordinateur")
_BOT_WORDS = [prefix + word for prefix in _PREFIXES for word in _COMPUTER]
_STAFF_WORDS = [prefix + word for prefix in _PREFIXES for word in ("mod", "staff", "official")]
# No ordinary word begins or ends with these.
_STAFF_STEMS = (
    *("admin", "administrator", "moderator", "superuser"),
    *("administrador", "moderador"),
    *("administrateur", "administratrice", "moderateur", "moderatrice"),
)
_STAFF_NAMES = ("trash", "trashteam", "support", "trashsupport", "system", "owner")
_GAME_NAMES = (
    *("you", "guest", "formerplayer", "removedplayer"),
    *("usted", "invitado", "invitada", "exjugador", "exjugadora"),
    *("jugadoreliminado", "jugadoraeliminada"),
    *("vous", "invite", "invitee", "ancienjoueur", "anciennejoueuse"),
    *("joueurexclu", "joueuseexclue"),
)
# With other accents, or with none, these are people's names: Tu, Tư, Tới.
_GAME_NAMES_AS_ACCENTED = ("tú", "toi")

_ASCII_LOOKS = {"0": "o", "1": "il", "3": "e", "4": "a", "5": "s", "I": "il", "l": "il"}
_LATIN_VARIANT = re.compile(r"LATIN (?:\w+ )?LETTER (?:SMALL CAPITAL |DOTLESS )?(\w)(?: WITH .*)?")
_LATIN_TWINS = {"CYRILLIC", "GREEK", "ARMENIAN", "CHEROKEE"}


def poses_as_bot(name: str) -> bool:
    if _reads_as(_bare(name), [*_BOT_NAMES, "robot", "cpu", "computerplayer"]):
        return True
    return any(_reads_as(run, _BOT_WORDS) for run in _runs(name))


def poses_as_staff(name: str) -> bool:
    if _reads_as(_bare(name), _STAFF_NAMES):
        return True
    if any(_reads_as(run, [*_STAFF_WORDS, *_STAFF_STEMS]) for run in _runs(name)):
        return True
    ends = (
        end
        for word in [*_words(name), *_parts(name)]
        for cut in range(1, len(word))
        for end in (word[:cut], word[cut:])
    )
    return any(_reads_as(end, _STAFF_STEMS) for end in ends)


def poses_as_nobody(name: str) -> bool:
    if _reads_as(_bare(name), _GAME_NAMES):
        return True
    accented = "".join(c for c in name if unicodedata.category(c)[0] in "LMN")
    return any(looks_like(accented, word) for word in _GAME_NAMES_AS_ACCENTED)


def looks_like(name: str, other: str) -> bool:
    """Letter for letter. An accent is plain to see, so it tells two people apart."""
    ours, theirs = (unicodedata.normalize("NFD", text) for text in (name, other))
    return len(ours) == len(theirs) and all(
        _readings(a) & _readings(b) for a, b in zip(ours, theirs, strict=True)
    )


def mixes_alphabets(name: str) -> bool:
    """Whether a Latin word hides a letter of another alphabet that is drawn like a Latin one."""
    return any(
        any(letter.isascii() and letter.isalpha() for letter in word)
        and any(categories.alias(letter) in _LATIN_TWINS and _latin(letter) for letter in word)
        for word in _words(name)
    )


def _words(name: str) -> list[str]:
    """Split at spaces and punctuation, with the accents taken off."""
    letters = unicodedata.normalize("NFD", name)
    plain = "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Mc", "Cf"))
    return re.findall(r"[^\W_]+", plain)


def _bare(name: str) -> str:
    return "".join(_words(name))


def _parts(name: str) -> Iterator[str]:
    """Words, split again where a capital or a number begins: "EasyBot2" has three parts."""
    for word in _words(name):
        start = 0
        for at in range(1, len(word)):
            before, here = word[at - 1], word[at]
            if (before.islower() and here.isupper()) or before.isdigit() != here.isdigit():
                yield word[start:at]
                start = at
        yield word[start:]


def _runs(name: str) -> Iterator[str]:
    """Every stretch of neighbouring parts, so that "b.o.t" is read as one word too."""
    parts = list(_parts(name))
    for start in range(len(parts)):
        for end in range(start, len(parts)):
            yield "".join(parts[start : end + 1])


def _reads_as(text: str, words: Iterable[str]) -> bool:
    spellings = {text, re.sub("[Vv]{2}", "w", text.replace("rn", "m"))}
    return any(
        all(letter in _readings(seen) for seen, letter in zip(spelling, word, strict=True))
        for word in words
        for spelling in spellings
        if len(spelling) == len(word)
    )


@lru_cache(maxsize=4096)
def _readings(character: str) -> frozenset[str]:
    """The small letters that a character can be taken for, itself among them."""
    found = {character.lower()}
    if character.isascii():
        return frozenset(found.union(_ASCII_LOOKS.get(character, "")))
    for letter in _latin(character) | _latin(character.upper()):
        found |= _readings(letter)
    return frozenset(found)


def _latin(character: str) -> set[str]:
    """The letters from A to Z that are drawn like this one."""
    return {*_letter_of(character), *_latin_twins().get(character, "")}


def _letter_of(character: str) -> str:
    variant = len(character) == 1 and _LATIN_VARIANT.fullmatch(unicodedata.name(character, ""))
    return variant[1].lower() if variant else ""


@cache
def _latin_twins() -> dict[str, str]:
    """Importing the library's `confusables` would keep all of its table, which takes 7 MB."""
    text = files("confusable_homoglyphs").joinpath("confusables.json").read_text("utf-8")
    table = json.loads(text, object_hook=_without_other_scripts)
    return {character: "".join(letters) for character, letters in table.items() if any(letters)}


def _without_other_scripts(entry: dict[str, Any]) -> Any:
    return _letter_of(entry["c"]) if entry.keys() == {"c", "n"} else entry
