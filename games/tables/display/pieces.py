"""The small parts of a dealt table that moves change, each one element with an id.

They are cached by what they show and in which language, so a move renders next to nothing.
Those that differ at every move are f-strings, as templates would make a move a fifth dearer.
The language that a function is given is only its cache's key: it must be the active one.
"""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils.html import conditional_escape, format_html
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.card_sets.catalogue import CardSet
from games.card_sets.faces import Face
from games.models import OPEN, Status, turn_log
from games.models.counting import TRASH
from games.rules import Card, PublicView, Reason, legal_moves
from games.rules.cards import NUMBERS
from games.rules.moves import DISCARD, DRAW, TAKE, unusable_because
from games.rules.options import MAX_SPOTS
from games.rules.state import Layout
from games.tables.queries.table import Player, Setup, Table

from . import cards, describe, narration, prompts
from .viewer import Perspective, Words

Pieces = dict[str, str]
NO_HAND_END = '<div id="hand-end" hidden></div>'
_BREAK_BY_A_TAG = re.compile(r"(?<=>)\s*\n\s*|\s*\n\s*(?=[<>])")


def pieces_of(table: Table, me: Perspective) -> Pieces:
    view = table.view
    assert view is not None
    moves = legal_moves(view) if me.acting else ()
    is_playing = table.setup.status == Status.PLAYING
    tappable = bool(me.mine) and is_playing
    wilds, words, language = view.options.wild_cards, me.words, me.words.language
    is_counting = bool(me.level)
    top = view.discard[-1] if view.discard else None
    pile_move = TAKE if TAKE in moves else DISCARD if DISCARD in moves else ""
    prompt = prompts.prompt(table, me, moves)
    pieces = {
        "version": f'<input id="version" type="hidden" name="version" value="{table.version}">',
        "stock": _stock(view.stock, DRAW in moves, tappable, language),
        "held": _held(words.face(view.held) or view.held, view.held in wilds, view.chain, language),
        "discard": _discard(
            words.face(top) or top, top in wilds, pile_move, tappable, is_counting, language
        ),
        "prompt": prompt_line(prompt.text, is_mine=me.acting is not None),
        "nudge": f'<p id="nudge" hidden>{prompt.nudge}</p>',
        "why": _why_not(unusable_because(view, top) if top and DRAW in moves else None, words),
        "clock": _clock(table.deadline),
        "recap": _recap(table, view, me, moves),
        "news": _news(table, me),
        "hand_end": _hand_end(table, view, me),
        **_presence(table, me),
    }
    if view.options.length != "hand":
        pieces |= _scores(view.sizes, view.options.spots, language)
    if is_counting:
        pieces["help"] = prompts.help_piece(table, view, me)
    manner = _Manner(words.cards, is_counting, me.has_blank_backs, language)
    for seat, layout in enumerate(view.layouts):
        is_front = seat == me.front.seat
        verb = "place " if is_front else f"steal {seat} "
        plays = tuple([move for move in moves if move.startswith(verb)])
        has_turn = is_playing and seat == view.turn
        pieces |= _seat(seat, layout, wilds, plays, tappable and is_front, has_turn, manner)
    pieces["state"] = state(table, language, is_my_turn=me.acting is not None)
    return pieces


def state(table: Table, language: str, *, is_my_turn: bool = False) -> str:
    """#table-state, which programs read too."""
    setup, view = table.setup, table.view
    text = _heading(setup.kind, tuple(setup.options.items()), view.hand if view else 0, language)
    if setup.step:
        text = conditional_escape(describe.step_title(setup.step))
    return (
        f'<p id="table-state" data-status="{setup.status}" data-version="{table.version}" '
        f'data-revision="{table.revision}"{" data-my-turn" if is_my_turn else ""}>{text}</p>'
    )


def prompt_line(text: str, *, is_mine: bool) -> str:
    """`text` is HTML, as all that `prompts`, `narration` and `result` give is."""
    mine = ' class="mine"' if is_mine else ""
    return f'<p id="prompt"{mine}>{text}</p>'


def log_lines(log: str, me: Perspective) -> str:
    """The newest first."""
    lines, words = [], me.words
    for line in reversed(log.splitlines()):
        lines.append(log_line(line, words))
        words = words.as_of(line)
    return "".join(lines)


def log_line(line: str, words_after: Words) -> str:
    story = narration.say_turn(line, words_after.as_of(line))
    return f'<li id="turn-{line.partition("|")[0]}">{story}</li>'


def peeks(view: PublicView, revealed: Sequence[Sequence[Card]], language: str) -> Pieces:
    """The face-down spots, showing what lay there. For the replay of a finished game alone."""
    return {
        f"s{seat}-{spot}": _peek(seat, spot, card, card in view.options.wild_cards, language)
        for seat, layout in enumerate(revealed)
        for spot, card in enumerate(layout, 1)
        if view.layouts[seat][spot - 1] is None
    }


def still_layout(layout: Layout, wilds: frozenset[Card]) -> list[cards.Look]:
    return [
        cards.face(card, is_wild=card in wilds) if card else cards.back(spot)
        for spot, card in enumerate(layout, 1)
    ]


def still_card(look: cards.Look) -> str:
    return mark_safe(_render("still", look=look))


def one_line(html: str) -> str:
    """Without a template's indents and line breaks, which would be sent with every push."""
    return " ".join(filter(None, map(str.strip, html.splitlines())))


def _render(name: str, **context: Any) -> str:
    """A line break beside a tag leaves no space in a piece."""
    html = render_to_string(f"tables/pieces/_{name}.html", context)
    return one_line(_BREAK_BY_A_TAG.sub("", html))


class _Rules(NamedTuple):
    kind: str
    options: dict[str, Any]


@lru_cache(maxsize=512)
def _heading(kind: str, options: tuple[tuple[str, Any], ...], hand: int, language: str) -> str:
    rules = _Rules(kind, dict(options))
    if not hand or rules.options["length"] == "hand" or rules.options["edition"] != "classic":
        return conditional_escape(describe.title(rules))
    return format_html(
        "{} · {}", _("Hand %(number)s") % {"number": hand}, describe.wild_rule(rules)
    )


class _Manner(NamedTuple):
    """How one screen draws the spots."""

    card_set: CardSet
    is_counting: bool
    has_blank_backs: bool
    language: str


@lru_cache(maxsize=1024)
def _seat(
    seat: int,
    layout: Layout,
    wilds: frozenset[Card],
    plays: tuple[str, ...],
    tappable: bool,
    has_turn: bool,
    manner: _Manner,
) -> Pieces:
    move_at = {int(move.rpartition(" ")[2]): move for move in plays}
    spots = [
        _spot(
            seat, spot, _alike(card, manner), card in wilds, move_at.get(spot, ""), tappable, manner
        )
        for spot, card in enumerate(layout, 1)
    ]
    to_go = _to_go(seat, layout.count(None), has_turn, manner.language)
    return dict(zip(_keys_of(seat), [to_go, *spots], strict=False))


def _alike(card: Card | None, manner: _Manner) -> Card | None:
    """Where a suit does not show, one drawing serves all four."""
    return str(NUMBERS[card]) if card in NUMBERS and not manner.card_set.counts_to_ten else card


@cache
def _keys_of(seat: int) -> list[str]:
    return [f"to_go{seat}", *(f"s{seat}-{spot}" for spot in range(1, MAX_SPOTS + 1))]


@lru_cache(maxsize=32768)
def _spot(
    seat: int,
    spot: int,
    card: Card | None,
    is_wild: bool,
    move: str,
    tappable: bool,
    manner: _Manner,
) -> str:
    if card:
        look = cards.placed(card, manner.card_set, is_wild=is_wild)
    else:
        look = cards.back(spot, manner.card_set, is_blank=manner.has_blank_backs)
    if move.startswith("steal"):
        # Translators: a button that steals the card in another player's spot.
        label = _("Steal spot %(number)s: %(card)s")
    else:
        label = _("Spot %(number)s: %(card)s")
    label %= {"number": manner.card_set.labels[spot - 1], "card": look.name}
    return _render(
        "card",
        id=f"s{seat}-{spot}",
        look=look,
        label=label,
        move=move,
        tap=tappable,
        spot=str(spot) if manner.is_counting else "",
    )


@cache
def _peek(seat: int, spot: int, card: Card, is_wild: bool, language: str) -> str:
    look = cards.face(card, is_wild=is_wild)
    label = _("Spot %(number)s: face down, hiding %(card)s") % {"number": spot, "card": look.name}
    look = look._replace(classes=f"{look.classes} peek")
    return _render("card", id=f"s{seat}-{spot}", look=look, label=label)


@cache
def _stock(count: int, can_draw: bool, tappable: bool, language: str) -> str:
    if can_draw:
        label = ngettext(
            "Draw from the deck: %(count)s left", "Draw from the deck: %(count)s left", count
        )
    else:
        label = ngettext("Deck: %(count)s left", "Deck: %(count)s left", count)
    return _render(
        "card",
        id="stock",
        look=cards.Look("back deck", "", ""),
        label=label % {"count": count},
        # Translators: under the deck, with how many cards it has. Keep it short.
        caption=_("Deck · %(count)s") % {"count": count},
        move=DRAW if can_draw else "",
        tap=tappable,
    )


def _in_play(card: Card | Face, is_wild: bool) -> cards.Look:
    """A card that has yet to find its spot."""
    return cards.in_set(card) if isinstance(card, Face) else cards.face(card, is_wild=is_wild)


@lru_cache(maxsize=4096)
def _held(card: Card | Face | None, is_wild: bool, chain: int, language: str) -> str:
    return _render("held", look=card and _in_play(card, is_wild), chain=chain)


@lru_cache(maxsize=4096)
def _discard(
    card: Card | Face | None,
    is_wild: bool,
    move: str,
    tappable: bool,
    is_counting: bool,
    language: str,
) -> str:
    # Translators: the trash has no card, as in "Trash: empty".
    empty = cards.Look("none", "", pgettext("pile", "empty"))
    look = _in_play(card, is_wild) if card else empty
    if move == TAKE:
        label = _("Take from the trash: %(card)s")
    elif move:
        # Translators: the card is the one that lies on the trash now.
        label = _("Throw your card on the trash: %(card)s")
    else:
        label = pgettext("pile", "Trash: %(card)s")
    return _render(
        "card",
        id="discard",
        look=look,
        label=label % {"card": look.name},
        caption=pgettext("pile", "Trash"),
        move=move,
        tap=tappable,
        spot=str(TRASH) if is_counting else "",
    )


def _why_not(reason: Reason | None, words: Words) -> str:
    """For a tap on the trash when its card cannot be taken."""
    return f'<p id="why-not" hidden>{words.reason(reason)}</p>'


@cache
def _to_go(seat: int, face_down: int, has_turn: bool, language: str) -> str:
    return _render("to_go", seat=seat, face_down=face_down, has_turn=has_turn)


@lru_cache(maxsize=1024)
def _scores(sizes: tuple[int, ...], goals: tuple[int, ...], language: str) -> Pieces:
    """Of a match. They count up, as a child expects, while the layouts shrink."""
    return {
        f"score{seat}": _score(seat, goal - size, goal, size == min(sizes) < max(sizes), language)
        for seat, (size, goal) in enumerate(zip(sizes, goals, strict=True))
    }


@cache
def _score(seat: int, filled: int, goal: int, leads: bool, language: str) -> str:
    return _render("score", seat=seat, filled=filled, goal=goal, leads=leads)


def _clock(deadline: float | None) -> str:
    running = f'data-deadline="{deadline:.1f}"' if deadline else "hidden"
    return f'<span id="clock" role="timer" {running}></span>'


def _recap(table: Table, view: PublicView, me: Perspective, moves: Sequence[str]) -> str:
    if table.setup.table_kind.is_coached:
        text = prompts.coach(view, me, moves)
    else:
        text = narration.recap(table.log, me.words, me.front.seat, view.turns)
    return f'<span id="recap">{text}</span>'


def _news(table: Table, me: Perspective) -> str:
    """The latest move: its events to animate, whom to cheer, and its words for a screen reader."""
    events = table.log.rpartition("|")[2]
    words = narration.say_move(turn_log.last_move(table.log), me.words.as_of(events))
    people = [p for p in me.mine or table.players if p.user_id and not p.has_left]
    cheers = "" if table.timed_out else " ".join([str(player.seat) for player in people])
    return f'<p id="news" hidden data-events="{events}" data-cheers="{cheers}">{words}</p>'


def _hand_end(table: Table, view: PublicView, me: Perspective) -> str:
    if view.hand_end is None or table.setup.status != Status.PLAYING:
        return NO_HAND_END
    (winner, layouts), wilds, language = view.hand_end, view.options.wild_cards, me.words.language
    also_full = [n for n, layout in enumerate(layouts) if n != winner and None not in layout]
    return _render(
        "hand_end",
        winner=table.players[winner].name,
        is_my_win=winner == me.words.you,
        also_full=_also_full(also_full, me.words) if also_full else "",
        hand=view.hand - 1,
        layout="".join([_still(c, c in wilds, me.words.cards, language) for c in layouts[winner]]),
        rows=[(p, me.words.name(p.seat), view.sizes[p.seat]) for p in table.players],
    )


@lru_cache(maxsize=2048)
def _still(card: Card, is_wild: bool, card_set: CardSet, language: str) -> str:
    return still_card(cards.placed(card, card_set, is_wild=is_wild))


def _also_full(seats: Sequence[int], words: Words) -> str:
    if list(seats) == [words.you]:
        return _("You filled up too, in the last turn.")
    if words.you in seats:
        # Translators: the reader is among them, as in "You and Ann".
        text = pgettext("you and others", "%(names)s filled up too, in the last turn.")
    else:
        text = ngettext(
            "%(names)s filled up too, in the last turn.",
            "%(names)s filled up too, in the last turn.",
            len(seats),
        )
    names = conditional_escape(narration.together(seats, words))
    return mark_safe(conditional_escape(text) % {"names": names})


# What a dealt table shows of who is there. People come and go often, so it is all in pieces.


def _presence(table: Table, me: Perspective) -> Pieces:
    is_playing, language = table.setup.status == Status.PLAYING, me.words.language
    moment = alerts_moment(table.setup, table.players, me.mine)
    found = {"moment": f'<span id="moment" hidden data-alerts-moment="{moment}"></span>'}
    for player in table.players:
        is_missed = player.is_away and is_playing and player not in me.mine
        badge = _badge(player.seat, player.resigned, player.has_left, is_missed, language)
        found[f"badge{player.seat}"] = badge
    return found


def alerts_moment(setup: Setup, players: Sequence[Player], mine: Sequence[Player]) -> str:
    """Gives "now" if the viewer is in for a wait, "later" if they could be, or else nothing."""
    if not mine or setup.clock or setup.status not in OPEN:
        return ""
    if not (others := [p for p in players if p.user_id and p not in mine and not p.resigned]):
        return ""
    if setup.status == Status.WAITING:
        return "now" if setup.starts_when_ready else "later"
    return "now" if any(player.is_away for player in others) else "later"


@lru_cache(maxsize=256)
def _badge(seat: int, resigned: bool, has_left: bool, is_missed: bool, language: str) -> str:
    """Beside a seat's name."""
    if resigned:
        words = pgettext("a player who resigned", "left")
    elif has_left:
        # Translators: a small badge on a seat that the computer is playing for someone.
        words = _("auto")
    elif is_missed:
        # Translators: a small badge on the seat of someone who is not at the table now.
        words = _("away")
    else:
        return f'<small id="badge{seat}" hidden></small>'
    return format_html('<small id="badge{}">{}</small>', seat, words)
