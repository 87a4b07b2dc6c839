import os
import sys
from argparse import ArgumentTypeError
from typing import Any

from django.core.management import CommandError
from django.core.management.commands import runserver
from django.utils import autoreload

from trash_site.errors import SetupError

from .serve import port_number, serve


class Command(runserver.Command):
    help = "Serve the site as `serve` does, and restart when the code changes."
    addr: str
    port: str

    def inner_run(self, *args: Any, **options: Any) -> None:
        autoreload.raise_last_exception()
        if not options["skip_checks"]:
            self.check()
        try:
            serve(self.addr, port_number(self.port))
        except (SetupError, ArgumentTypeError) as error:
            if not options["use_reloader"]:
                raise CommandError(error) from None
            # This is the reloader's thread, from which sys.exit would not end the process.
            print(error, file=sys.stderr, flush=True)
            os._exit(1)
