"""Repeats a stranger's text in a message: short, on one line, and harmless to a terminal."""

import json

MAX_QUOTED = 80


def quoted(value: object) -> str:
    r"""A JSON value as its file would spell it, in plain ASCII.

    >>> print(quoted("draw\n"), quoted(None), quoted([True, 2]))
    "draw\n" null [true, 2]
    """
    text = json.dumps(value)
    return text if len(text) <= MAX_QUOTED else text[: MAX_QUOTED - 3] + "..."


def printable(text: str) -> str:
    r"""
    >>> print(printable("Zoë\x1b[2J.json"))
    Zoë\x1b[2J.json
    """
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
