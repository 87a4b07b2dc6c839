"""What may be a name, and when two names are the same."""

import unicodedata

from games.errors import BadInput

MAX_NAME_LENGTH = 24


def name_key(name: str) -> str:
    """Equal for names that differ only in case, Unicode form or spacing."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def clean_nickname(typed: str) -> str:
    """Tidy a name typed for a seat at a private table. It may be empty."""
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if len(name) > MAX_NAME_LENGTH:
        raise BadInput(f"A name can have at most {MAX_NAME_LENGTH} characters.")
    if not name.replace("\u200d", "").replace("\u200c", "").isprintable():
        raise BadInput("That name has a character that cannot be shown.")
    return name
