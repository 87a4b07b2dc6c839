from argparse import ArgumentTypeError
from typing import Any

from django.core.management import BaseCommand, CommandParser

from trash_site.server.startup import serve


def port_number(text: str) -> int:
    if not (text.strip().isdecimal() and int(text) <= 65535):
        raise ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


class Command(BaseCommand):
    help = "Bring the database up to date and serve the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", help="the address to listen on (default: 127.0.0.1)")
        parser.add_argument(
            "--port", type=port_number, default=8000, help="0 takes any free one (default: 8000)"
        )
        parser.add_argument(
            "--lan", action="store_true", help="serve the home network, and show a QR code for it"
        )

    def handle(self, *args: Any, host: str | None, port: int, lan: bool, **options: Any) -> None:
        host = (host or "").strip() or ("0.0.0.0" if lan else "127.0.0.1")
        serve(host, port, lan=lan)
