"""Copies each daily backup to a folder that the owner chose, such as a USB disk or a synced one.

The copies go in a folder of our own inside it, which is made only when the owner chooses. So a disk
that is unplugged is noticed, even if it leaves an empty folder where it was.
"""

import filecmp
import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date
from pathlib import Path

from django.conf import settings
from django.db import Error, connection
from django.utils import timezone

from games.models import SiteSettings
from games.tools import outcomes, site_settings
from trash_site.errors import SetupError, reason_of

from . import alarms, backups, daily_backups, scratch

LOOK_SECONDS = 10


def start() -> None:
    """On a thread of its own, so that a network disk which hangs holds up nothing else."""
    if settings.TRASH_BACKUPS_KEPT:
        threading.Thread(target=_run, name="second folder", daemon=True).start()


def ours_in(chosen: str | Path) -> Path:
    """Named after the site, so that two sites never clear away each other's copies."""
    return Path(chosen, f"{settings.TRASH_COOKIE_PREFIX}backups".replace("_", "-"))


def prepare(chosen: Path) -> None:
    try:
        if not chosen.is_dir():
            raise SetupError(
                "There is no such folder where the site runs. Make it, or plug its disk in. "
                "In a container, mount it first."
            )
        if chosen.resolve().is_relative_to(Path(settings.DATA_DIR).resolve()):
            raise SetupError("That is inside the site's own data folder. Choose one elsewhere.")
        ours_in(chosen).mkdir(mode=0o700, exist_ok=True)
        with scratch.scratch_file(ours_in(chosen)):
            pass
    except OSError as error:
        raise SetupError(
            f"The site cannot write there: {reason_of(error)}. "
            "Let the site's user write to it, or choose another."
        ) from None


def copy_if_due(chosen: str, day: date) -> bool:
    """Says whether it copied that day's backup."""
    source, folder = daily_backups.path_for(backups.own_file(), day), ours_in(chosen)
    with _explained(folder):
        if not folder.is_dir():
            raise SetupError(
                f"{folder} is not there. Plug its disk in, or choose the second folder again."
            )
        if is_due := source.exists() and not (folder / source.name).exists():
            _copy(source, folder / source.name, day)
    return is_due


def copy_afresh(chosen: str) -> None:
    """The site as it is now, since this morning's backup may be from before it had anyone in it."""
    day, folder, database = daily_backups.today(), ours_in(chosen), backups.own_file()
    backups.require_room_for_backup(database)
    with scratch.scratch_file(backups.usual_folder()) as fresh:
        backups.back_up_now(fresh)
        with _explained(folder):
            _copy(fresh, folder / daily_backups.path_for(database, day).name, day)


def is_on_own_disk(chosen: str) -> bool:
    return Path(chosen).stat().st_dev == backups.usual_folder().stat().st_dev


def _copy(source: Path, target: Path, day: date) -> None:
    backups.require_room(source.stat().st_size, target.parent)
    with scratch.whole_or_absent(target) as draft:
        shutil.copyfile(source, draft)
        if not filecmp.cmp(source, draft, shallow=False):
            raise SetupError(f"The copy in {target.parent} came out wrong. Try another disk.")
    daily_backups.keep_the_newest(target)
    daily_backups.expire(target.parent, day)


@contextmanager
def _explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SetupError(
            f"The site cannot write to {folder}: {reason_of(error)}. "
            "Check its disk and its permissions."
        ) from None


def _note_copy() -> None:
    SiteSettings.objects.update(copied_at=timezone.now())
    site_settings.refresh()


def _run() -> None:
    while True:
        with suppress(Error):
            _look()
        connection.close()
        time.sleep(LOOK_SECONDS)


def _look() -> None:
    if not (chosen := site_settings.stored().backup_folder):
        return
    try:
        if copy_if_due(chosen, daily_backups.today()):
            _note_copy()
    except SetupError as error:
        if chosen == site_settings.stored().backup_folder:
            alarms.sound(outcomes.COPY, str(error))
    else:
        outcomes.worked(outcomes.COPY)
