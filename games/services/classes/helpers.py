"""The owner names who may run the club's rounds with them."""

from django.utils.translation import gettext as _

from games.accounts.models import User
from games.errors import Refused
from games.queries.clubs.members import memberships_of
from games.services.clubs.events import announce_club
from games.services.clubs.locks import lock_as_owner
from games.services.site.write_locks import writing


@writing()
def set_helper(club_id: int, owner: User, member_id: int, *, is_helper: bool) -> User:
    others = memberships_of(lock_as_owner(club_id, owner))[1:]
    member = next((each for each in others if each.user_id == member_id), None)
    if member is None:
        raise Refused(_("That person is no longer in this club."))
    if is_helper and member.user.is_child:
        raise Refused(_("Only a grown-up can be a helper."))
    if is_helper and member.is_lost:
        raise Refused(_("That guest can no longer get in. Choose someone else."))
    member.is_helper = is_helper
    member.save(update_fields=["is_helper"])
    announce_club(club_id)
    return member.user
