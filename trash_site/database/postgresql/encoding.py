"""A database that is not UTF-8 refuses names in other scripts, or counts their letters wrongly."""

import logging

from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import translation
from django.utils.translation import gettext as _

from trash_site.errors import SetupError

logger = logging.getLogger(__name__)

CREATE = "createdb --encoding UTF8 --locale C --template template0 --owner USER NAME"

_wrong: str | None = None


def check() -> None:
    """A new database is refused. One that is in use still opens, since most of it works."""
    global _wrong
    with connection.cursor() as cursor:
        cursor.execute("SHOW server_encoding")
        (encoding,) = cursor.fetchone()
    _wrong = None if encoding == "UTF8" else encoding
    if _wrong and not MigrationRecorder(connection).has_table():
        raise SetupError(
            f"The database's encoding is {encoding}, and must be UTF8. Make it again with: {CREATE}"
        )
    if _wrong:
        with translation.override("en"):
            logger.error(cure())


def cure() -> str:
    """Empty if nothing is wrong."""
    if not _wrong:
        return ""
    return _(
        "This site’s database cannot store every letter, because its encoding is %(encoding)s. "
        "Whoever runs the site can make a UTF8 one with “%(command)s”, and copy the data into it "
        "with pg_dump."
    ) % {"encoding": _wrong, "command": CREATE}
