"""Friendly preset reactions. They are passed on, and never stored."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.people.queries.acquaintance import kept_apart_from
from games.people.queries.sessions import Login, login_now
from games.tables.queries.table import find_game, seats_of
from games.tables.signals import reacted
from games.tools import limits
from games.tools.errors import BadInput, NotAllowed

REACTIONS = {
    "wave": gettext_lazy("Hello!"),
    "clap": gettext_lazy("Well played!"),
    "wow": gettext_lazy("Wow!"),
    "laugh": gettext_lazy("Ha ha!"),
    "oops": gettext_lazy("Oops!"),
    "heart": gettext_lazy("Good game!"),
}


def react(code: str, login: Login | None, reaction: object) -> None:
    if not isinstance(reaction, str) or reaction not in REACTIONS:
        raise BadInput(_("There is no such reaction."))
    login, game = login and login_now(login), find_game(code)
    seat = next((s for s in seats_of(game) if login and s.is_moved_by(login)), None)
    if login is None or seat is None:
        raise NotAllowed(_("Only the players can react."))
    limits.REACTIONS.spend(login.user_id)
    not_for = sorted(kept_apart_from(seat.user)) if seat.user else []
    reacted.send(None, code=code, seat=seat.index, reaction=reaction, not_for=not_for)
