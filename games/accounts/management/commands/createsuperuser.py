"""Django's command, except that it checks a name at once, and --noinput needs no email address."""

from typing import Any

from django.contrib.auth.management.commands import createsuperuser
from django.core.management import CommandError

from games.accounts.models import RemovedName
from games.accounts.names import clean_name
from games.tools.errors import BadInput


class Command(createsuperuser.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        if not options["interactive"] and options["email"] is None:
            options["email"] = ""
        if options["username"] and (problem := _problem_with(options["username"])):
            raise CommandError(problem)
        super().handle(*args, **options)

    def get_input_data(self, field: Any, message: str, default: str | None = None) -> str | None:
        """None has Django ask again."""
        typed: str | None = super().get_input_data(field, message, default)
        if typed and field.name == "username" and (problem := _problem_with(typed)):
            self.stderr.write(f"Error: {problem}")
            return None
        return typed


def _problem_with(name: str) -> str:
    try:
        RemovedName.require_free(clean_name(name, is_staff=True))
    except BadInput as error:
        return str(error)
    return ""
