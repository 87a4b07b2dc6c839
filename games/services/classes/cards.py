"""Logging in by a card, and renewing cards."""

from django.db.models import F
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.errors import Refused
from games.models import PupilLogin
from games.queries.classes.cards import pupil_of_card
from games.queries.classes.door import Tablet
from games.services.clubs.locks import lock_as_leader, lock_club
from games.services.site.write_locks import writing

from . import logins


class CardIsOld(Refused):
    status = 410

    def __init__(self) -> None:
        super().__init__(_("This card no longer works"))


@writing()
def use_card(tablet: Tablet, token: str) -> PupilLogin:
    lock_club(tablet.club_id)
    pupil = pupil_of_card(token)
    if pupil is None:
        raise CardIsOld
    return logins.begin(pupil, tablet=tablet.key)


@writing()
def renew(club_id: int, leader: User, pupil_id: int | None = None) -> int:
    """One pupil's card or all, and the logins that they made. Returns how many."""
    club = lock_as_leader(club_id, leader)
    pupils = club.memberships.filter(user__classroom=club)
    if pupil_id is not None:
        pupils = pupils.filter(user=pupil_id)
    by_card = PupilLogin.objects.filter(membership__in=pupils, door_code="")
    were_in = list(pupils.filter(pk__in=by_card.values("membership")).select_related("user"))
    logins.revoke(by_card)
    for pupil in were_in:
        logins.note_gone(pupil)
    return pupils.update(cards_renewed=F("cards_renewed") + 1)
