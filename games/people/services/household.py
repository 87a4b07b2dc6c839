"""A household's edges: a child who leaves it, and people who are kept away from it."""

from django.contrib.auth.hashers import make_password
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.models import OPEN, Block, Seat
from games.people.queries.acquaintance import (
    kept_apart_from,
    known_to,
    met_by_household,
)
from games.people.queries.household import household, parents_of
from games.tables.services.absence import (
    part_strangers,
    refresh_old_tables,
    refresh_tables,
    resign_against,
)
from games.tools.errors import NotAllowed
from games.tools.write_locks import writing_alone

from . import devices
from .accounts import available_name, claiming_a_name, delete_account
from .children import locked_child, require_not_banned
from .parents import inherit_blocks


def make_account(child: User, name: str, password: str, email: str = "") -> User:
    """The same row, so every game, result and club comes along."""
    name, hashed = available_name(name), make_password(password)  # slow, so before the lock
    with writing_alone():
        user = locked_child(child)
        require_not_banned(user)
        old_hash = user.get_session_auth_hash()
        inherit_blocks(user)
        user.username, user.password, user.email = name, hashed, email
        user.guardian, user.is_guest, user.head_start = None, False, 0
        user.guest_name = user.nickname = ""
        with claiming_a_name():
            user.save()
        seats = Seat.objects.filter(user=user)
        seats.update(device=None)
        seats.filter(is_extra=False, game__status__in=OPEN).update(nickname="")
        devices.keep_logged_in(user, old_hash)
        refresh_old_tables(user)
        refresh_tables(user)
    return user


@writing_alone()
def delete_child(child: User) -> None:
    """Never the account that they have only just become."""
    delete_account(locked_child(child))


def block(user: User, other_id: int) -> User:
    """The two households share no private table from now on. The other is not told."""
    other = User.objects.filter(pk=other_id).first()
    if other is None or other.household_id == user.household_id or not _is_known(other, user):
        raise NotAllowed(_("You can block only people whom you or your children know."))
    with writing_alone():
        Block.objects.get_or_create(user=user, blocked=other)
        resign_against(user, kept_apart_from(user))
        part_strangers([user.pk, other.pk])
    return other


def unblock(user: User, other_id: int) -> None:
    Block.objects.filter(user__in=parents_of(user.household_id), blocked=other_id).delete()


def _is_known(other: User, parent: User) -> bool:
    if met_by_household(parent).contains(other):
        return True
    return any(known_to(one, [other.pk]) for one in household(parent.household_id))
