"""Friendly preset reactions. They are passed on, and never stored."""

from django.dispatch import Signal

from games import limits
from games.errors import BadInput, NotAllowed
from games.queries.people.sessions import Login, is_current
from games.queries.tables.table import find_game, seats_of

REACTIONS = {
    "wave": "Hello!",
    "clap": "Well played!",
    "wow": "Wow!",
    "laugh": "Ha ha!",
    "oops": "Oops!",
    "heart": "Good game!",
}

# Sent with `code`, `seat`, `name` and `reaction`.
reacted = Signal()


def react(code: str, login: Login | None, reaction: object) -> None:
    if not isinstance(reaction, str) or reaction not in REACTIONS:
        raise BadInput("There is no such reaction.")
    game = find_game(code)
    seat = next((s for s in seats_of(game) if login and s.user_id == login.user_id), None)
    if login is None or seat is None or not is_current(login, seat.user):
        raise NotAllowed("Only the players can react.")
    limits.REACTIONS.spend(login.user_id)
    reacted.send(None, code=code, seat=seat.index, name=seat.name_at_table(game), reaction=reaction)
