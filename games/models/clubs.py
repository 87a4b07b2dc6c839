"""Private groups, such as a family or a class."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.accounts.models import CARD_SET_LENGTH, PlayStyle
from games.tools.codes import INVITATION_LENGTH, new_code


class Colour(models.TextChoices):
    """Each has a shape of its own. With 12 avatars, there are enough pairs for a full club."""

    RED = "red", _("Red heart")
    BLUE = "blue", _("Blue square")
    YELLOW = "yellow", _("Yellow star")
    GREEN = "green", _("Green triangle")
    PURPLE = "purple", _("Purple diamond")
    ORANGE = "orange", _("Orange circle")
    PINK = "pink", _("Pink flower")
    BROWN = "brown", _("Brown house")
    GREY = "grey", _("Grey shield")


MAX_CLUB_NAME_LENGTH = 40


def new_invitation() -> str:
    return new_code(INVITATION_LENGTH)


class Club(models.Model):
    """Who owns it is worked out from its memberships: see queries.clubs.owner."""

    name = models.CharField(max_length=MAX_CLUB_NAME_LENGTH)
    invitation = models.CharField(
        max_length=INVITATION_LENGTH, unique=True, default=new_invitation, editable=False
    )
    created_at = models.DateTimeField(default=timezone.now)
    visited_at = models.DateTimeField(default=timezone.now)  # by any member, to within a day
    options = models.TextField(blank=True, editable=False)  # JSON: the set-up of its rounds
    is_class = models.BooleanField(default=False, editable=False)  # it has had pupils, or is to
    children_move_up = models.BooleanField(default=False)  # its pupils: by themselves, when ready
    door_code = models.CharField(max_length=32, blank=True, editable=False, db_index=True)
    door_closes_at = models.DateTimeField(null=True, blank=True)
    # Someone who was removed knows the link, and could come back by it as a new guest.
    is_link_exposed = models.BooleanField(default=False, editable=False)
    # A family is the nameless club of this guardian's household. No club's page opens it.
    household = models.OneToOneField(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        null=True,
        blank=True,
        editable=False,
        related_name="+",
    )

    def __str__(self) -> str:
        return self.name or f"family of user {self.household_id}"

    def get_absolute_url(self) -> str:
        if self.is_family:
            return reverse("household", query={"family": self.pk})
        return reverse("club", args=[self.pk])

    @property
    def own_page(self) -> str:
        """With its members and its link. A class's leaders are led to its board first."""
        return reverse("club-about", args=[self.pk]) if self.is_class else self.get_absolute_url()

    @property
    def is_family(self) -> bool:
        return self.household_id is not None

    @property
    def is_door_open(self) -> bool:
        return self.door_closes_at is not None and self.door_closes_at > timezone.now()


class Membership(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    joined_at = models.DateTimeField(default=timezone.now)
    owner_since = models.DateTimeField(null=True, blank=True)  # or since they last ran the club
    lost_at = models.DateTimeField(null=True, blank=True)  # when a guest's only session ended
    is_helper = models.BooleanField(default=False)
    # Or else a leader has no seat. On a leader's child: they play at the leader's screen.
    leader_plays = models.BooleanField(default=False)
    here_until = models.DateTimeField(null=True, blank=True)  # a lease, as a Presence is
    colour = models.CharField(max_length=8, choices=Colour, blank=True)  # of a pupil's badge
    is_in = models.BooleanField(default=False)  # by the door, so a leader can undo it
    cards_renewed = models.PositiveIntegerField(default=0, editable=False)
    # A family's grown-up. It made them, or they have agreed, so it may give them a login card.
    allows_card = models.BooleanField(default=False, editable=False)
    card_issued_at = models.DateTimeField(null=True, blank=True, editable=False)  # until withdrawn
    card_asked_at = models.DateTimeField(null=True, blank=True, editable=False)  # by "That's me"

    # In this club's rounds. Where they are blank, the person's own hold.
    style = models.CharField(max_length=8, choices=PlayStyle, blank=True)
    card_set = models.CharField(max_length=CARD_SET_LENGTH, blank=True)
    head_start = models.PositiveSmallIntegerField(null=True, blank=True)

    level_since = models.DateTimeField(null=True, blank=True, editable=False)
    # When a station last called or seated them. Whoever has waited longest is called next.
    called_at = models.DateTimeField(null=True, blank=True, editable=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "user"], name="one_membership"),
            models.UniqueConstraint(
                fields=["club"], condition=models.Q(owner_since__isnull=False), name="one_owner"
            ),
        ]

    def __str__(self) -> str:
        return f"user {self.user_id} in club {self.club_id}"

    @property
    def is_lost(self) -> bool:
        """Nobody can be this guest again. One who has sat down since has shown otherwise."""
        user = self.user
        return user.is_guest and self.lost_at is not None and user.last_seated_at <= self.lost_at


class JoinRequest(models.Model):
    """Someone who has asked to join. It gives no right at all: only a Membership does."""

    class State(models.TextChoices):
        WAITING = "waiting"
        ANSWERED = "answered"  # yes if they are a member. It is kept until they have seen it
        LOST = "lost"  # a guest's only session has ended, and only Keep revives it

    club = models.ForeignKey(Club, models.CASCADE, related_name="join_requests", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="join_requests")
    asked_at = models.DateTimeField(default=timezone.now)
    state = models.CharField(max_length=8, choices=State, default=State.WAITING)
    # Of a family. A member too may ask to be a parent.
    allows_card = models.BooleanField(default=False)
    as_parent = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="one_join_request")]

    def __str__(self) -> str:
        return f"user {self.user_id} asking to join club {self.club_id}"

    @property
    def is_waiting(self) -> bool:
        return self.state == self.State.WAITING


class FormerMember(models.Model):
    """Keeps the others' games against someone who has gone. It holds a number, and no person."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="former_members", db_index=False)
    player = models.BigIntegerField(db_index=True)  # as on a Result
    left_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="one_departure")]

    def __str__(self) -> str:
        return f"player {self.player}, once in club {self.club_id}"
