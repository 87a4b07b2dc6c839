"""Files that are being written, and must not be taken for backups or outlive their maker."""

import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

SCRATCH_PREFIX = ".unfinished-"
SCRATCH_LOCK = "lock"
SCRATCH_COPY = "copy.sqlite3"
SECONDS_TO_LOCK = 60


@contextmanager
def scratch_file(folder: Path) -> Iterator[Path]:
    """In a hidden folder, with SQLite's side files. If its maker is killed, it is cleared later."""
    clear_abandoned(folder)
    with (
        tempfile.TemporaryDirectory(dir=folder, prefix=SCRATCH_PREFIX) as name,
        FileLock(Path(name, SCRATCH_LOCK), timeout=20),
    ):
        path = Path(name, SCRATCH_COPY)
        path.touch(0o600)
        yield path


@contextmanager
def whole_or_absent(target: Path) -> Iterator[Path]:
    """Where to write what then takes that name."""
    with scratch_file(target.parent) as draft:
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        os.replace(draft, target)


def clear_abandoned(folder: Path) -> None:
    for old in folder.glob(f"{SCRATCH_PREFIX}*"):
        if _is_abandoned(old):
            shutil.rmtree(old, ignore_errors=True)


def _is_abandoned(scratch: Path) -> bool:
    with suppress(OSError):
        # The copy is made only once its maker has the lock.
        if (
            scratch / SCRATCH_COPY
        ).exists() or time.time() - scratch.stat().st_mtime > SECONDS_TO_LOCK:
            with FileLock(scratch / SCRATCH_LOCK, timeout=0):
                return True
    return False
