"""The one line that says what to do now, as HTML. What is possible comes from the rules alone."""

import json
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.accounts.models import PlayStyle
from games.card_sets.catalogue import CardSet
from games.card_sets.faces import Face
from games.rules import Card, PublicView
from games.rules.cards import NUMBERS, STEAL, WILD
from games.rules.moves import DISCARD, TAKE, unusable_because
from games.tables.queries.table import Table
from games.words.sentences import fill, joined

from .result import BANNED, headline
from .viewer import Perspective, Words


class Prompt(NamedTuple):
    text: str
    nudge: str = ""  # for a tap on the wrong card


def prompt(table: Table, me: Perspective, moves: Sequence[str]) -> Prompt:
    _ = me.words.gettext
    view = table.view
    assert view is not None
    if table.setup.status != "playing":
        return Prompt(headline(table, me.words))
    if table.setup.is_paused:
        return Prompt(fill(_("This game is paused.")))
    if me.acting is None:
        return Prompt(_while_waiting(table, view, me))
    if table.timed_out:
        return Prompt(fill(_("Time ran out, so the computer is finishing your turn.")))
    counting = bool(me.level)
    if view.held is None:
        return _at_start(view, me.words, moves, counting)
    if counting and view.held in NUMBERS:
        return _counting(me.words, view.held)
    return _holding(view, me.words, view.held, moves, me.acting.style == PlayStyle.QUICK)


def coach(view: PublicView, me: Perspective, moves: Sequence[str]) -> str:
    """The lesson's reason for what the prompt asks."""
    _ = me.words.gettext
    if me.acting is None:
        return _("Now the computer has a go. It is racing you to turn all its cards face up.")
    if view.held is None:
        if TAKE in moves:
            return _("Always check the trash first. If its top card fits, you may take it.")
        if view.turns == 0:
            return _("Turn all your cards face up, in order, to win. A turn starts with a draw.")
        return _("The top of the trash is no use to you, so draw a new card.")
    if moves == (DISCARD,):
        return _("A card with nowhere to go is trash. Throwing it away ends your turn.")
    if view.held in view.options.wild_cards:
        return _("Jacks are wild! A wild can stand in for any number, so you choose its spot.")
    if view.layouts[view.turn][NUMBERS[view.held] - 1] is not None:
        return _("A wild is minding that spot. Swap the real card in, and play the wild again!")
    if view.layouts[view.turn].count(None) == 1:
        return _("Just one spot left. Fill it, and you win!")
    if view.chain:
        return _("The card from underneath fits too, so you keep going. That is a chain!")
    if me.words.ace_as_one:
        return _("Each number has its own spot. You get the card hiding there.")
    return _("Each number has its own spot, and an ace is 1. You get the card hiding there.")


def _while_waiting(table: Table, view: PublicView, me: Perspective) -> SafeString:
    _ = me.words.gettext
    player = table.players[view.turn]
    if any(mine.is_banned for mine in me.mine):
        message = str(BANNED)
    elif player.seat == me.words.you:
        message = _("The computer is playing for you")
    elif player.has_left:
        message = _("The computer is playing for %(name)s")
    elif player.is_away and me.mine and not table.setup.options["turn_seconds"]:
        message = _("%(name)s is away. Wait, or see the menu.")
    else:
        message = _("%(name)s’s turn") if view.finisher is None else _("%(name)s’s last turn")
    return fill(message, name=me.words.name(view.turn))


def _at_start(view: PublicView, words: Words, moves: Sequence[str], counting: bool) -> Prompt:
    _ = words.gettext
    is_last = view.finisher is not None
    if view.turn == words.you:
        call = _("Your last turn!") if is_last else _("Your turn!")
    else:
        named = _("%(name)s, your last turn!") if is_last else _("%(name)s, your turn!")
        call = fill(named, name=words.name(view.turn))
    if counting and view.discard:
        advice = _("Can you use the trash? If not, draw.")
    elif TAKE in moves:
        advice = fill(_("Take %(the_card)s, or draw."), **words.card(view.discard[-1]))
    else:
        advice = _("Tap the deck.")
    return Prompt(
        joined([call, advice]), _("First get a card: tap the deck with the raccoon on it.")
    )


def _counting(words: Words, card: Card) -> Prompt:
    _ = words.gettext
    if (face := words.face(card)) and not face.is_said:
        return Prompt(_asking(face, words.language))
    return Prompt(fill(_("You have %(a_card)s. Where does it go?"), **words.card(card)))


@lru_cache(maxsize=1024)
def _asking(face: Face, language: str) -> str:
    return joined([face.instruction, _("Where does it go?")])


def _holding(
    view: PublicView, words: Words, card: Card, moves: Sequence[str], is_quick_play: bool
) -> Prompt:
    _ = words.gettext
    if moves == (DISCARD,):
        reason = words.reason(unusable_because(view, card))
        return Prompt(joined([reason, "" if is_quick_play else _("Tap the trash.")]))
    may_trash = DISCARD in moves
    if card == STEAL:
        nudge = _("You can only steal a face-up card that fits one of your spots.")
        message = (
            _("A Steal! Pick a card to take, or trash it.")
            if may_trash
            else _("A Steal! Pick a card to take.")
        )
    elif card not in NUMBERS:
        nudge = _("A wild card needs a face-down spot.")
        message = (
            _("A Wild! Pick any face-down spot.")
            if card == WILD
            else _("A wild %(card)s! Pick any face-down spot.")
        )
    else:
        nudge = _("%(the_card)s goes in spot %(spot)s.")
        if may_trash:
            message = _("%(a_card)s! Tap spot %(spot)s, or trash it.")
        elif is_quick_play:
            message = _("%(a_card)s! It goes in spot %(spot)s.")
        else:
            message = _("%(a_card)s! Tap spot %(spot)s.")
    holes = {"spot": words.spot(NUMBERS.get(card)), **words.card(card)}
    return Prompt(fill(message, **holes), fill(nudge, **holes))


# The help that follows a wrong tap at a counting level.


def help_piece(table: Table, view: PublicView, me: Perspective) -> str:
    """Where the help's words go. It tells the script what to count, and which card is right."""
    if me.acting is None or table.timed_out or view.held not in NUMBERS:
        return '<p id="help" hidden></p>'
    number, words = NUMBERS[view.held], me.words
    right = "discard" if unusable_because(view, view.held) else f"s{view.turn}-{number}"
    plan = _plan(words.cards, number, _face_in_hand(view.held, words), words.language)
    return (
        f'<p id="help" hidden data-number="{number}" data-right="{right}" data-plan="{plan}"></p>'
    )


@lru_cache(maxsize=2048)
def _plan(cards: CardSet, number: int, face: Face, language: str) -> str:
    counts = [count._asdict() for count in face.help(cards.labels[:number])]
    plan = {"counts": counts, "labels": cards.labels}
    return escape(json.dumps(plan, ensure_ascii=False, separators=(",", ":")))


def _face_in_hand(card: Card, words: Words) -> Face:
    return words.face(card) or words.cards.face(NUMBERS[card], 0)


def help_in_words(view: PublicView, words: Words, wrong_taps: int) -> SafeString:
    """For a page without scripts. The card in hand is a number."""
    assert view.held is not None
    number = NUMBERS[view.held]
    if reason := unusable_because(view, view.held):
        return joined([_("Good try!"), words.reason(reason), _("Tap the trash.")])
    if wrong_taps > 1:
        return fill(_("It goes in spot %(number)s."), number=words.spot(number))
    count = _face_in_hand(view.held, words).help(words.cards.labels[:number])[0]
    return joined(
        [_("Good try!"), escape(count.words), " · ".join(said for _n, said in count.steps)]
    )
