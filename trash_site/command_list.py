"""What `trash-site --help` says. Django's own list buries the site's commands among thirty more."""

import django
from django.core.management import get_commands, load_command_class

OWN_PACKAGES = ("games", "trash_site")
GROUPS = {
    "Running the site": {
        "serve": "Serve the site. This is the default command.",
        "backup": "Save the site to one file.",
        "restore": "Replace the site's data with a backup.",
        "createsuperuser": "Make an admin.",
        "changepassword": "Set an account's password.",
        "migrate": "Bring the database up to date, as serve does by itself.",
        "move_to_postgresql": "Copy a SQLite site into PostgreSQL.",
        "rebuild_boards": "Work out every rating and leaderboard afresh.",
        "check": "Look for mistakes in the settings. Try it with --deploy.",
    },
    "The game": {
        "replay": "Check the records of games.",
        "simulate": "Let bots play each other, and print who wins.",
        "puzzle": "Print a day's puzzles.",
        "card_sets": "Print the card sets.",
    },
    "Trying things out": {
        "fill_site": "Fill an empty site with made-up players and games.",
        "runserver": "Serve the site, and restart when the code changes.",
    },
}
USAGE = "Usage: trash-site [COMMAND] [OPTIONS]"
FOOT = """`trash-site help COMMAND` explains one. Django's other commands work too, and
`trash-site help --commands` names them all."""


def text() -> str:
    groups = GROUPS | {"More": _unlisted()}
    width = max(len(name) for group in groups.values() for name in group)
    sections = [
        "\n".join([f"{title}:", *(f"  {name:{width}}  {line}" for name, line in group.items())])
        for title, group in groups.items()
        if group
    ]
    return "\n\n".join([USAGE, *sections, FOOT])


def _unlisted() -> dict[str, str]:
    """A command of the site's that has no line above shows the first sentence of its own help."""
    django.setup()
    listed = {name for group in GROUPS.values() for name in group}
    return {
        name: " ".join(load_command_class(app, name).help.split()).partition(". ")[0]
        for name, app in sorted(get_commands().items())
        if name not in listed and app.partition(".")[0] in OWN_PACKAGES
    }
