"""The part of a deletion that is the same for everyone. The caller is writing alone."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType

from games.accounts.models import User
from games.models import OPEN, FormerMember, Game, Report, Result, Seat
from games.tables.services.absence import leave_every_table, refresh_old_tables
from games.tables.services.locking import changing
from games.words.guest_names import FORMER_PLAYER


@contextmanager
def erasing(people: Sequence[User]) -> Iterator[None]:
    """They give up their games, the body takes them out of their clubs, and then they are gone."""
    open_tables = Game.objects.filter(seats__user__in=people, status__in=OPEN)
    codes = sorted(set(open_tables.values_list("code", flat=True)))
    for person in people:
        leave_every_table(person)
    yield
    refresh_old_tables(*people)
    seats = Seat.objects.filter(user__in=people)
    seats.update(nickname="", extra_name="", extra_avatar="", device=None)
    User.objects.filter(pk__in=[person.pk for person in people]).delete()
    for code in codes:
        with changing(code):  # shows the table again, now without the name
            pass


def retire_id(instance: User, **signal: object) -> None:
    """Listens for `pre_delete`, so that no way of deleting a person leaves their id behind.

    Others' ratings still need to tell their results from the rest, so those get a negative number.
    It is random, so that it rests on no counter.
    """
    number = -1 - secrets.randbits(62)
    for model in (Result, FormerMember):
        model.objects.filter(player=instance.pk).update(player=number)
    reports = Report.objects.filter(reported=instance).values_list("pk", flat=True)
    for subject, ids in ((User, [instance.pk]), (Report, list(reports))):
        LogEntry.objects.filter(
            content_type=ContentType.objects.get_for_model(subject), object_id__in=map(str, ids)
        ).update(object_id=None, object_repr=FORMER_PLAYER, change_message="")
