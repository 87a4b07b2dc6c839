"""The name that a pupil gets."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, takewhile

from games.accounts.names import MAX_NAME_LENGTH, name_key
from games.models import Membership

from .cells import PARTICLES, is_given_name

EAST_ASIAN = re.compile(r"[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af ]+")
_AND = re.compile(r"(?:^| )(?:and|AND|&|et|und|و)(?: |$)")
_SPANISH_AND = re.compile(r"(?:^| )[ye] (?=\S\S)")  # which also joins two surnames
_SUFFIXES = {"jr", "sr", "ii", "iii", "iv"}


def several(text: str) -> list[str]:
    """The children of "Ann and Ben", or of more words than can be one child's."""
    words = text.split()
    are_first_names = len(words) > 4 and sum(map(is_given_name, words)) > 0.6 * len(words)
    if are_first_names or (len(words) > 2 and EAST_ASIAN.fullmatch(text)):
        return [word for word in words if not _AND.fullmatch(word)]
    parts = (_SPANISH_AND if len(words) < 4 and not _AND.search(text) else _AND).split(text)
    return [part.rstrip(".") for part in parts if part] if parts[1:] else [text]


def turned(name: str) -> str:
    """A name that was written with its surname first.

    >>> turned("Lee, Mary Ann"), turned("LE GALL Léa"), turned("Gil de la Paz Ana Sol")
    ('Mary Ann Lee', 'Léa LE GALL', 'Ana Sol Gil de la Paz')
    """
    surname, comma, first = name.partition(",")
    if not comma:
        words = name.split()
        ends = [at for at, word in enumerate(words, 1) if word.lower() not in PARTICLES]
        has_two = len(ends) > 2 and not is_given_name(" ".join(words[ends[0] :]))
        end = min((ends or [1])[has_two], len(words) - 1)
        surname = surname_in_capitals(name) or " ".join(words[:end])
        first = name[len(surname) :]
    return " ".join(f"{first} {surname}".replace(",", " ").split())


def surname_in_capitals(name: str) -> str:
    """The "LEE" of "LEE Ann"."""
    surname = " ".join(takewhile(str.isupper, name.split()))
    return surname if surname != name and is_in_capitals(surname) else ""


def softened(names: Sequence[str]) -> list[str]:
    """Capitals become small letters where they are the list's habit, so a lone "AJ" stays."""
    shouted = sum(any(map(is_in_capitals, name.split())) for name in names)
    return list(map(_softened, names) if shouted > len(names) / 2 else names)


def is_in_capitals(text: str) -> bool:
    letters = sum(map(str.isalpha, text))
    return text.isupper() and letters > 2 and not re.search(r"[\d=(]", text)


def cut(name: str, length: int) -> str:
    """Never between a letter and its accent."""
    end = length
    while 0 < end < len(name) and unicodedata.category(name[end]).startswith("M"):
        end -= 1
    return name[: end or length].rstrip(" -") or name[:length]


def _softened(name: str) -> str:
    def soften(word: str) -> str:
        is_initials = re.fullmatch(r"[B-DF-HJ-NP-TV-XZ]J|AJ|II+|IV", word)
        if not word.isupper() or is_initials:
            return word
        if re.search("[İŞĞ]", name):  # Turkish, in which I is the capital of ı
            word = word[0] + word[1:].replace("I", "ı").replace("İ", "i")
        return re.sub(r"^Mc(\w)", lambda found: f"Mc{found[1].upper()}", word.title())

    return " ".join(map(soften, name.split()))


def fitted(name: str) -> str:
    """Words become initials, from the last one back. If that is not enough, the initials go."""
    words = name.split()[:MAX_NAME_LENGTH]
    initials: list[str] = []

    def is_too_long() -> bool:
        return len(" ".join(words + initials)) > MAX_NAME_LENGTH

    while len(words) > 1 and is_too_long():
        word = words.pop()
        if word.lower().rstrip(".") not in PARTICLES | _SUFFIXES:
            initials[:0] = [f"{letter}." for letter in word if letter.isalpha()][:1]
        while len(words) > 1 and words[-1].lower() in PARTICLES:
            words.pop()
    while initials and is_too_long():
        initials.pop()
    return cut(" ".join(words + initials), MAX_NAME_LENGTH)


# Telling children with one name apart, and knowing one who is in the club already.


def typed_names(memberships: Iterable[Membership]) -> list[str]:
    """Of those who could be on a class list. An account is a grown-up."""
    return [each.user.nickname for each in memberships if each.user.is_guest and each.user.nickname]


def are_there(names: Sequence[str], present: Sequence[str]) -> list[bool]:
    """For each name. Someone present answers to one only, and "Mia (2)" answers to "Mia"."""
    unclaimed = Counter(map(name_key, present))
    exact = [_claim(unclaimed, [name_key(name)]) for name in names]
    numbered = Counter(shared_name(key) for key in unclaimed.elements() if shared_name(key) != key)
    return [
        # A long name is cut to make room for its number, so each length of number is tried.
        is_there or _claim(numbered, (shared_name(_numbered(name, n)) for n in (2, 10, 100)))
        for name, is_there in zip(names, exact, strict=True)
    ]


def told_apart(names: Sequence[str], present: Sequence[str]) -> list[str]:
    """The second Mia is "Mia (2)", as the club's page would call her."""
    taken, wanted = set(map(name_key, present)), set(map(name_key, names))
    numbers: dict[str, Iterator[int]] = {}
    distinct = []
    for name in names:
        free = name
        if name_key(name) in taken:
            unused = numbers.setdefault(shared_name(_numbered(name, 2)), count(2))
            while name_key(free) in taken or name_key(free) in wanted:
                free = _numbered(name, next(unused))
        taken.add(name_key(free))
        distinct.append(free)
    return distinct


def shared_name(name: str) -> str:
    """Equal for namesakes."""
    return re.sub(r" \(\d+\)$", "", name_key(name))


def _numbered(name: str, number: int) -> str:
    ending = f" ({number})"
    return cut(name, MAX_NAME_LENGTH - len(ending)) + ending


def _claim(unclaimed: Counter[str], keys: Iterable[str]) -> bool:
    key = next((key for key in keys if unclaimed[key]), None)
    if key is not None:
        unclaimed[key] -= 1
    return key is not None
