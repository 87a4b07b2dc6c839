"""`trash-site` for the fault run: alerts go to stand-ins, and their waits take seconds."""

import os
from datetime import timedelta
from unittest import mock

import django

from tests.support.serve import use_test_settings
from trash_site.command import main

# A sender that is alive must never outlast it, even on a busy machine.
LEASE_SECONDS = 15
ROUND_SECONDS = 0.4


def hurry() -> None:
    from games.alerts.services import messages

    plain = messages.message

    def traced(occasion: str, *details: object) -> messages.Message:
        message = plain(occasion, *details)
        trace = f"&turn={occasion.removeprefix('turn ')}&sender={os.getpid()}"
        return message._replace(url=message.url + trace)

    for name, value in {
        "games.alerts.services.messages.message": traced,
        "games.alerts.services.outbox.LEASE": timedelta(seconds=LEASE_SECONDS),
        "games.alerts.queries.AWAY_FOR": timedelta(0),
        "games.alerts.live.EVERY_SECONDS": ROUND_SECONDS,
        "games.rounds.live.CUPS_SECONDS": ROUND_SECONDS,
    }.items():
        mock.patch(name, value).start()


if __name__ == "__main__":
    use_test_settings()
    django.setup()
    hurry()
    main()
