"""The one line that says what to do now. What is possible comes from the rules alone."""

from collections.abc import Sequence
from typing import NamedTuple

from games.accounts.models import PlayStyle
from games.queries.tables.table import Table
from games.rules import PublicView
from games.rules.cards import NUMBERS, STEAL, WILD
from games.rules.moves import DISCARD, TAKE, unusable_because
from games.words.reasons import say_reason

from .ending import BANNED, headline
from .viewer import Perspective
from .words import Words


class Prompt(NamedTuple):
    text: str
    nudge: str = ""  # for a tap on the wrong card


def prompt(table: Table, me: Perspective, moves: Sequence[str]) -> Prompt:
    view = table.view
    assert view is not None
    if table.setup.status != "playing":
        return Prompt(headline(table, me.words))
    if me.acting is None:
        return Prompt(_while_waiting(table, view, me))
    if table.timed_out:
        return Prompt("Time ran out, so the computer is finishing your turn.")
    counting = me.acting.style == PlayStyle.COUNTING
    if view.held is None:
        return _at_start(view, me.words, moves, counting)
    if counting and view.held in NUMBERS:
        return _counting(view, me.words, view.held, moves)
    return _holding(view, me.words, view.held, moves, quick=me.acting.style == PlayStyle.QUICK)


def coach(view: PublicView, me: Perspective, moves: Sequence[str]) -> str:
    """The lesson's reason for what the prompt asks."""
    if me.acting is None:
        return "Now the computer has a go. It is racing you to turn all its cards face up."
    if view.held is None:
        if TAKE in moves:
            return "Always check the trash first. If its top card fits, you may take it."
        if view.turns == 0:
            return "Turn all your cards face up, in order, to win. A turn starts with a draw."
        return "The top of the trash is no use to you, so draw a new card."
    if moves == (DISCARD,):
        return "A card with nowhere to go is trash. Throwing it away ends your turn."
    if view.held in view.options.wild_cards:
        return "Jacks are wild! A wild can stand in for any number, so you choose its spot."
    if view.layouts[view.turn][NUMBERS[view.held] - 1] is not None:
        return "A wild is minding that spot. Swap the real card in, and play the wild again!"
    if view.layouts[view.turn].count(None) == 1:
        return "Just one spot left. Fill it, and you win!"
    if view.chain:
        return "The card from underneath fits too, so you keep going. That is a chain!"
    aces = "" if me.words.ace_as_one else ", and an ace is 1"
    return f"Each number has its own spot{aces}. You get the card hiding there."


def _while_waiting(table: Table, view: PublicView, me: Perspective) -> str:
    player = table.players[view.turn]
    if any(mine.is_banned for mine in me.mine):
        return BANNED
    if player.has_left:
        return f"The computer is playing for {me.words.whom(view.turn)}"
    if player.is_away and me.mine and not table.setup.options["turn_seconds"]:
        return f"{player.name} is away. Wait, or see the menu."
    return f"{me.words.whose(view.turn)} {'turn' if view.finisher is None else 'last turn'}"


def _at_start(view: PublicView, words: Words, moves: Sequence[str], counting: bool) -> Prompt:
    turn = "turn" if view.finisher is None else "last turn"
    call = f"Your {turn}!" if view.turn == words.you else f"{words.name(view.turn)}, your {turn}!"
    nudge = "First get a card: tap the deck with the raccoon on it."
    if counting and view.discard:
        return Prompt(f"{call} Can you use the trash? If not, draw.", nudge)
    if TAKE in moves:
        return Prompt(f"{call} Take the {words.card(view.discard[-1])}, or draw.", nudge)
    return Prompt(f"{call} Tap the deck.", nudge)


def _counting(view: PublicView, words: Words, card: str, moves: Sequence[str]) -> Prompt:
    text = f"You have {words.a_card(card)}. Where does it go?"
    if moves == (DISCARD,):
        return Prompt(text, f"Good try! {say_reason(unusable_because(view, card))} Tap the trash.")
    count = ", ".join(str(number) for number in range(1, NUMBERS[card] + 1))
    return Prompt(text, f"Good try! Count your spots from the start: {count}.")


def _holding(
    view: PublicView, words: Words, card: str, moves: Sequence[str], *, quick: bool
) -> Prompt:
    found = words.a_card(card)
    found = found[0].upper() + found[1:]
    if moves == (DISCARD,):
        reason = say_reason(unusable_because(view, card))
        return Prompt(f"{reason}" if quick else f"{reason} Tap the trash.")
    or_trash = ", or trash it" if DISCARD in moves else ""
    if card == STEAL:
        nudge = "You can only steal a face-up card that fits one of your spots."
        return Prompt(f"A Steal! Pick a card to take{or_trash}.", nudge)
    if card not in NUMBERS:
        found = "A Wild" if card == WILD else f"A wild {words.card(card)}"
        return Prompt(f"{found}! Pick any face-down spot.", "A wild card needs a face-down spot.")
    spot = NUMBERS[card]
    nudge = f"The {words.card(card)} goes in spot {spot}."
    if quick and not or_trash:
        return Prompt(f"{found}! It goes in spot {spot}.", nudge)
    return Prompt(f"{found}! Tap spot {spot}{or_trash}.", nudge)
