"""Keeping someone away from a household."""

from contextlib import suppress

from django.utils.translation import gettext as _

from games.accounts.models import User
from games.errors import NotAllowed, Refused
from games.models import Block, Seat, Status
from games.queries.people.acquaintance import kept_apart_from, known_to
from games.queries.people.friends import challengers_of
from games.queries.people.household import household
from games.services.site.write_locks import writing
from games.services.tables.challenges import decline


def block(user: User, other_id: int) -> User:
    """They can no longer challenge this household or join its private tables, and are not told."""
    people = list(household(user.pk))
    other = User.objects.filter(pk=other_id).first()
    if other is None or other in people or not _is_known(other, people):
        raise NotAllowed(_("You can block only people whom you or your children know."))
    with writing():
        Block.objects.get_or_create(user=user, blocked=other)
    theirs = Seat.objects.filter(user__in=kept_apart_from(user), place=None).values("game")
    unanswered = Seat.objects.filter(game__in=theirs, game__status=Status.WAITING, is_ready=False)
    asked = Seat.objects.filter(user__in=people, game__in=unanswered.values("game"))
    for seat in asked.select_related("game", "user"):
        assert seat.user is not None
        with suppress(Refused):  # it has just been dealt, or closed
            decline(seat.game.code, seat.user)
    return other


def unblock(user: User, other_id: int) -> None:
    Block.objects.filter(user=user, blocked=other_id).delete()


def _is_known(other: User, people: list[User]) -> bool:
    return any(known_to(one, [other.pk]) for one in people) or other in challengers_of(people[0])
