"""The `trash-site` command: `serve` when bare, and otherwise any of Django's commands."""

import os
import sys
from importlib import metadata

import django
from django.core.management import call_command, execute_from_command_line
from django.db import DatabaseError, OperationalError

from . import command_list
from .config import data_folder
from .errors import SetupError, one_line

HELP = ("-h", "--help")
NEEDS_NO_DATA = ("help", "puzzle", "replay", "simulate")
MISSING_TABLE = ("no such table", "no such column", "does not exist")


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "trash_site.settings")
    arguments = sys.argv[1:]
    if arguments in (["--version"], ["version"]):
        print(version())
        return
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in HELP):
        arguments.insert(0, "serve")
    try:
        _run(arguments)
    except SetupError as error:
        sys.exit(str(error))
    except DatabaseError as error:
        if "--traceback" in arguments or not (hint := _hint(error)):
            raise
        sys.exit(f"The database cannot be used: {one_line(error)}. {hint}")
    except KeyboardInterrupt:
        sys.exit(130)


def _run(arguments: list[str]) -> None:
    if arguments[0] in NEEDS_NO_DATA or set(HELP) & set(arguments):
        # With these, the settings neither make the data folder nor need to write there.
        os.environ["TRASH_SECRET_KEY"] = data_folder.new_secret()
        os.environ["DATABASE_URL"] = f"sqlite:///{os.devnull}"
        os.environ["REDIS_URL"] = ""
    elif arguments[0] == "createsuperuser":
        # It is often the first thing that anyone runs.
        django.setup()
        call_command("migrate", verbosity=0)
    if len(arguments) == 1 and arguments[0] in ("help", *HELP):
        print(command_list.text())
        return
    execute_from_command_line([sys.argv[0], *arguments])


def _hint(error: DatabaseError) -> str:
    """Empty for an error that points to a bug, which deserves its traceback."""
    if any(words in str(error) for words in MISSING_TABLE):
        return "Run `trash-site migrate` first."
    if "permission denied" in str(error):
        return "Make the user in DATABASE_URL the owner of the database."
    if isinstance(error, OperationalError):
        return "Check that it can be reached and written to, and that its disk has room."
    if type(error) is DatabaseError:
        return "If it is damaged, `trash-site restore FILE` brings back a backup."
    return ""


def version() -> str:
    try:
        number = metadata.version("trash-site")
    except metadata.PackageNotFoundError:
        number = "(not installed)"
    return f"trash-site {number}, on Django {django.get_version()}"
