"""Short codes that can be read aloud and typed carelessly, and QR codes."""

import re
import secrets
import unicodedata
from io import BytesIO
from urllib.parse import unquote

import segno
from django.utils.safestring import SafeString, mark_safe

# Without the look-alikes 0 O Q, 1 I L, 2 Z, 5 S, 6 G, 8 B and U V.
ALPHABET = "3479ACDEFHJKMNPRTWXY"
LENGTH = 8
INVITATION_LENGTH = 20  # of a club's link: 86 bits
DOOR_LENGTH = 12  # of a class's door: 51 bits, and short enough to type
MOST_READINGS = 3

_ALONE = "(?<![A-Z0-9]){}(?![A-Z0-9])"
_HALF = f"([{ALPHABET}]{{{LENGTH // 2}}})"
_LINK = re.compile(f"/T/{_HALF}-?{_HALF}(?![A-Z0-9])")
# Looking ahead, so that in "CARD 9YKD XYER" the middle word is tried with both neighbours.
_CODE = re.compile(f"(?={_ALONE.format(f'{_HALF}([^A-Z0-9]{{0,3}}){_HALF}')})")
_INVITATION = re.compile(_ALONE.format(f"[{ALPHABET}]{{{INVITATION_LENGTH}}}"))


def new_code(length: int = LENGTH) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def read_codes(typed: str) -> list[str]:
    """The codes that something typed or pasted may hold, likeliest first. Some words fit too.

    >>> read_codes(" acde-3479 "), read_codes("Join me! https://x.example/t/ACDE3479/?from=chat")
    (['ACDE3479'], ['ACDE3479'])
    >>> read_codes("What they sent: *9YKDXYER*")
    ['9YKDXYER', 'WHATTHEY']
    """
    text = _plain(typed)
    if link := _LINK.search(text):
        return [link[1] + link[2]]
    whole = "".join(filter(str.isalnum, text))
    if len(whole) == LENGTH and set(whole) <= set(ALPHABET):
        return [whole]
    # Words have no digits, and a space between them.
    found = sorted(_CODE.findall(text), key=lambda m: ((m[0] + m[2]).isalpha(), " " in m[1]))
    return list(dict.fromkeys(first + second for first, _, second in found))[:MOST_READINGS]


def read_code(typed: str) -> str | None:
    return next(iter(read_codes(typed)), None)


def read_invitation(typed: str) -> str | None:
    """The last part of a club's link, out of the link or a message that holds it."""
    found = _INVITATION.search(_plain(typed).rpartition("/JOIN/")[2])
    return found[0] if found else None


def read_door_code(typed: str) -> str:
    """Out of the code or its link. Empty if it cannot be one.

    >>> read_door_code("acde 3479 hjkm"), read_door_code("https://x.example/in/ACDE-3479-HJKM/")
    ('ACDE3479HJKM', 'ACDE3479HJKM')
    """
    code = "".join(filter(str.isalnum, _plain(typed).rpartition("/IN/")[2]))
    return code if len(code) == DOOR_LENGTH and set(code) <= set(ALPHABET) else ""


def digits_in(typed: str) -> str:
    """From any script's keyboard, with or without spaces. Empty if there is anything else."""
    signs = "".join(typed.split())
    return "".join(str(unicodedata.decimal(sign)) for sign in signs) if signs.isdecimal() else ""


def spaced(code: str) -> str:
    """
    >>> spaced("ACDE3479HJKM")
    'ACDE-3479-HJKM'
    """
    return "-".join(code[start : start + 4] for start in range(0, len(code), 4))


def qr_code(link: str) -> SafeString:
    """As SVG, for a page or a file. Trying all eight masks would be most of a sheet's cost."""
    code, svg = segno.make(link, error="m", mask=2, micro=False), BytesIO()
    code.save(svg, kind="svg", xmldecl=False, light="white", omitsize=True)
    return mark_safe(svg.getvalue().decode())


def _plain(typed: str) -> str:
    """In capitals, without a redirector's escapes or a chat's invisible characters."""
    # Letter by letter, since normalising a long run of accents takes quadratic time.
    text = "".join(unicodedata.normalize("NFKC", each) for each in unquote(unquote(typed))).upper()
    return "".join(letter for letter in text if unicodedata.category(letter) != "Cf")
