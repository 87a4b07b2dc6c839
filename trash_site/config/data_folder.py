"""The folder that holds the SQLite database, its backups and the generated secret."""

import os
import secrets
import tempfile
from pathlib import Path

from platformdirs import user_data_path

from trash_site.errors import SetupError

from . import environment

DATABASE_FILE = "trash.sqlite3"
SECRET_FILE = "secret"
# What Django's deployment check asks of a key.
SECRET_LENGTH = 50
SECRET_VARIETY = 5


def location() -> Path:
    if chosen := environment.text("TRASH_DATA_DIR"):
        return Path(os.path.abspath(os.path.expanduser(chosen)))
    return user_data_path("trash-site", appauthor=False)


def given_secret() -> str:
    secret = environment.text("TRASH_SECRET_KEY")
    if secret and not _is_strong(secret):
        raise SetupError(
            f"TRASH_SECRET_KEY needs at least {SECRET_LENGTH} random characters. Make one with: "
            'python -c "import secrets; print(secrets.token_urlsafe(50))"'
        )
    return secret


def new_secret() -> str:
    return secrets.token_urlsafe(SECRET_LENGTH)


def prepare(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise _unusable(folder, error) from None


def stored_secret(folder: Path) -> str:
    """Generated on first use."""
    path = folder / SECRET_FILE
    try:
        if not path.exists():
            store_secret(folder, new_secret(), replace=False)
        secret = path.read_text("utf-8", errors="replace").strip()
    except OSError as error:
        raise _unusable(folder, error) from None
    if not _is_strong(secret):
        raise SetupError(f"The secret in {path} is damaged. Delete it; everyone is logged out.")
    return secret


def store_secret(folder: Path, secret: str, *, replace: bool) -> None:
    """The file appears whole, and only its owner can read it."""
    handle, draft = tempfile.mkstemp(dir=folder)
    try:
        with open(handle, "w", encoding="utf-8") as file:
            file.write(secret)
            file.flush()
            os.fsync(handle)
        if not replace:
            try:
                # Of several processes that start at once, the first wins.
                return os.link(draft, folder / SECRET_FILE)
            except FileExistsError:
                return None
            except OSError:
                pass  # this file system has no links
        return os.replace(draft, folder / SECRET_FILE)
    finally:
        Path(draft).unlink(missing_ok=True)


def usable_secret(found: object) -> str:
    """Of what a backup gives as its secret. Empty if the site could not start with that."""
    return found.strip() if isinstance(found, str) and _is_strong(found.strip()) else ""


def _is_strong(secret: str) -> bool:
    return len(secret) >= SECRET_LENGTH and len(set(secret)) >= SECRET_VARIETY


def _unusable(folder: Path, error: OSError) -> SetupError:
    return SetupError(
        f"Cannot use the data folder {folder}: {error.strerror}. "
        "Set TRASH_DATA_DIR to a folder that you can write to."
    )
