"""Migrates a scratch site, and deals its games through the services.

It runs in a process of its own, with that site's settings: a file of plans in, tables out, as JSON.
"""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import django

from .plans import Dealt, Plan

if TYPE_CHECKING:
    from games.accounts.models import User


def main() -> None:
    django.setup()
    from django.core.management import call_command
    from django.db import transaction

    from games.models import Presence

    call_command("migrate", verbosity=0)
    plans = json.loads(Path(sys.argv[1]).read_text())
    with transaction.atomic():
        tables = [deal(Plan(*plan), number) for number, plan in enumerate(plans)]
        # Sitting down leases a seat for seconds. They would all lapse in the timed part.
        Presence.objects.all().delete()
    print(json.dumps(tables))


def deal(plan: Plan, number: int) -> Dealt:
    from games.accounts.models import User
    from tests.support import factories

    people = [User.objects.create_user(f"player{number}x{seat}") for seat in range(plan.people)]
    seed = number if plan.deal is None else plan.deal
    game = factories.playing(
        *people,
        *["sharp"] * plan.bots,
        deal=seed,
        edition=plan.edition,
        length=plan.length,
        is_rated=plan.is_rated,
        is_public=plan.is_public,
        turn_seconds=plan.turn_seconds,
    )
    if plan.ways:
        parent = User.objects.create_user(f"parent{number}")
        for user, (style, key) in zip(people, plan.ways, strict=True):
            User.objects.filter(pk=user.pk).update(guardian=parent, is_guest=True)
            game.seats.filter(user=user).update(style=style, card_set=key)
    return Dealt(game.code, [log_in(user) for user in people], seed)


def log_in(user: "User") -> str:
    from django.conf import settings
    from django.contrib import auth
    from django.contrib.sessions.backends.db import SessionStore

    from games.accounts.backend import BACKEND

    session = SessionStore()
    session[auth.SESSION_KEY] = str(user.pk)
    session[auth.BACKEND_SESSION_KEY] = BACKEND
    session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
    session.create()
    return f"{settings.SESSION_COOKIE_NAME}={session.session_key}"


if __name__ == "__main__":
    main()
