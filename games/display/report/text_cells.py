"""Keeps a spreadsheet from reading a name as a formula, a number, a date or a truth value."""

import re
import unicodedata

_FORMULA_STARTS = ("=", "+", "-", "\N{MINUS SIGN}", "@", "#")
# A spreadsheet reads these in its own language, which may not be the reader's on this site.
_TRUTH_VALUES = {"true", "false", "verdadero", "falso", "vrai", "faux", "wahr", "falsch"}
_CALENDAR = re.findall(
    r"\w+",
    """
    january february march april may june july august september october november december
    enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre
    janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre
    januar februar marz mrz juni juli oktober dezember
    monday tuesday wednesday thursday friday saturday sunday
    """,
)
# Exponents, times, currencies and the parts of a date.
_AMONG_DIGITS = re.compile(r"[aeprtz]|[ap]?m|de|eur|usd|gbp|chf|kr|[年月日時时分秒]")


def as_text(name: str) -> str:
    """An apostrophe goes before a name that is at risk. Any other is left exactly as it is.

    >>> as_text("=1+1"), as_text("March 3"), as_text("May"), as_text("Sam (2)")
    ("'=1+1", "'March 3", 'May', 'Sam (2)')
    """
    plain = _plain(name)
    is_at_risk = (
        name[:1].isspace()
        or plain.startswith(_FORMULA_STARTS)
        or plain in _TRUTH_VALUES
        or _could_be_a_value(plain)
    )
    return f"'{name}" if is_at_risk else name


def _plain(name: str) -> str:
    """Without full-width forms, capitals, accents and what cannot be seen."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    return "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf", "Cc")).strip()


def _could_be_a_value(plain: str) -> bool:
    if not re.search(r"\d", plain) or re.fullmatch(r"[^\W\d]+ \(\d+\)", plain):
        return False  # the second May of a class, "May (2)", is no date
    return all(map(_could_be_part_of_a_value, re.findall(r"[^\W\d]+", plain)))


def _could_be_part_of_a_value(word: str) -> bool:
    is_in_calendar = len(word) >= 3 and any(full.startswith(word) for full in _CALENDAR)
    return is_in_calendar or _AMONG_DIGITS.fullmatch(word) is not None
