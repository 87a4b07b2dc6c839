"""A table, from its waiting room to its result."""

import json

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from games import rules
from games.codes import LENGTH, new_code


class Status(models.TextChoices):
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"
    ABORTED = "aborted"


class Kind(models.TextChoices):
    HOSTED = "hosted"
    QUICK = "quick", "Quick match"
    LESSON = "lesson"


class Edition(models.TextChoices):
    CLASSIC = "classic"
    BICYCLE = "bicycle"


class Length(models.TextChoices):
    HAND = "hand", "One hand"
    SHORT = "short", "Short match"
    MATCH = "match", "Full match"


class Speed(models.TextChoices):
    RELAXED = "relaxed"
    NORMAL = "normal"
    FAST = "fast"


class Ending(models.TextChoices):
    WON = "won", "Played to the end"
    GIVEN_UP = "given_up", "Given up"
    CLOSED = "closed", "Closed before the deal"
    EXPIRED = "expired", "Idle for too long"
    STOPPED = "stopped", "Stopped by an admin"


OPEN = (Status.WAITING, Status.PLAYING)
USUAL_TURN_SECONDS = 30


class Game(models.Model):
    code = models.CharField(max_length=LENGTH, unique=True, default=new_code)
    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING)
    kind = models.CharField(max_length=8, choices=Kind, default=Kind.HOSTED)
    host = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    club = models.ForeignKey(
        "games.Club", models.SET_NULL, null=True, blank=True, related_name="tables"
    )

    # The host's choices. Classic's own options are kept, and ignored, under Bicycle.
    edition = models.CharField(max_length=8, choices=Edition, default=Edition.CLASSIC)
    length = models.CharField(max_length=8, choices=Length, default=Length.HAND)
    wild = models.CharField(max_length=16, default="J", blank=True)  # ranks, with spaces between
    last_turn = models.BooleanField(default=False)
    upcard = models.BooleanField(default=False)
    is_public = models.BooleanField("public", default=False)
    is_rated = models.BooleanField("rated", default=False)
    max_seats = models.PositiveSmallIntegerField(default=6)
    speed = models.CharField(max_length=8, choices=Speed, default=Speed.NORMAL)
    turn_seconds = models.PositiveSmallIntegerField(default=0)  # see clock
    offers_bots = models.BooleanField(default=False)  # a quick match has waited long enough

    # Fixed at the deal.
    first = models.PositiveSmallIntegerField(default=0)
    seed_hash = models.CharField(max_length=64, blank=True)
    has_head_start = models.BooleanField(default=False)

    # Written by every move.
    snapshot = models.TextField(blank=True, editable=False)  # JSON, with the seed and hidden cards
    log = models.TextField(blank=True, editable=False)  # see games.models.turn_log
    version = models.PositiveIntegerField(default=0)  # moves made
    revision = models.PositiveIntegerField(default=0)  # changes of any kind; it orders pushes
    turn = models.PositiveSmallIntegerField(default=0)
    deadline = models.DateTimeField(null=True, blank=True)  # the turn clock
    timed_out = models.BooleanField(default=False)  # the computer is finishing this turn
    due_at = models.DateTimeField(null=True, blank=True)  # when the site acts by itself
    active_at = models.DateTimeField(default=timezone.now)

    ending = models.CharField(max_length=8, choices=Ending, blank=True)
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    started_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        permissions = [
            ("abort_game", "Can abort a game"),
            ("hand_over_seat", "Can hand a seat to a bot"),
            ("void_result", "Can void a result"),
            ("check_record", "Can check a record"),
        ]
        indexes = [
            models.Index(fields=["due_at"], name="game_due", condition=Q(due_at__isnull=False)),
            models.Index(fields=["status", "is_public", "id"], name="game_listing"),
        ]
        constraints = [
            models.CheckConstraint(name="game_status", condition=Q(status__in=Status.values)),
            models.CheckConstraint(
                name="only_open_games_are_due", condition=Q(status__in=OPEN) | Q(due_at=None)
            ),
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("table:page", args=[self.code])

    @property
    def is_over(self) -> bool:
        return self.status not in OPEN

    @property
    def closed_undealt(self) -> bool:
        return self.is_over and self.started_at is None

    @property
    def capacity(self) -> int:
        return min(self.max_seats, rules.options.MAX_SEATS[self.edition])

    @property
    def clock(self) -> int:
        """Seconds a turn, or 0. Public and rated tables always have a clock."""
        return self.turn_seconds or (USUAL_TURN_SECONDS if self.is_public or self.is_rated else 0)

    @property
    def spots(self) -> int:
        """The first layout size of a seat with no head start."""
        return 5 if self.length == Length.SHORT else rules.options.MAX_SPOTS

    @property
    def has_house_rules(self) -> bool:
        standard = self.wild == "J" and not self.last_turn and not self.upcard
        return self.edition == Edition.CLASSIC and not standard

    def read_state(self) -> rules.State:
        return rules.from_snapshot(json.loads(self.snapshot))

    def write_state(self, state: rules.State) -> None:
        self.snapshot = json.dumps(rules.to_snapshot(state), separators=(",", ":"))
        self.turn = state.view.turn
