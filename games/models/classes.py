"""What only a class has: its pupils' logins, its stations, and a hand-over to another class."""

from datetime import timedelta

from django.db import models
from django.utils import timezone

from .clubs import Club, Membership
from .tables import Game

SCHOOL_DAY = timedelta(hours=10)


class PupilLogin(models.Model):
    """A pupil's time in one browser, which began at the door or with their card."""

    membership = models.ForeignKey(Membership, models.CASCADE, related_name="logins")
    tablet = models.CharField(max_length=32, db_index=True)  # from the browser's cookie
    door_code = models.CharField(max_length=32, blank=True)  # of its opening. Blank for a card
    session_key = models.CharField(max_length=40, blank=True)
    began_at = models.DateTimeField(default=timezone.now)
    has_left = models.BooleanField(default=False)  # and may come back, during the lesson
    may_be_at_home = models.BooleanField(default=False)  # by card, until a leader brings them in

    def __str__(self) -> str:
        return f"a login of membership {self.membership_id}"


class Station(models.Model):
    """A tablet that is the class's own. It is waiting for one until its code has been used."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="stations")
    number = models.PositiveSmallIntegerField()  # in its class
    hands = models.PositiveSmallIntegerField()  # in a turn
    code = models.CharField(max_length=32, blank=True, db_index=True)
    tablet = models.CharField(max_length=32, blank=True, db_index=True)  # from its cookie
    created_at = models.DateTimeField(default=timezone.now)
    ends_at = models.DateTimeField()

    # The latest turn.
    session_key = models.CharField(max_length=40, blank=True)  # of its first pupil
    game = models.ForeignKey(Game, models.SET_NULL, null=True, blank=True, related_name="+")
    hands_left = models.PositiveSmallIntegerField(default=0)  # after that game
    called = models.TextField(blank=True)  # the user ids of who is next, with spaces between

    def __str__(self) -> str:
        return f"station {self.number} of club {self.club_id}"


class Handover(models.Model):
    """Pupils who go to the class of whoever opens its link."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="handovers")
    code = models.CharField(max_length=32, unique=True)
    pupils = models.ManyToManyField(Membership, related_name="+")
    ends_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"a hand-over from club {self.club_id}"
