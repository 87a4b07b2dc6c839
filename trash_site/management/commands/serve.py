from typing import Any

from django.core.management import BaseCommand, CommandParser, call_command

from trash_site.server.launcher import run_daphne


class Command(BaseCommand):
    help = "Bring the database up to date and serve the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        from trash_site.asgi import application

        call_command("migrate", verbosity=0)
        self.stdout.write(f"Trash is at http://{host}:{port}/")
        run_daphne(application, host, port)
