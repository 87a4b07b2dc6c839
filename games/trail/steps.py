"""The trail's lands and steps. A step's number is stored, so none is ever put in or taken out.

After changing a game, run `scripts/trail_chances.py`.
"""

from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from games.bots import EASY, SHARP
from games.bots.opponent import Opponent
from games.puzzles.deals import Puzzle
from games.words import Text

STEPS_A_LAND = 10


class Land(NamedTuple):
    host: str  # a key of BOTS. The land's last step is against them, and is the ladder's rung
    name: Text

    @property
    def face(self) -> str:
        return f"bots/{self.host}"

    @property
    def picture(self) -> str:
        return f"games/art/lands/{self.host}.svg"


class Deal(NamedTuple):
    """The game of a step. The person has seat 0."""

    spots: int
    opponents: tuple[Opponent, ...]  # in the order of play
    edition: str = "classic"
    is_match: bool = False
    wild: str = "J"
    upcard: bool = False
    last_turn: bool = False
    head_start: int = 0  # the person's
    first: int = 0

    @property
    def options(self) -> dict[str, Any]:
        """As `Game` takes them."""
        same = {name: getattr(self, name) for name in ("edition", "wild", "upcard", "last_turn")}
        return same | {"length": "short" if self.is_match else "hand", "starting_size": self.spots}

    def spots_for(self, own_head_start: int) -> int:
        """The person's. A child keeps their own head start, where it is the greater help."""
        return min(spots for spots in (self.spots, self.head_start, own_head_start) if spots)


class Step(NamedTuple):
    number: int
    name: Text
    idea: Text  # the one thing that is new, to be read aloud
    play: Deal | Puzzle
    cards: tuple[str, ...]  # that show the idea

    @property
    def land(self) -> Land:
        return LANDS[(self.number - 1) // STEPS_A_LAND]

    @property
    def is_puzzle(self) -> bool:
        return isinstance(self.play, Puzzle)

    @property
    def rung(self) -> int:
        """From 1 to 6 for a land's last step, and 0 for any other."""
        return 0 if self.number % STEPS_A_LAND else self.number // STEPS_A_LAND


LANDS = (
    Land("rusty", _("Tin Can Meadow")),
    Land("pixel", _("Square Wave Beach")),
    Land("widget", _("Sleepy Forest")),
    Land("gizmo", _("Lookout Desert")),
    Land("sprocket", _("Clockwork Snows")),
    Land("bolt", _("Thunder Peak")),
)
STEPS: dict[int, Step] = {}


def step_of_rung(rung: int) -> Step:
    return STEPS[rung * STEPS_A_LAND]


def _add(name: Text, idea: Text, play: Deal | Puzzle, cards: str = "") -> None:
    number = len(STEPS) + 1
    STEPS[number] = Step(number, name, idea, play, tuple(cards.split()))


def _game(
    name: Text, idea: Text, spots: int, *bots: Opponent, cards: str = "", **rest: Any
) -> None:
    _add(name, idea, Deal(spots, bots, **rest), cards)


def _puzzle(idea: Text, layout: str) -> None:
    _add(_("A puzzle"), idea, Puzzle(tuple(layout.split())))


def _ahead(bot: Opponent, spots: int = 2) -> Opponent:
    # Fewer cards fit a small layout, so one of more than two spots is hardly an advantage.
    return bot._replace(head_start=spots)


RUSTY = Opponent(EASY, "rusty")
PIXEL, WIDGET, GIZMO, SPROCKET, BOLT = (Opponent(SHARP, land.host) for land in LANDS[1:])
BICYCLE: dict[str, Any] = {"edition": "bicycle"}
MATCH: dict[str, Any] = {"is_match": True}

# fmt: off
# The game itself.
_game(_("Three spots"), _("Draw a card, and put it on its spot."), 3, RUSTY, cards="AS 2H 3C")
_game(_("The wild jack"), _("A jack is wild. It fits any face-down spot."), 5, RUSTY, cards="JH")
_game(_("Look in the trash"), _("If you can use the card on the trash, take it!"),
      5, RUSTY, upcard=True)
_puzzle(_("You can see the hidden cards. Fill every spot in one turn."), "KS 3C 2C")
_game(_("Cards with no spot"), _("Queens, kings and big numbers go in the trash."),
      6, RUSTY, cards="QS KH 9D")
_game(_("After you"), _("Rusty goes first. Watch what lands in the trash."), 7, RUSTY, first=1)
_game(_("A head start"), _("You start with fewer spots than Rusty."), 8, RUSTY, head_start=2)
_puzzle(_("The grey card has no spot, so leave it for last."), "2S 4D 9C JD")
_game(_("Long chains"), _("With more spots, one card can lead to many more."),
      9, RUSTY, cards="4S 7H 9C")
_game(_("Rusty’s own game"), _("A whole game, just you and Rusty."), 10, RUSTY)

# Wilds.
_game(_("A sharp robot"), _("Pixel never misses a card on the trash. Will you?"), 6, PIXEL)
_game(_("Wild kings"), _("This time kings are wild, and jacks are trash."),
      7, PIXEL, wild="K", cards="KS")
_game(_("Wild queens too"), _("Jacks and queens are both wild."),
      8, PIXEL, wild="J Q", cards="JH QS")
_puzzle(_("The real number frees a wild, and you play the wild again."), "AC 3C 2D AD 5D")
_game(_("Jokers"), _("Two wild jokers join the deck."), 8, PIXEL, wild="J JOKER", cards="JH JOKER")
_game(_("No wilds"), _("Nothing is wild. Only the right number fits."),
      6, PIXEL, wild="", cards="JH QS KD")
_game(_("Rare jokers"), _("Only the two jokers are wild."), 8, PIXEL, wild="JOKER", cards="JOKER")
_puzzle(_("More jacks are hiding. Which one do you need first?"), "AS 4H 9C JD JH")
_game(_("Wild, wild, wild"), _("Every picture card is wild!"),
      10, PIXEL, wild="J Q K JOKER", cards="JH QS KD JOKER")
_game(_("Pixel’s own game"), _("A whole game, and Pixel misses nothing."), 10, PIXEL)

# The other edition.
_game(_("A new deck"), _("This is the Bicycle deck. Its Wild fits any face-down spot."),
      5, WIDGET._replace(level=EASY), cards="1 2 WILD", **BICYCLE)
_game(_("End Turn"), _("End Turn has no spot. It goes in the trash."),
      6, WIDGET._replace(level=EASY), cards="END", **BICYCLE)
_game(_("Steal!"), _("A Steal takes a face-up card that you can use."),
      8, WIDGET._replace(level=EASY), cards="STEAL", **BICYCLE)
_puzzle(_("A number that is too big must come last."), "AD 7S 4C 3D 5C 6S")
_game(_("Widget wakes up"), _("Widget plays sharply now. Steal a Wild if you can!"),
      10, WIDGET, cards="STEAL WILD", **BICYCLE)
_game(_("Widget goes first"), _("Going second gives you something to steal."),
      8, WIDGET, first=1, cards="STEAL", **BICYCLE)
_game(_("A small target"), _("With so few spots, you have little to lose to a Steal."),
      8, WIDGET, head_start=3, cards="STEAL", **BICYCLE)
_puzzle(_("Follow each chain in your head before you tap."), "3D 6S 5D 2C AS 10C")
_game(_("Catch Widget"), _("Widget has only two spots. Steal to catch up!"),
      8, _ahead(WIDGET), cards="STEAL", **BICYCLE)
_game(_("Widget’s own game"), _("The usual deck again, and Widget has a head start."),
      10, _ahead(WIDGET))

# More players.
_game(_("Three at the table"), _("Two robots play this time. The first to finish wins."),
      5, GIZMO, RUSTY)
_game(_("Two decks"), _("Three players use two decks, with twice as many jacks."),
      10, GIZMO, RUSTY, cards="JH JS")
_game(_("In the middle"), _("Gizmo starts, and you play before Pixel."), 7, PIXEL, GIZMO, first=2)
_puzzle(_("Two chains, and only one of them can come last."), "7D JD 4S QD 6H 5S 2C")
_game(_("Who to steal from?"), _("Now there are two robots to steal from."),
      8, GIZMO, WIDGET, cards="STEAL", **BICYCLE)
_game(_("Four at the table"), _("Three robots, in a quick hand."), 5, GIZMO, PIXEL, RUSTY)
_game(_("Last in line"), _("Everyone else has a turn before you."),
      7, GIZMO, PIXEL, RUSTY, first=1)
_puzzle(_("Of two cards with the same number, the second is trash."), "JD 4D AD 7S JH 3C 7C")
_game(_("Everybody steals"), _("Four players, and plenty of Steals."),
      7, GIZMO, WIDGET, RUSTY, cards="STEAL STEAL", **BICYCLE)
_game(_("Gizmo’s own game"), _("A whole game, with four players."), 10, GIZMO, PIXEL, RUSTY)

# Matches.
_game(_("A tiny match"), _("Fill up, and start again with one spot fewer. The last one wins."),
      2, SPROCKET, **MATCH)
_game(_("One last turn"), _("When someone fills up, the other gets one more go."),
      2, SPROCKET, last_turn=True, **MATCH)
_game(_("Three, two, one"), _("Each hand that you win takes a spot away."),
      3, SPROCKET, wild="J Q K", cards="JH QS KD", **MATCH)
_puzzle(_("Start where the longest chain begins."), "9C 5H JS 3C 4H 8C AH 7H")
_game(_("No waiting"), _("In a Bicycle match, you get new cards as soon as you fill up."),
      2, SPROCKET, cards="WILD STEAL", **BICYCLE, **MATCH)
_game(_("One hand ahead"), _("You need one hand, and Sprocket needs two."),
      2, SPROCKET, head_start=1, **MATCH)
_game(_("One hand behind"), _("Sprocket needs only one hand to win."),
      2, _ahead(SPROCKET, 1), **MATCH)
_puzzle(_("Find the card that must come last, and work backwards."), "JD 4C KS 3S 9H 5D AC 2D 6S")
_game(_("A match for three"), _("Two robots race you down to one spot."),
      2, SPROCKET, WIDGET, **MATCH)
_game(_("Sprocket’s own game"), _("Three players, and Sprocket has a head start."),
      10, _ahead(SPROCKET), WIDGET)

# All of it together.
_game(_("Lightning"), _("One spot each. Who finds an ace or a jack first?"), 1, BOLT, cards="AS JH")
_game(_("Five at the table"), _("Four robots, and one of you."), 6, BOLT, SPROCKET, GIZMO, RUSTY)
_game(_("A dry spell"), _("Three players, and nothing is wild."),
      8, BOLT, SPROCKET, wild="", cards="JH QS KD")
_puzzle(_("All ten spots, in one turn."), "5H 4C AH 3C JH 10S 7D 6S KS 9H")
_game(_("Everyone is here"), _("All the seats are taken, and every picture card is wild."),
      10, BOLT, SPROCKET, GIZMO, WIDGET, PIXEL, wild="J Q K", cards="JH QS KD")
_game(_("One card from winning"), _("Bolt has a single spot. Be quick!"),
      10, _ahead(BOLT, 1), wild="J Q", cards="JH QS")
_game(_("The great steal"), _("A whole game of Bicycle, against three sharp robots."),
      10, BOLT, SPROCKET, GIZMO, cards="WILD STEAL END", **BICYCLE)
_puzzle(_("The hardest puzzle on the trail. Take your time."), "8H AD QC 4D 7D JD 3C 10S JH 5H")
_game(_("Two ahead"), _("Both robots have a head start."), 10, _ahead(BOLT), _ahead(SPROCKET))
_game(_("Bolt’s own game"), _("Four players, and Bolt has a head start."),
      10, _ahead(BOLT), SPROCKET, GIZMO)
# fmt: on

FIRST_PUZZLE = next(step for step in STEPS.values() if step.is_puzzle)
