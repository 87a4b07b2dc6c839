"""A place at a table."""

from enum import StrEnum
from typing import Protocol

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from games.accounts.models import CARD_SET_LENGTH, PLAIN_CARDS, PlayStyle, User
from games.accounts.names import MAX_NAME_LENGTH
from games.bots import BOTS, EASY, SHARP
from games.words.guest_names import FORMER_PLAYER, REMOVED_PLAYER, translated_name

from .tables import Game

TIMEOUTS_TO_LOSE_SEAT = 3


class Exit(StrEnum):
    """How a person came to be out of the game."""

    STAYED = ""
    HANDED_OVER = "handed_over"  # by another player or an admin
    TIMED_OUT = "timed_out"
    RESIGNED = "resigned"  # a ban and a deletion resign too


class BotLevel(models.TextChoices):
    EASY = EASY, _("Easy")
    SHARP = SHARP, _("Sharp")


class OnDevice(Protocol):
    """Someone who plays, and the screen that they share."""

    @property
    def user_id(self) -> int: ...

    @property
    def screen_id(self) -> int | None: ...


def moved_by(user: User) -> Q:
    """`Seat.is_moved_by`, as a filter."""
    return Q(user=user.pk) | Q(device=user.screen_id or 0)


class Seat(models.Model):
    """A person's own seat, an extra seat on their device, or a bot's.

    With neither a user nor a bot, it belonged to someone who has since been deleted.
    """

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats", db_index=False)
    index = models.PositiveSmallIntegerField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="seats",
        db_index=False,
    )
    # On a shared screen, the guardian's session moves the seat too, whoever is chosen. At a class's
    # station it is the first pupil's.
    device = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        db_index=False,
    )
    bot = models.CharField(max_length=16, blank=True)  # a key of games.bots.BOTS
    bot_level = models.CharField(max_length=8, choices=BotLevel, blank=True)
    is_extra = models.BooleanField(default=False)
    extra_name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)  # generated
    extra_avatar = models.CharField(max_length=16, blank=True)
    nickname = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)  # typed: see name_at_table
    # Off for names from the first release, which promised that they stay at their table.
    nickname_travels = models.BooleanField(default=False)

    head_start = models.PositiveSmallIntegerField(default=0)  # this many spots; 0 is no head start
    head_start_is_hosts = models.BooleanField(default=False)  # and not the child's own
    starts = models.BooleanField(default=False)
    # Quick match sat them at a host's table, on these `quick_match_terms`.
    matched_for = models.CharField(max_length=24, blank=True)
    # The codes of the tables that quick match or a rematch took them from, with spaces between.
    moved_from = models.TextField(blank=True)
    is_ready = models.BooleanField(default=True)  # has agreed to the table as it stands
    style = models.CharField(max_length=8, choices=PlayStyle, default=PlayStyle.GUIDED)
    card_set = models.CharField(max_length=CARD_SET_LENGTH, default=PLAIN_CARDS)
    # Of that set, at the deal: each as its number and its place, such as "8:1 7:0".
    missed_faces = models.TextField(blank=True, editable=False)
    auto_wild = models.BooleanField(default=False)

    is_away = models.BooleanField(default=False)  # kept in step with Presence
    presence_changed_at = models.DateTimeField(null=True, blank=True)  # when `is_away` last did
    timeouts = models.PositiveSmallIntegerField(default=0)  # in a row
    left_at = models.DateTimeField(null=True, blank=True)  # a bot has played the seat since
    resigned = models.BooleanField(default=False)  # and the person cannot take it back
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    # The running score before this game, at a rematch or a challenge.
    earlier_wins = models.PositiveIntegerField(null=True, blank=True)

    class Meta:
        ordering = ["index"]
        indexes = [
            models.Index(fields=["user", "game"], name="seat_of_user"),
            models.Index(fields=["user"], name="seat_unplaced", condition=Q(place=None)),
            models.Index(
                fields=["device"], name="seat_of_device", condition=Q(device__isnull=False)
            ),
        ]
        constraints = [
            models.UniqueConstraint(fields=["game", "index"], name="one_player_a_seat"),
            models.UniqueConstraint(
                fields=["game", "user"], condition=Q(is_extra=False), name="one_own_seat_a_person"
            ),
            models.CheckConstraint(name="bots_have_no_user", condition=Q(bot="") | Q(user=None)),
        ]

    def __str__(self) -> str:
        """For admin, which alone shows a banned name."""
        if self.bot:
            return BOTS[self.bot]
        if self.user is None:
            return FORMER_PLAYER
        return self.extra_name if self.is_extra else self.user.display_name

    @property
    def public_name(self) -> str:
        """What strangers may see: never a typed nickname."""
        return REMOVED_PLAYER if self.is_banned else str(self)

    @property
    def shown_public_name(self) -> str:
        """`public_name` in the reader's language."""
        return translated_name(self.public_name) if self._is_named_by_site else self.public_name

    @property
    def face(self) -> str:
        """The picture's name in art/faces.svg."""
        if self.bot:
            return f"bots/{self.bot}"
        if self.user is None:
            return "mascot"
        return f"avatars/{self.extra_avatar if self.is_extra else self.user.avatar}"

    @property
    def exit(self) -> Exit:
        if self.left_at is None:
            return Exit.STAYED
        if self.resigned:
            return Exit.RESIGNED
        return Exit.TIMED_OUT if self.timeouts >= TIMEOUTS_TO_LOSE_SEAT else Exit.HANDED_OVER

    @property
    def is_banned(self) -> bool:
        return self.user is not None and not self.user.is_active

    @property
    def is_played_by_computer(self) -> bool:
        return self.user_id is None or self.left_at is not None

    @property
    def is_child(self) -> bool:
        return self.user is not None and self.user.is_child and not self.is_extra

    def is_moved_by(self, who: "User | OnDevice") -> bool:
        user_id = who.pk if isinstance(who, User) else who.user_id
        return self.user_id == user_id or (self.device_id or 0) == who.screen_id

    def name_at_table(self, game: Game) -> str:
        """As records have it, whatever the language."""
        typed = self._typed_name(game)
        # It is refused now, but some were stored.
        return f"“{typed}”" if typed.lower() == "you" else typed or self.public_name

    def shown_name(self, game: Game) -> str:
        """`name_at_table` in the reader's language."""
        return self.name_at_table(game) if self._typed_name(game) else self.shown_public_name

    def has_made_up_name(self, game: Game) -> bool:
        return self._is_named_by_site and not self._typed_name(game)

    @property
    def _is_named_by_site(self) -> bool:
        user = self.user
        return not self.bot and (not user or self.is_extra or user.is_guest or not user.is_active)

    def _typed_name(self, game: Game) -> str:
        if game.is_public or self.is_banned:
            return ""
        if self.nickname or self.is_extra or self.user is None:
            return self.nickname
        return self.user.nickname if game.is_among_friends else ""
