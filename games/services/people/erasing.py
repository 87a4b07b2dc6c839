"""The part of a deletion that is the same for everyone. The caller is writing alone."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType

from games.accounts.models import User
from games.models import OPEN, Game, Report, Seat
from games.services.tables.absence import leave_every_table, refresh_old_tables
from games.services.tables.changing import changing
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
    ids = [person.pk for person in people]
    _blank_admin_log(ids)
    User.objects.filter(pk__in=ids).delete()
    for code in codes:
        with changing(code):  # shows the table again, now without the name
            pass


def _blank_admin_log(people: Sequence[int]) -> None:
    reports = Report.objects.filter(reported__in=people).values_list("pk", flat=True)
    for model, ids in ((User, people), (Report, list(reports))):
        LogEntry.objects.filter(
            content_type=ContentType.objects.get_for_model(model), object_id__in=map(str, ids)
        ).update(object_repr=FORMER_PLAYER, change_message="")
