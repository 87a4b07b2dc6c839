"""Which card back and which face a person uses."""

from django.utils.translation import gettext as _

from games.accounts.models import FACE_FIELDS, User
from games.models import OPEN, Game
from games.people.services.children import lock_household, require_own_face
from games.tables.services.absence import refresh_tables
from games.tables.services.locking import changing
from games.tools.errors import BadInput, Gone, NotAllowed
from games.tools.write_locks import writing

from .catalogue import PRIZES
from .queries import earned, free_plain_avatar

USUAL_BACK, USUAL_FACE = "usual-back", "usual-face"


class NotEarned(NotAllowed):
    def __init__(self) -> None:
        super().__init__(_("You have not earned that prize yet."))


def use(user: User, key: str) -> None:
    """`key` is a prize's, or one of the two that take a prize off again."""
    prize = PRIZES.get(key)
    if prize is None and key not in (USUAL_BACK, USUAL_FACE):
        raise BadInput(_("Pick one of the prizes."))
    if prize and prize not in earned(user):
        raise NotEarned
    if key == USUAL_BACK or (prize and prize.is_back):
        User.objects.filter(pk=user.pk).update(card_back=key if prize else "")
    else:
        _change_face(user, key if prize else "")
    # Games are locked before people, so these come after the transaction.
    refresh_tables(user)
    _refresh_last_rung(user)


@writing()
def _change_face(user: User, prize: str) -> None:
    lock_household(user.household_id)
    stored = User.objects.select_for_update(no_key=True).filter(pk=user.pk).first()
    if stored is None:
        raise Gone
    avatar = prize or free_plain_avatar(stored)
    if avatar != stored.avatar:
        require_own_face(stored, avatar)
        stored.put_on(avatar, keep_adjective=True)
        stored.save(update_fields=FACE_FIELDS)


def _refresh_last_rung(user: User) -> None:
    """A rung's result offers its prize, and must not go on offering it."""
    over = Game.objects.filter(seats__user=user, rung__gt=0).exclude(status__in=OPEN)
    for code in over.order_by("-pk").values_list("code", flat=True)[:1]:
        with changing(code):
            pass
