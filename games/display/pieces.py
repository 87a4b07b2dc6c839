"""The small parts of a dealt table that moves change, each one element with an id.

They are cached by what they show, so a move renders next to nothing.
"""

import sys
from collections.abc import Sequence
from functools import cache, lru_cache
from html import escape
from typing import Any

from django.template.loader import render_to_string

from games.models import turn_log
from games.queries.tables.table import Table
from games.rules import Card, PublicView, legal_moves
from games.rules.moves import DISCARD, DRAW, TAKE, unusable_because
from games.rules.state import Layout
from games.words.reasons import say_reason

from . import cards, describe, narration, prompts
from .viewer import Perspective

Pieces = dict[str, str]
NO_HAND_END = '<div id="hand-end" hidden></div>'


def pieces_of(table: Table, me: Perspective) -> Pieces:
    view = table.view
    assert view is not None
    moves = legal_moves(view) if me.acting else ()
    is_playing = table.setup.status == "playing"
    tappable = bool(me.mine) and is_playing
    wilds = view.options.wild_cards
    pieces = {
        "version": f'<input id="version" type="hidden" name="version" value="{table.version}">',
        "stock": _stock(view.stock, DRAW in moves, tappable),
        "held": _held(view.held, view.held in wilds, view.chain),
        "discard": _discard_of(view, moves, tappable),
        "prompt": prompt_line(prompts.prompt(table, me, moves), is_mine=me.acting is not None),
        "clock": _clock(table.deadline),
        "recap": _recap(table, view, me, moves),
        "news": _news(table, me),
        "hand_end": _hand_end(table, view, me),
    }
    for seat, layout in enumerate(view.layouts):
        is_front = seat == me.front.seat
        verb = "place " if is_front else f"steal {seat} "
        plays = tuple([move for move in moves if move.startswith(verb)])
        has_turn = is_playing and seat == view.turn
        pieces |= _seat(seat, layout, wilds, plays, tappable and is_front, has_turn)
    return pieces


def state(table: Table, me: Perspective | None) -> str:
    """#table-state, which programs read too."""
    setup, view = table.setup, table.view
    text = describe.title(setup)
    if view is not None:
        has_hands = setup.options["length"] != "hand" and setup.options["edition"] == "classic"
        text = f"Hand {view.hand} · {describe.wild_rule(setup)}" if has_hands else text
    return (
        f'<p id="table-state" data-status="{setup.status}" data-version="{table.version}" '
        f'data-revision="{table.revision}"{" data-my-turn" if me and me.acting else ""}>{text}</p>'
    )


def log_line(line: str, me: Perspective) -> str:
    story = escape(narration.say_turn(line, me.words))
    return f'<li id="turn-{line.partition("|")[0]}">{story}</li>'


def peeks(view: PublicView, revealed: Sequence[Sequence[Card]]) -> Pieces:
    """The face-down spots, showing what lay there. For the replay of a finished game alone."""
    return {
        f"s{seat}-{spot}": _peek(seat, spot, card, card in view.options.wild_cards)
        for seat, layout in enumerate(revealed)
        for spot, card in enumerate(layout, 1)
        if view.layouts[seat][spot - 1] is None
    }


def still_layout(layout: Layout, wilds: frozenset[Card]) -> list[cards.Look]:
    return [
        cards.face(card, is_wild=card in wilds) if card else cards.back(spot)
        for spot, card in enumerate(layout, 1)
    ]


def _render(name: str, **context: Any) -> str:
    return " ".join(render_to_string(f"tables/pieces/_{name}.html", context).split())


@lru_cache(maxsize=1024)
def _seat(
    seat: int,
    layout: Layout,
    wilds: frozenset[Card],
    plays: tuple[str, ...],
    tappable: bool,
    has_turn: bool,
) -> Pieces:
    move_at = {int(move.rpartition(" ")[2]): move for move in plays}
    return {f"to_go{seat}": _to_go(seat, layout.count(None), has_turn)} | {
        sys.intern(f"s{seat}-{spot}"): _spot(
            seat, spot, card, card in wilds, move_at.get(spot, ""), tappable
        )
        for spot, card in enumerate(layout, 1)
    }


@cache
def _spot(seat: int, spot: int, card: Card | None, is_wild: bool, move: str, tap: bool) -> str:
    look = cards.face(card, is_wild=is_wild) if card else cards.back(spot)
    return _render("spot", seat=seat, spot=spot, look=look, move=move, tappable=tap or move)


@cache
def _peek(seat: int, spot: int, card: Card, is_wild: bool) -> str:
    face = cards.face(card, is_wild=is_wild)
    look = cards.Look(f"{face.classes} peek", face.text, f"face down, hiding {face.name}")
    return _render("spot", seat=seat, spot=spot, look=look, move="", tappable=False)


@cache
def _stock(count: int, can_draw: bool, tappable: bool) -> str:
    return _render("stock", count=count, can_draw=can_draw, tappable=tappable)


@cache
def _held(card: Card | None, is_wild: bool, chain: int) -> str:
    return _render("held", look=card and cards.face(card, is_wild=is_wild), chain=chain)


def _discard_of(view: PublicView, moves: Sequence[str], tappable: bool) -> str:
    top = view.discard[-1] if view.discard else None
    move = TAKE if TAKE in moves else DISCARD if DISCARD in moves else ""
    why = say_reason(unusable_because(view, top)) if top and DRAW in moves else None
    return _discard(top, top in view.options.wild_cards, move, why, tappable)


@cache
def _discard(card: Card | None, is_wild: bool, move: str, why: str | None, tappable: bool) -> str:
    look = card and cards.face(card, is_wild=is_wild)
    return _render("discard", look=look, move=move, why=why, tappable=tappable)


@cache
def _to_go(seat: int, face_down: int, has_turn: bool) -> str:
    return _render("to_go", seat=seat, face_down=face_down, has_turn=has_turn)


@lru_cache(maxsize=512)
def prompt_line(prompt: prompts.Prompt, *, is_mine: bool) -> str:
    mine = ' class="mine"' if is_mine else ""
    nudge = f' data-nudge="{escape(prompt.nudge)}"' if prompt.nudge else ""
    return f'<p id="prompt"{mine}{nudge}>{escape(prompt.text)}</p>'


def _clock(deadline: float | None) -> str:
    running = f'data-deadline="{deadline:.1f}"' if deadline else "hidden"
    return f'<span id="clock" role="timer" {running}></span>'


def _recap(table: Table, view: PublicView, me: Perspective, moves: Sequence[str]) -> str:
    if table.setup.table_kind.is_coached:
        text = prompts.coach(view, me, moves)
    else:
        text = narration.recap(table.log, me.words, me.front.seat, view.turns)
    return f'<span id="recap">{escape(text)}</span>'


def _news(table: Table, me: Perspective) -> str:
    """The latest move: its events to animate, whom to cheer, and its words for a screen reader."""
    words = escape(narration.say_move(turn_log.last_move(table.log), me.words))
    people = [p for p in me.mine or table.players if p.user_id and not p.has_left]
    cheers = "" if table.timed_out else " ".join([str(player.seat) for player in people])
    events = table.log.rpartition("|")[2]
    return f'<p id="news" hidden data-events="{events}" data-cheers="{cheers}">{words}</p>'


def _hand_end(table: Table, view: PublicView, me: Perspective) -> str:
    if view.hand_end is None or table.setup.status != "playing":
        return NO_HAND_END
    winner, layouts = view.hand_end
    also_full = [n for n, layout in enumerate(layouts) if n != winner and None not in layout]
    return _render(
        "hand_end",
        winner=me.words.name(winner),
        also_full=also_full and narration.together(also_full, me.words),
        hand=view.hand - 1,
        layout=still_layout(layouts[winner], view.options.wild_cards),
        rows=[(p, me.words.name(p.seat), view.sizes[p.seat]) for p in table.players],
    )
