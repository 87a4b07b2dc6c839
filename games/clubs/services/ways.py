"""How a child plays in a club. The caller is writing, and has locked the club."""

from typing import Any

from django.utils import timezone

from games.accounts.models import User
from games.clubs.queries import way_of
from games.models import Membership

AS_AT_HOME = {"style": "", "card_set": "", "head_start": None}


def change_way(member: Membership, **way: Any) -> None:
    """Takes any of the keys of `AS_AT_HOME`.

    A pupil's way is their own, so that they practise the same at home. A family's child keeps
    theirs, and has this one at the club's tables.
    """
    before = way_of(member)._asdict()
    is_new = any(way.get(name) not in (None, "", before[name]) for name in ("style", "card_set"))
    since = {"level_since": timezone.now()} if is_new else {}
    if member.user.is_pupil:
        own = {name: value for name, value in way.items() if value != AS_AT_HOME[name]}
        _update(member.user, own | since)
        _update(member, {name: AS_AT_HOME[name] for name in own})
    else:
        _update(member, way | since)


def _update(row: User | Membership, values: dict[str, Any]) -> None:
    for name, value in values.items():
        setattr(row, name, value)
    row.save(update_fields=values)
