"""A person. A guest is a user too, and so is a child, so that signing up keeps every game."""

import secrets
from datetime import datetime
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.tools.errors import BadInput
from games.words.guest_names import translated_name

from .guests import PRIZE_AVATAR_NAMES, generated_name, random_avatar
from .names import MAX_NAME_LENGTH, clean_name, name_digest, name_key

# Begins the name of a row that only holds what deleted staff wrote in the log. No name has a "#".
FORMER_STAFF = "Former staff #"
FACE_FIELDS = ("avatar", "usual_avatar", "guest_name")


class PlayStyle(models.TextChoices):
    GUIDED = "guided", _("Guided")
    COUNTING = "counting", _("Counting practice")
    BLANK = "blank", _("Counting: blank backs")
    QUICK = "quick", _("Quick")


COUNTING_LEVELS = (PlayStyle.COUNTING, PlayStyle.BLANK)  # nothing glows, and first taps are noted
PLAIN_CARDS = "numerals"  # a key of games.card_sets.catalogue.SETS
CARD_SET_LENGTH = 24
# Programs know the set of dots on blank backs as one style, by that set's key.
DOTS = "dots"


def style_for_programs(style: str, card_set: str) -> str:
    return DOTS if (style, card_set) == (PlayStyle.BLANK, DOTS) else style


def grown_up(user: str = "") -> models.Q:
    """The opposite of `User.is_child`, for users or the rows that reach one by this path."""
    path = f"{user}__" if user else ""
    return models.Q(**{f"{path}guardian": None, f"{path}classroom": None})


def unbanned(user: str = "") -> models.Q:
    """A guardian's ban is their children's too. For users, or the rows that reach one."""
    path = f"{user}__" if user else ""
    has_no_guardian = models.Q(**{f"{path}guardian": None})
    guardian_is_active = models.Q(**{f"{path}guardian__is_active": True})
    return models.Q(**{f"{path}is_active": True}) & (has_no_guardian | guardian_is_active)


def in_households(heads: Any, user: str = "") -> models.Q:
    """By their guardians' ids. For users, or the rows that reach one."""
    path = f"{user}__" if user else ""
    keys = (f"{user or 'pk'}__in", f"{path}guardian__in", f"{path}co_parent_of__in")
    return models.Q(*((key, heads) for key in keys), _connector=models.Q.OR)


def household_of(user: str = "") -> Coalesce:
    """`User.household_id`, for users or the rows that reach one."""
    path = f"{user}__" if user else ""
    return Coalesce(f"{path}guardian", f"{path}co_parent_of", user or "pk")


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        key = name_key(username or "")
        # A database chokes on some unprintable characters, and no name has one.
        return self.get(name_key=key if key.isprintable() else "", is_guest=False)

    def create_user(self, username: str, password: str | None = None, **fields: Any) -> "User":
        user = self.model(username=username, **fields)
        user.set_password(password)
        user.save(using=self._db)
        return user

    def create_superuser(self, username: str, password: str | None = None, **fields: Any) -> "User":
        try:
            username = clean_name(username, is_staff=True)
            RemovedName.require_free(username)
        except BadInput as error:
            raise ValidationError(str(error)) from None
        return self.create_user(username, password, is_staff=True, is_superuser=True, **fields)

    def create_guest(self, avatar: str = "", **fields: Any) -> "User":
        avatar = avatar or random_avatar()
        return self.create_user(
            f"guest:{secrets.token_hex(9)}",
            is_guest=True,
            avatar=avatar,
            guest_name=generated_name(avatar),
            **fields,
        )


class User(AbstractBaseUser, PermissionsMixin):
    username = models.CharField("name", max_length=MAX_NAME_LENGTH, unique=True)
    name_key = models.CharField(max_length=255, unique=True, editable=False)
    email = models.EmailField(blank=True)
    avatar = models.CharField(max_length=16, default=random_avatar)
    usual_avatar = models.CharField(max_length=16, blank=True)  # while `avatar` is a prize
    card_back = models.CharField(max_length=16, blank=True)  # a prize; blank is the usual one
    is_guest = models.BooleanField(default=False)
    guest_name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    is_active = models.BooleanField(default=True, help_text="Off while the person is banned.")
    is_staff = models.BooleanField(default=False)
    date_joined = models.DateTimeField(default=timezone.now)
    last_seated_at = models.DateTimeField(default=timezone.now)
    last_seen_at = models.DateTimeField(default=timezone.now)  # any visit, to within a day
    bans_lifted = models.PositiveSmallIntegerField(default=0, editable=False)
    was_renamed = models.BooleanField(default=False, editable=False)  # and has yet to be told
    # Of the last reset link that an admin issued for them, so that they can be told.
    reset_issued_at = models.DateTimeField(null=True, blank=True, editable=False)
    reset_used_at = models.DateTimeField(null=True, blank=True, editable=False)
    language = models.CharField(max_length=16, blank=True)  # blank until they choose one

    # A child is a guest whom someone looks after. Nobody looks after a guardian.
    guardian = models.ForeignKey(
        "self", models.CASCADE, null=True, blank=True, related_name="children"
    )
    # A second parent has an account, and looks after this guardian's children. They have none of
    # their own.
    co_parent_of = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="co_parents"
    )
    gate_pin = models.CharField(max_length=100, blank=True, editable=False)  # a guardian's, hashed
    # A pupil is a child whom a club looks after, and who has no guardian.
    classroom = models.ForeignKey(
        "games.Club", models.CASCADE, null=True, blank=True, related_name="pupils"
    )
    nickname = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)  # typed: see familiar_name
    was_offered_name = models.BooleanField(default=False, editable=False)
    preferences = models.TextField(blank=True, editable=False)  # JSON: sound, speech and aceAsOne
    last_options = models.TextField(blank=True, editable=False)  # JSON: their last table's set-up

    # How their next seat starts out.
    head_start = models.PositiveSmallIntegerField(default=0)  # a child's, as on a Seat
    style = models.CharField(max_length=8, choices=PlayStyle, default=PlayStyle.GUIDED)
    card_set = models.CharField(max_length=CARD_SET_LENGTH, default=PLAIN_CARDS)
    auto_wild = models.BooleanField(default=False)

    level_since = models.DateTimeField(null=True, blank=True, editable=False)  # that set and style
    children_move_up = models.BooleanField(default=False)  # a guardian's: by themselves, when ready

    # The other parent has gone, and may hold the family's links. This one has yet to be asked.
    are_keys_exposed = models.BooleanField(default=False, editable=False)

    # Not stored: this request comes from that parent's session, in which the child is chosen.
    chosen_by: "User | None" = None
    is_at_station = False  # nor this: it comes from the session of a class's station

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"
    REQUIRED_FIELDS = ["email"]  # createsuperuser asks for it; it may be left empty

    class Meta:
        permissions = [
            ("ban_user", "Can ban a user"),
            ("unban_user", "Can unban a user"),
            ("rename_user", "Can rename a user"),
        ]
        constraints = [
            models.CheckConstraint(
                name="a_child_has_no_account",
                condition=models.Q(guardian=None) | models.Q(is_guest=True),
            ),
            models.CheckConstraint(
                name="a_second_parent_has_an_account",
                condition=models.Q(co_parent_of=None) | models.Q(is_guest=False),
            ),
            models.CheckConstraint(
                name="a_pupil_has_only_a_club",
                condition=models.Q(classroom=None) | models.Q(is_guest=True, guardian=None),
            ),
        ]

    def __str__(self) -> str:
        return self.display_name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name_key = name_key(self.username)
        super().save(*args, **kwargs)

    def get_session_auth_hash(self) -> str:
        """An account's session from before a ban stays ended when the ban is lifted."""
        usual = super().get_session_auth_hash()
        return f"{usual}:{self.bans_lifted}" if self.bans_lifted else usual

    @property
    def display_name(self) -> str:
        return self.guest_name if self.is_guest else self.username

    @property
    def shown_name(self) -> str:
        """`display_name` in the reader's language."""
        return translated_name(self.guest_name) if self.is_guest else self.username

    @property
    def familiar_name(self) -> str:
        """For themselves and those who know them: see queries.people.acquaintance."""
        return self.nickname or self.shown_name

    @property
    def is_child(self) -> bool:
        return self.guardian_id is not None or self.is_pupil

    @property
    def is_pupil(self) -> bool:
        return self.classroom_id is not None

    @property
    def reset_at(self) -> datetime | None:
        """When an admin's reset link was last issued or used."""
        return max(filter(None, (self.reset_issued_at, self.reset_used_at)), default=None)

    @property
    def household_id(self) -> int:
        """Its guardian's id, for the children and the second parents too."""
        return self.guardian_id or self.co_parent_of_id or self.pk

    @property
    def own_children(self) -> models.QuerySet["User"]:
        """Those whom they look after, as either parent, the first added first."""
        children = User.objects.filter(guardian=self.household_id).order_by("pk")
        return children.none() if self.is_child else children

    @property
    def is_on_guardians_device(self) -> bool:
        return self.chosen_by is not None

    @property
    def device_id(self) -> int:
        """Whoever is logged in on the device that this person is using."""
        return (self.chosen_by or self).pk

    @property
    def screen_id(self) -> int | None:
        """The `Seat.device` of the seats that they move for others. A pupil's stay at a station."""
        return None if self.is_pupil and not self.is_at_station else self.device_id

    @property
    def face(self) -> str:
        """The picture's name in art/faces.svg."""
        return f"avatars/{self.avatar}"

    @property
    def wears_prize_face(self) -> bool:
        return self.avatar in PRIZE_AVATAR_NAMES

    @property
    def plain_avatar(self) -> str:
        """Their avatar, or the one that they had before a prize."""
        return (self.wears_prize_face and self.usual_avatar) or self.avatar

    @property
    def badge_face(self) -> str:
        """A pupil's is printed on their card and is theirs alone, so no prize changes it."""
        return f"avatars/{self.plain_avatar}" if self.is_pupil else self.face

    def put_on(self, avatar: str, *, keep_adjective: bool = False) -> None:
        """Changes `FACE_FIELDS`, and does not save them. A guest's name follows their face."""
        self.usual_avatar = self.plain_avatar if avatar in PRIZE_AVATAR_NAMES else ""
        self.avatar = avatar
        like = self.guest_name if keep_adjective else ""
        self.guest_name = generated_name(avatar, like) if self.is_guest else ""


class RemovedName(models.Model):
    """A name that an admin took away. Only its digest is kept, since this outlives its owner."""

    digest = models.CharField(max_length=64, primary_key=True)
    owner = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")

    def __str__(self) -> str:
        return self.digest

    @classmethod
    def require_free(cls, name: str) -> None:
        if cls.objects.filter(digest=name_digest(name)).exists():
            raise BadInput(_("An admin has removed that name. Pick another."))
