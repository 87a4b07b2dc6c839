"""Any grown-up of a family starts its cup, and a parent may end it early."""

from collections.abc import Collection

from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.clubs.queries import memberships_of
from games.clubs.services.locking import lock_club
from games.family.queries.members import family_of_member
from games.family.services.members import open_family
from games.models import Club, Cup, Membership
from games.rounds.queries import latest_round, open_cup
from games.tools.errors import NotAllowed, Refused
from games.tools.write_locks import writing

from .cups import close_if_played
from .leading import begin_cup, finish_cup

ROUNDS = 3


@writing()
def start(user: User, family: Club | None, chosen: Collection[str] | None = None) -> Cup:
    """In their own family unless one is given, for everyone unless some are `chosen` by id.

    Two who tap at once get the same cup.
    """
    if family:
        lock_club(family.pk)
    club, now = family_of_member(family.pk, user) if family else open_family(user), timezone.now()
    close_if_played(club, now)
    if cup := open_cup(club):
        return cup
    players = [
        each
        for each in memberships_of(club)
        if (can_play(each) if chosen is None else str(each.user_id) in chosen)
    ]
    return begin_cup(club, players, ROUNDS, now, is_over_days=True)


def can_play(member: Membership) -> bool:
    """Everyone would wait for someone who cannot get in."""
    is_withdrawn = member.allows_card and member.card_issued_at is None
    return member.user.is_active and not (member.is_lost or is_withdrawn)


def may_end(cup: Cup, user: User) -> bool:
    return not user.is_child and user.household_id == cup.club.household_id


@writing()
def end(cup: Cup, parent: User) -> None:
    if not may_end(cup, parent):
        raise NotAllowed(_("Only a parent can do that."))
    if club := lock_club(cup.club_id):
        finish_cup(club, parent, cup.pk)


def unite(old: Club, new: Club) -> None:
    """Their cups become one family's. The one that is being played keeps the latest round."""
    if open_cup(old) and open_cup(new):
        raise Refused(_("Both families are playing a cup. End one of them first."))
    earlier, later = (new, old) if open_cup(old) else (old, new)
    if last := latest_round(earlier):
        for round_ in later.rounds.order_by("-number"):
            round_.number += last.number
            round_.save(update_fields=["number"])
    old.rounds.update(club=new)
    old.cups.update(club=new)
