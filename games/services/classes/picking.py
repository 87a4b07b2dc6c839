"""A pupil takes a tablet by tapping their face, and gives it up."""

from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.errors import Refused
from games.models import Membership, PupilLogin
from games.queries.classes.door import LESSON, Tablet, faces_for, is_open_to, lessons_logins
from games.services.clubs.locks import lock_club
from games.services.site.write_locks import writing

from . import logins


class NotOffered(Refused):
    def __init__(self) -> None:
        super().__init__(_("That face is not here now. Ask your teacher."))


class Taken(Refused):
    def __init__(self) -> None:
        super().__init__(_("That face is already in. If it is yours, ask your teacher."))


@writing()
def pick(tablet: Tablet, pupil_id: str) -> PupilLogin:
    """Of two tablets that race for one face, one wins."""
    club, now = lock_club(tablet.club_id), timezone.now()
    faces = faces_for(club, tablet) if club else []
    face = next((each for each in faces if str(each.membership.user_id) == pupil_id), None)
    if club is None or face is None:
        raise NotOffered
    if face.is_taken:
        raise Taken
    pupil = face.membership
    logins.vacate(club.pk, tablet.key)
    before = pupil.logins.filter(tablet=tablet.key)
    if is_open_to(club, tablet):
        door_code, began_at = club.door_code, now
    else:
        # Coming back does not lengthen the lesson, or a tablet could be passed round for ever.
        theirs = lessons_logins(club.pk) & before
        door_code, began_at = theirs.values_list("door_code", "began_at").latest("pk")
    logins.revoke(before | pupil.logins.exclude(door_code="").filter(began_at__lte=now - LESSON))
    Membership.objects.filter(pk=pupil.pk).update(is_in=True)
    return logins.begin(pupil, tablet=tablet.key, door_code=door_code, began_at=began_at)


@writing()
def leave(user: User, session_key: str, *, was_mistake: bool = False) -> None:
    """After a mistake the tablet forgets them. Otherwise they may have it back in this lesson."""
    if user.classroom_id is None or not lock_club(user.classroom_id):
        return
    for pupil in user.memberships.filter(club=user.classroom_id):
        this = pupil.logins.filter(session_key=session_key)
        if was_mistake:
            this.delete()
        else:
            this.update(has_left=True)
        logins.note_gone(pupil)
