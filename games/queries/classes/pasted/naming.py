"""The name that a pupil gets."""

import re
import unicodedata
from collections.abc import Sequence

from games.accounts.names import MAX_NAME_LENGTH

from .listing import Person
from .vocabulary import PARTICLES, SUFFIXES


def full_names(people: Sequence[Person]) -> list[str]:
    """Capitals are softened where they are the list's habit, so a lone "AJ" stays."""
    shouted = sum(any(map(is_in_capitals, " ".join(person).split())) for person in people)
    if shouted > len(people) / 2:
        people = [Person(*map(_softened, person)) for person in people]
    return [" ".join(" ".join(person).split()) for person in people]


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
    words = name.split()
    initials: list[str] = []

    def is_too_long() -> bool:
        return len(" ".join(words + initials)) > MAX_NAME_LENGTH

    while len(words) > 1 and is_too_long():
        word = words.pop()
        if word.lower().rstrip(".") not in PARTICLES | SUFFIXES:
            initials[:0] = [f"{letter}." for letter in word if letter.isalpha()][:1]
        while len(words) > 1 and words[-1].lower() in PARTICLES:
            words.pop()
    while initials and is_too_long():
        initials.pop()
    return cut(" ".join(words + initials), MAX_NAME_LENGTH)
