"""The ledger: what each person did in each finished game. Every board derives from it."""

from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.utils.translation import gettext_lazy as _

from games.accounts.models import User

from .options import Edition
from .tables import Game


class Opponents(models.TextChoices):
    PEOPLE = "people", _("Against people")
    BOTS = "bots", _("Against computers")


class Excluded(models.TextChoices):
    """Why a game counts on no public board."""

    HEAD_START = "head_start", "Head start"
    ONE_DEVICE = "one_device", "One device"
    DAILY_CAP = "daily_cap", "Past the daily cap"
    TRAIL = "ladder", "Trail"


VOID = "void"
WHY_UNCOUNTED = {
    VOID: _("Made void by an admin"),
    Excluded.HEAD_START: _("Head start: not on the leaderboard"),
    Excluded.ONE_DEVICE: _("One device: not on the leaderboard"),
    Excluded.DAILY_CAP: _("Past the daily cap: not on the leaderboard"),
    Excluded.TRAIL: _("Trail: only its stars count"),
}
WINS = Q(won=True, cut_short=False, is_void=False)
WALKOVERS = Q(won=True, cut_short=True)


class Result(models.Model):
    """One person's own seat. For any one player, ids run in the order that their games ended."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="results", db_index=False)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="results"
    )
    # The user's id, or a negative number once they are deleted: others' ratings depend on theirs.
    player = models.BigIntegerField()

    # Written once.
    finished_at = models.DateTimeField()
    edition = models.CharField(max_length=8, choices=Edition)
    opponents = models.CharField(max_length=8, choices=Opponents, blank=True)
    seat_count = models.PositiveSmallIntegerField()
    result_count = models.PositiveSmallIntegerField()  # this game's rows in the ledger
    place = models.PositiveSmallIntegerField()
    won = models.BooleanField()  # came first, and did not leave
    longest_chain = models.PositiveSmallIntegerField()
    cut_short = models.BooleanField(default=False)  # given up before everyone had a turn
    excluded = models.CharField(max_length=10, choices=Excluded, blank=True)
    is_rated = models.BooleanField("rated", default=False)

    # As `rules.highlights` has them. They stay 0 for someone who left, and in a game cut short.
    feats = models.PositiveIntegerField(default=0)
    chain_began = models.PositiveIntegerField(default=0)
    chain_ended = models.PositiveIntegerField(default=0)
    comeback = models.PositiveSmallIntegerField(default=0)
    comeback_at = models.PositiveIntegerField(default=0)
    turns_to_win = models.PositiveIntegerField(default=0)

    is_void = models.BooleanField("void", default=False)

    # Worked out from the rows before this one. Null unless the game is rated and stands.
    rating_before = models.FloatField(null=True, blank=True)
    rating_change = models.FloatField(null=True, blank=True)
    edition_rating_before = models.FloatField(null=True, blank=True)
    edition_rating_change = models.FloatField(null=True, blank=True)

    class Meta:
        indexes = [
            # It holds all that a score or a best needs, since one player's rows lie far apart.
            models.Index(
                fields=[
                    *("player", "finished_at", "game", "opponents", "excluded"),
                    *("won", "cut_short", "is_void", "longest_chain"),
                    *("feats", "comeback", "turns_to_win"),
                ],
                name="result_of_player",
            )
        ]
        constraints = [
            models.UniqueConstraint(fields=["game", "player"], name="one_result_a_player")
        ]

    def __str__(self) -> str:
        return f"place {self.place} in game {self.game_id}"

    @property
    def is_counted(self) -> bool:
        return not (self.excluded or self.is_void)

    @property
    def is_win(self) -> bool:
        """As WINS selects them."""
        return self.won and not self.cut_short and not self.is_void

    @property
    def is_walkover(self) -> bool:
        """Neither a win nor a loss, so no tally of games includes it. A rating still moves."""
        return self.won and self.cut_short

    @property
    def uncounted_key(self) -> str:
        """A key of WHY_UNCOUNTED, or empty."""
        return VOID if self.is_void else str(self.excluded)

    @property
    def why_uncounted(self) -> str:
        """Why the public boards leave out the whole game. Empty if they do not."""
        return str(WHY_UNCOUNTED.get(self.uncounted_key, ""))

    @property
    def remark(self) -> str:
        """What the place alone does not tell."""
        if self.is_void or self.is_win or self.place > 1:
            return self.why_uncounted
        if self.cut_short:
            return str(_("Given up at the start: no win"))
        return str(_("Had left the game: no win"))


# Running totals of the ledger, indexed so that a leaderboard never reads a result.


BOTH_EDITIONS = ""
FIRST_RATING = 1000.0
PROVISIONAL_GAMES = 10


def _board_index(name: str, *fields: str) -> models.Index:
    return models.Index(
        fields=["opponents", "edition", *fields, "user"],
        condition=Q(is_listed=True),
        name=f"board_{name}",
    )


class Standing(models.Model):
    """One person's totals against one kind of opponent, in one edition or in both."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="standings", db_index=False
    )
    opponents = models.CharField(max_length=8, choices=Opponents)
    edition = models.CharField(max_length=8, choices=Edition, blank=True)
    is_listed = models.BooleanField(default=False)  # see may_be_listed

    games = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    chance_wins = models.FloatField(default=0)  # what luck alone would give
    streak = models.PositiveIntegerField(default=0)
    best_streak = models.PositiveIntegerField(default=0)
    longest_chain = models.PositiveSmallIntegerField(default=0)

    # The first days of the latest week and month with a win.
    week = models.DateField(null=True, blank=True)
    week_wins = models.PositiveIntegerField(default=0)
    month = models.DateField(null=True, blank=True)
    month_wins = models.PositiveIntegerField(default=0)

    rating = models.FloatField(default=FIRST_RATING)
    shown_rating = models.IntegerField(default=0)  # rounded, so that ties show; 0 until rated
    rated_games = models.PositiveIntegerField(default=0)
    rated_wins = models.PositiveIntegerField(default=0)
    rated_chance_wins = models.FloatField(default=0)

    class Meta:
        indexes = [
            _board_index("wins", "-wins"),
            _board_index("week", "week", "-week_wins"),
            _board_index("month", "month", "-month_wins"),
            _board_index("rating", "-shown_rating"),
            _board_index("streak", "-best_streak"),
            _board_index("chain", "-longest_chain"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["user", "opponents", "edition"], name="one_standing_a_scope"
            )
        ]

    def __str__(self) -> str:
        return f"user {self.user_id} against {self.opponents}"

    @property
    def is_provisional(self) -> bool:
        return self.rated_games < PROVISIONAL_GAMES


class StarTotal(models.Model):
    """One person's stars on the board of a feature, which counts them: see `results.stars`."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="star_totals", db_index=False
    )
    board = models.CharField(max_length=8)
    is_listed = models.BooleanField(default=False)
    stars = models.PositiveIntegerField()

    class Meta:
        indexes = [
            models.Index(
                fields=["board", "-stars", "user"], condition=Q(is_listed=True), name="board_stars"
            )
        ]
        constraints = [models.UniqueConstraint(fields=["user", "board"], name="one_total_a_board")]

    def __str__(self) -> str:
        return f"user {self.user_id} on the board of {self.board}"


def may_be_listed(user: User) -> bool:
    return user.is_active and not user.is_guest


@receiver(post_save, sender=User)
def _copy_listing(
    instance: User, created: bool, raw: bool, update_fields: frozenset[str] | None, **_: Any
) -> None:
    """Boards cannot afford a join to users, so `is_listed` follows a sign-up or a ban this way."""
    if created or raw or (update_fields and not update_fields & {"is_active", "is_guest"}):
        return
    listed = may_be_listed(instance)
    for rows in (instance.standings, instance.star_totals):
        rows.exclude(is_listed=listed).update(is_listed=listed)
