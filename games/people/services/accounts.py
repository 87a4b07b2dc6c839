"""Making, changing and deleting an account."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.admin.models import LogEntry
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from games.accounts.lookalike_names import looks_like
from games.accounts.models import FACE_FIELDS, FORMER_STAFF, RemovedName, User
from games.accounts.names import clean_name, name_digest, name_key
from games.accounts.throttle import forget_failed_logins
from games.clubs.services.membership import leave_every_club
from games.models import OPEN, Seat
from games.people.queries.prizes import avatars_for
from games.tables.services.absence import refresh_tables
from games.tools.errors import BadInput, NotAllowed, Refused
from games.tools.write_locks import writing_alone

from .children import require_own_face, require_own_name
from .deletion import erasing
from .parents import leave_or_end_family

_SIGN_UP_FIELDS = (
    "username",
    "name_key",
    "email",
    "password",
    "is_guest",
    "guest_name",
    "nickname",
)


class NameTaken(BadInput):
    def __init__(self) -> None:
        super().__init__(_("Someone already has that name. Try adding a number or a word."))


def available_name(
    typed: str, user: User | None = None, *, by_admin: bool = False, is_staff: bool = False
) -> str:
    """The tidied name, if `user`, or someone new, may have it."""
    is_staff |= user is not None and user.is_staff
    name = clean_name(typed, is_staff=is_staff)
    others = User.objects.exclude(pk=user.pk) if user else User.objects.all()
    if others.filter(name_key=name_key(name)).exists():
        raise NameTaken
    if not by_admin and not (user and user.name_key == name_key(name)):
        RemovedName.require_free(name)
        if user:
            require_own_name(user, name)
    staff_names = others.filter(is_staff=True).values_list("username", flat=True)
    if not is_staff and any(looks_like(name, other) for other in staff_names):
        raise BadInput(_("That looks too much like someone else's name. Pick another."))
    return name


def sign_up(
    name: str, password: str, email: str = "", guest: User | None = None, *, is_staff: bool = False
) -> User:
    """A guest's own row becomes the account, so every game of theirs comes along.

    `is_staff` only allows a name such as "Admin". It gives no rights.
    """
    user = User.objects.get(pk=guest.pk) if guest else User()
    _require_grown_up(user)
    user.username, user.email = available_name(name, guest, is_staff=is_staff), email
    user.is_guest, user.guest_name, user.nickname = False, "", ""
    user.set_password(password)  # slow, so before any lock is taken
    with claiming_a_name():
        if guest and not User.objects.filter(pk=guest.pk, is_guest=True).update(is_guest=False):
            raise Refused(_("You have already signed up. Log in with the name you chose."))
        user.save(update_fields=_SIGN_UP_FIELDS if guest else None)
    if guest:
        # No link or code is a key to an account, and the new password has ended their sessions.
        user.memberships.update(allows_card=False, card_issued_at=None, card_asked_at=None)
        user.devices.all().delete()
        open_seats = Seat.objects.filter(user=user, is_extra=False, game__status__in=OPEN)
        open_seats.update(nickname="")
        refresh_tables(user)
    return user


def change_name(user: User, typed: str, *, by_admin: bool = False) -> None:
    if user.is_guest:
        raise Refused("A guest's name is made up by the site, and cannot be typed.")
    name = available_name(typed, user, by_admin=by_admin)
    with claiming_a_name():
        User.objects.filter(pk=user.pk).update(
            username=name, name_key=name_key(name), was_renamed=by_admin
        )
    user.refresh_from_db(fields=["username", "name_key", "was_renamed"])
    refresh_tables(user)


def accept_new_name(user: User) -> None:
    User.objects.filter(pk=user.pk).update(was_renamed=False)


def remove_name(user: User, name: str) -> None:
    """Nobody may take this name of theirs again."""
    RemovedName.objects.update_or_create(digest=name_digest(name), defaults={"owner": user})


def change_avatar(user: User, avatar: str) -> None:
    """A guest gets a new generated name to match, and keeps a typed one."""
    _require_grown_up(user)
    if avatar not in avatars_for(user):
        raise BadInput(_("Pick one of the faces."))
    if avatar != user.avatar:
        require_own_face(user, avatar)
    user.put_on(avatar)
    user.save(update_fields=FACE_FIELDS)
    refresh_tables(user)


def change_email(user: User, email: str) -> None:
    user.email = email
    user.save(update_fields=["email"])


def change_password(user: User, password: str) -> None:
    """Every session and socket remembers the old hash, so this ends them all."""
    user.set_password(password)
    user.save(update_fields=["password"])
    forget_failed_logins(user.username)


@writing_alone()
def delete_account(user: User) -> None:
    """Other people's games stay whole, with "Former player" in a whole household's seats."""
    # Whoever adds a row about them from here on must wait, and then finds them gone.
    stored = User.objects.select_for_update().filter(pk=user.pk).first()
    if stored is None:
        return
    leave_or_end_family(stored)
    for child in stored.children.order_by("pk"):
        delete_account(child)
    with erasing([stored]):
        leave_every_club(stored)
        if not stored.is_active and not stored.is_guest:
            remove_name(stored, stored.username)
        forget_failed_logins(user.username)
        _keep_what_they_logged(stored)


@contextmanager
def claiming_a_name() -> Iterator[None]:
    """The unique index settles a race for a name."""
    try:
        with transaction.atomic():
            yield
    except IntegrityError:
        raise NameTaken from None


def _require_grown_up(user: User) -> None:
    if user.is_child:
        raise NotAllowed(_("That is for grown-ups."))


def _keep_what_they_logged(user: User) -> None:
    """Django's log needs an author, and would lose the entries along with theirs."""
    entries = LogEntry.objects.filter(user=user)
    if entries.exists():
        entries.update(user=User.objects.create_user(f"{FORMER_STAFF}{user.pk}", is_active=False))
