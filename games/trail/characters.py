"""What the bots say on the trail. No line claims any skill, since that goes by the level."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from games.words import Text


class Lines(NamedTuple):
    has_won: Text
    has_lost: Text


LINES = {
    "rusty": Lines(
        _("Clank! I won? Let’s go again!"),
        _("Well played! You made my lid rattle."),
    ),
    "pixel": Lines(
        _("Beep! Lucky cards for me. Another go?"),
        _("You did it! My whole screen is smiling."),
    ),
    "widget": Lines(
        _("Oh, did I win? Let’s play one more."),
        _("What a lovely game! Now for my nap."),
    ),
    "gizmo": Lines(
        _("I didn’t see that coming! Again?"),
        _("I can hardly believe my eye. Bravo!"),
    ),
    "sprocket": Lines(
        _("My gears got lucky. One more spin?"),
        _("Wow! You set my gears spinning."),
    ),
    "bolt": Lines(
        _("Zap! That one was mine. Try me again!"),
        _("Zap! You were quicker than lightning."),
    ),
}
