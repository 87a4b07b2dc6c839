"""The moves of a game, which with its options and seed are its record."""

from django.db import models

from .game import Game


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
