"""The children of a household."""

import json

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.accounts.guests import AVATARS
from games.accounts.models import User
from games.accounts.names import clean_nickname
from games.errors import BadInput, NotAllowed, Refused
from games.services.site.write_locks import writing

MOST_CHILDREN = 8
FIRST_PREFERENCES = {"sound": True, "speech": True, "aceAsOne": True}


@writing()
def add_child(guardian: User, name: str, avatar: str) -> User:
    if guardian.is_child:
        raise NotAllowed(_("That is for grown-ups."))
    if not (name := clean_nickname(name)):
        raise BadInput(_("Type a name."))
    if avatar not in AVATARS:
        raise BadInput(_("Pick one of the faces."))
    User.objects.select_for_update(no_key=True).get(pk=guardian.pk)
    if guardian.children.count() >= MOST_CHILDREN:
        message = ngettext(
            "A household can have %(count)s child.",
            "A household can have %(count)s children.",
            MOST_CHILDREN,
        )
        raise Refused(message % {"count": MOST_CHILDREN})
    return User.objects.create_guest(
        avatar, guardian=guardian, nickname=name, preferences=json.dumps(FIRST_PREFERENCES)
    )
