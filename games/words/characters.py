"""What the bots say on the ladder. No line claims any skill, since that goes by the level."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from . import Text


class Lines(NamedTuple):
    hello: Text
    has_won: Text
    has_lost: Text


LINES = {
    "rusty": Lines(
        _("I used to be a tin can. Look at me now!"),
        _("Clank! I won? Let’s go again!"),
        _("Well played! You made my lid rattle."),
    ),
    "pixel": Lines(
        _("I dream in little squares."),
        _("Beep! Lucky cards for me. Another go?"),
        _("You did it! My whole screen is smiling."),
    ),
    "widget": Lines(
        _("I love naps and warm batteries."),
        _("Oh, did I win? Let’s play one more."),
        _("What a lovely game! Now for my nap."),
    ),
    "gizmo": Lines(
        _("One big eye, and I never peek."),
        _("I didn’t see that coming! Again?"),
        _("I can hardly believe my eye. Bravo!"),
    ),
    "sprocket": Lines(
        _("I fix things, even things that work."),
        _("My gears got lucky. One more spin?"),
        _("Wow! You set my gears spinning."),
    ),
    "bolt": Lines(
        _("I live at the top, with the lightning."),
        _("Zap! That one was mine. Try me again!"),
        _("Zap! You reached the top. Hooray!"),
    ),
}
