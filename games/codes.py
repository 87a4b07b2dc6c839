"""Short codes that can be read aloud, and typed carelessly."""

import re
import secrets
import unicodedata
from urllib.parse import unquote

# Without the look-alikes 0 O Q, 1 I L, 2 Z, 5 S, 6 G, 8 B and U V.
ALPHABET = "3479ACDEFHJKMNPRTWXY"
LENGTH = 8


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def read_code(typed: str) -> str | None:
    """The code in what someone typed or pasted, or None if it cannot be one.

    >>> read_code(" acde-3479 "), read_code("Join me! https://x.example/t/ACDE3479/?from=chat")
    ('ACDE3479', 'ACDE3479')
    """
    text = unicodedata.normalize("NFKC", unquote(typed)).upper()
    if link := re.search(r"/T/([\w-]+)", text):
        text = link[1]
    code = "".join(filter(str.isalnum, text))
    return code if len(code) == LENGTH and set(code) <= set(ALPHABET) else None


def spaced(code: str) -> str:
    return f"{code[:4]}-{code[4:]}"
