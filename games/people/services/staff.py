"""Who helps to run the site, and whom they may act on."""

from django.contrib.auth.models import Group, Permission
from django.db import transaction
from django.db.models import Q

from games.accounts.models import User
from games.tools.errors import NotAllowed, Refused

from .password_reset import end_links

MODERATORS = "Moderators"
MODERATOR_RIGHTS = (
    "accounts.view_user",
    "accounts.ban_user",
    "accounts.unban_user",
    "accounts.rename_user",
    "games.view_report",
    "games.change_report",  # settling is the only change there is
)


def named_permissions(names: tuple[str, ...]) -> Q:
    """A filter on Permission, for names such as "games.view_game"."""
    pairs = (name.split(".") for name in names)
    return Q(*(Q(content_type__app_label=a, codename=c) for a, c in pairs), _connector=Q.OR)


def prepare_moderators(using: str = "default") -> Group:
    """Make the group if it is missing, and give it exactly its rights."""
    group, _ = Group.objects.using(using).get_or_create(name=MODERATORS)
    rights = Permission.objects.using(using).filter(named_permissions(MODERATOR_RIGHTS))
    group.permissions.set(rights)
    return group


def require_right_over(actor: User, person: User) -> None:
    """Or one member of staff could shut out, or rename, those who oversee them."""
    if actor.is_superuser:
        return
    if (
        person.is_staff
        or person.is_superuser
        or person.groups.exists()
        or person.user_permissions.exists()
    ):
        raise NotAllowed("Only a superuser can do that to a member of staff.")


def require_fit_for_staff(person: User) -> None:
    if person.is_child:
        raise Refused("A child cannot be staff.")
    if person.is_guest:
        raise Refused("A guest cannot be staff. Ask them to sign up first.")
    if not person.is_active:
        raise Refused("Someone who is banned cannot be made staff. Lift the ban first.")


def is_moderator(person: User) -> bool:
    return person.is_staff and person.groups.filter(name=MODERATORS).exists()


@transaction.atomic
def make_moderator(person: User) -> None:
    require_fit_for_staff(person)
    person.groups.add(prepare_moderators())
    person.is_staff = True
    save_rights(person)


@transaction.atomic
def dismiss_moderator(person: User) -> None:
    """They stay staff only if they have some other right."""
    person.groups.remove(*Group.objects.filter(name=MODERATORS))
    person.is_staff = (
        person.is_superuser or person.groups.exists() or person.user_permissions.exists()
    )
    save_rights(person)


def save_rights(person: User) -> None:
    """Store the staff flags, and end reset links, which were issued under the old rights."""
    end_links(person)
    person.save(update_fields=["is_staff", "is_superuser", "last_login"])
