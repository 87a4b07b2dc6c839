"""Which card back and which face a person uses."""

from django.utils.translation import gettext as _

from games.accounts.guests import generated_name
from games.accounts.models import User
from games.errors import BadInput, NotAllowed
from games.queries.prizes import PRIZES, earned
from games.services.people.children import require_own_face
from games.services.tables.absence import refresh_tables


def use_prize(user: User, key: str) -> None:
    prize = PRIZES.get(key)
    if prize is None:
        raise BadInput(_("Pick one of the prizes."))
    if prize not in earned(user):
        raise NotAllowed(_("You have not earned that prize yet."))
    if prize.is_back:
        user.card_back = key
    else:
        require_own_face(user, key)
        user.avatar, user.guest_name = key, generated_name(key) if user.is_guest else ""
    user.save(update_fields=["card_back", "avatar", "guest_name"])
    refresh_tables(user)
