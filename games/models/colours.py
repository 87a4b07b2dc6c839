"""What tells two pupils with one animal apart."""

from django.db import models
from django.utils.translation import gettext_lazy as _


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
