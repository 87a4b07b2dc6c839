"""A table, from its waiting room to its result, with its moves and who is there."""

import json
from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from games import rules
from games.tools.codes import LENGTH, new_code

from .kinds import KINDS, Kind, TableKind
from .options import TableOptions


class Status(models.TextChoices):
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"
    ABORTED = "aborted"


class Ending(models.TextChoices):
    WON = "won", "Played to the end"
    GIVEN_UP = "given_up", "Given up"
    CLOSED = "closed", "Closed"
    EXPIRED = "expired", "Idle for too long"
    STOPPED = "stopped", "Stopped by an admin"
    DECLINED = "declined", "The invitation was declined"
    CALLED = "called", "Its round was ended"


OPEN = (Status.WAITING, Status.PLAYING)


def among_friends(game: str) -> Q:
    """`Game.is_among_friends`, for the rows that reach a game by this path."""
    return Q(**{f"{game}__is_public": False, f"{game}__was_public": False})


class Game(TableOptions):
    code = models.CharField(max_length=LENGTH, unique=True, default=new_code)
    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING)
    kind = models.CharField(max_length=8, choices=Kind, default=Kind.HOSTED)
    host = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    club = models.ForeignKey(
        "games.Club", models.SET_NULL, null=True, blank=True, related_name="tables"
    )
    round = models.ForeignKey(
        "games.Round", models.SET_NULL, null=True, blank=True, related_name="tables", db_index=False
    )
    is_members_only = models.BooleanField(default=False)  # a club opened it, or a pupil sat down
    is_unlisted = models.BooleanField(default=False)  # it has a club only for its pupil's sake
    is_paused = models.BooleanField(default=False)
    step = models.PositiveSmallIntegerField(default=0)  # of the trail, from 1

    offers_bots = models.BooleanField(default=False)  # a quick match has waited long enough

    # It has been in the lobby, so strangers may have its link, or a seat, though it is private now.
    was_public = models.BooleanField(default=False)
    link_is_spent = models.BooleanField(default=False)  # someone who was banned knows it

    # Fixed at the deal.
    first = models.PositiveSmallIntegerField(default=0)
    seed_hash = models.CharField(max_length=64, blank=True)
    has_head_start = models.BooleanField(default=False)
    began_apart = models.BooleanField(default=False)  # so its people expect to wait for each other

    # Written by every move.
    snapshot = models.TextField(blank=True, editable=False)  # JSON, with the seed and hidden cards
    log = models.TextField(blank=True, editable=False)  # see games.models.turn_log
    facts = models.TextField(blank=True, editable=False)  # see games.rules.facts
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
            models.Index(fields=["round"], name="game_of_round", condition=Q(round__isnull=False)),
            models.Index(
                fields=["club", "status"], name="game_of_club", condition=Q(club__isnull=False)
            ),
        ]
        constraints = [
            models.CheckConstraint(name="game_status", condition=Q(status__in=Status.values)),
            models.CheckConstraint(
                name="only_open_games_are_due", condition=Q(status__in=OPEN) | Q(due_at=None)
            ),
        ]

    def __str__(self) -> str:
        return self.code

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self._state.adding:
            Game.free_codes([self])
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("table:page", args=[self.code])

    @staticmethod
    def free_codes(unsaved: Sequence["Game"]) -> None:
        """Draw again each code that is taken. Among a million games, one in 25,600 is."""
        while unsaved:
            same = Game.objects.filter(code__in=[game.code for game in unsaved])
            taken = set(same.values_list("code", flat=True))
            unsaved = [game for game in unsaved if game.code in taken]
            for game in unsaved:
                game.code = new_code()

    @property
    def is_over(self) -> bool:
        return self.status not in OPEN

    @property
    def closed_undealt(self) -> bool:
        return self.is_over and self.started_at is None

    @property
    def is_among_friends(self) -> bool:
        """Everyone here came by a link or an invitation."""
        return not (self.is_public or self.was_public)

    @property
    def table_kind(self) -> TableKind:
        return KINDS[self.kind]

    @property
    def may_reveal_cards(self) -> bool:
        return self.table_kind.may_reveal_cards(is_over=self.is_over)

    def read_state(self) -> rules.State:
        return rules.from_snapshot(json.loads(self.snapshot))

    def write_state(self, state: rules.State) -> None:
        self.snapshot = json.dumps(rules.to_snapshot(state), separators=(",", ":"))
        self.turn = state.view.turn


# The moves of a game, which with its options and seed are its record.


class Mover(models.TextChoices):
    PERSON = "person"
    BOT = "bot"
    QUICK = "quick", "Quick play"
    CLOCK = "clock", "Time-out"


class Move(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="moves", db_index=False)
    number = models.PositiveIntegerField()  # from 1: the version that it made
    seat = models.PositiveSmallIntegerField()
    text = models.CharField(max_length=12)
    mover = models.CharField(max_length=6, choices=Mover)
    made_at = models.DateTimeField()

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_move_a_version")
        ]

    def __str__(self) -> str:
        return f"{self.number}. {self.text}"


# Who has a table open right now.


class Presence(models.Model):
    """A lease, so that a killed server leaves no ghosts: it lapses unless it is renewed."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="presences", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    source = models.CharField(max_length=32)  # the process that holds the sockets, or "page"
    expires_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "user", "source"], name="one_lease_a_source")
        ]

    def __str__(self) -> str:
        return f"user {self.user_id} at game {self.game_id}"


# A grown-up's yes to a table.


class Approval(models.Model):
    """It lets the guardian's children meet whoever has the table's link."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="approvals", db_index=False)
    guardian = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="approvals")
    # Until it is given, the child who has asked for it.
    child = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+"
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "guardian"], name="one_approval")]

    def __str__(self) -> str:
        return f"user {self.guardian_id} at table {self.game_id}"
