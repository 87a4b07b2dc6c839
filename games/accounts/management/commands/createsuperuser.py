"""Django's command, except that --noinput does not insist on an email address."""

from typing import Any

from django.contrib.auth.management.commands import createsuperuser


class Command(createsuperuser.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        if not options["interactive"] and options["email"] is None:
            options["email"] = ""
        super().handle(*args, **options)
