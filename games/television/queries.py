"""What a big screen may show now. It borrows the eyes of whoever put the table on it."""

from collections.abc import Mapping
from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from games.accounts.models import User
from games.models import Game, Seat, Showing
from games.models.seat import moved_by
from games.people.queries.sessions import Login, person_of_session
from games.tables.queries.access import refusal_to_see
from games.tables.queries.table import Table, table_of

COOKIE = f"{settings.TRASH_COOKIE_PREFIX}screen"
RESULT_STAYS = timedelta(seconds=15)


class Sight(NamedTuple):
    showing: Showing
    user: User
    login: Login
    table: Table


def live_showings() -> QuerySet[Showing]:
    return Showing.objects.filter(expires_at__gt=timezone.now())


def showing_on(cookies: Mapping[str, str]) -> Showing | None:
    key = cookies.get(COOKIE, "")
    if not (key.isascii() and key.isalnum()):
        return None
    return live_showings().filter(screen=key).select_related("game").first()


def showing_from(session_key: str | None) -> Showing | None:
    return live_showings().filter(session_key=session_key).select_related("game").first()


def sight_of(showing: Showing | None) -> Sight | None:
    """None once that session has ended, or may no longer see the table.

    It goes on to a cup's next round, or to a rematch, as far as they could.
    """
    user, login = person_of_session(showing.session_key) if showing else (None, None)
    if showing is None or user is None or login is None:
        return None
    table = _seen(_in_latest_round(showing.game, user), user)
    while table and (code := table.setup.rematch_code):
        is_secret = table.setup.rematch_is_secret and not table.players_of(user.pk, user.screen_id)
        following = None if is_secret else _seen(Game.objects.get(code=code), user)
        if following is None:
            break
        table = following
    return Sight(showing, user, login, table) if table else None


def due_next_round() -> QuerySet[Showing]:
    """Those at a cup's table whose result has had its time, now that a later round is dealt."""
    later = Game.objects.filter(round__cup=OuterRef("game__round__cup"))
    has_later = Exists(later.filter(round__number__gt=OuterRef("game__round__number")))
    return live_showings().filter(has_later, game__finished_at__lt=timezone.now() - RESULT_STAYS)


def _in_latest_round(game: Game, user: User) -> Game:
    """Their own table there, or else any."""
    if not (game.round_id and due_next_round().filter(game=game).exists()):
        return game
    is_theirs = Exists(Seat.objects.filter(moved_by(user), game=OuterRef("pk")))
    tables = Game.objects.filter(round__cup__rounds=game.round_id).alias(is_theirs=is_theirs)
    return tables.order_by("-round__number", "-is_theirs", "pk")[0]


def _seen(game: Game, user: User) -> Table | None:
    table = table_of(game)
    return None if refusal_to_see(table.company, user) else table
