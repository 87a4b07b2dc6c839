"""How a game ended, in words. Who won comes from games.queries.outcome, and from nowhere else."""

from collections.abc import Iterator

from games.models import Ending, Exit, Status
from games.models.results import WHY_UNCOUNTED
from games.queries.tables.table import Table

from .narration import listed, together
from .viewer import Perspective
from .words import Words

BANNED = "An admin has banned you, so you are out of this game."
_STOPPED: dict[str, str] = {
    Ending.STOPPED: "An admin stopped it, so it counts for nobody.",
    Ending.EXPIRED: "Nobody had moved for a long time.",
}


def headline(table: Table, words: Words) -> str:
    if table.setup.status == Status.ABORTED:
        return "This game was stopped"
    winners = [player.seat for player in table.players if player.won]
    if not winners:
        return "Game over"
    verb = "wins" if len(winners) == 1 and winners != [words.you] else "win"
    return f"{together(winners, words)} {verb}!"


def explanation(table: Table, me: Perspective) -> str:
    sentences = [*_how_it_ended(table, me), *_why_no_win(table, me.words)]
    if table.setup.uncounted:
        sentences.append(f"{WHY_UNCOUNTED[table.setup.uncounted]}.")
    return " ".join(sentences)


def celebrates(table: Table, me: Perspective) -> bool:
    return any(player.won for player in me.mine or table.players)


def has_win_to_keep(table: Table, me: Perspective) -> bool:
    """Only a person's own seat has a result, and a lesson has none."""
    counts = table.setup.table_kind.counts and not table.setup.uncounted
    return counts and any(player.won and not player.is_extra for player in me.mine)


def _how_it_ended(table: Table, me: Perspective) -> Iterator[str]:
    setup, words = table.setup, me.words
    assert table.view is not None
    if setup.status == Status.ABORTED:
        yield _STOPPED[setup.ending]
    elif (filled := table.view.winner) is None:
        yield from _who_left(table, me)
    elif table.players[filled].has_left:
        yield f"The computer finished first in {words.whose(filled)} seat."
        if table.players[filled].place != 1:
            yield "Those who stayed are placed ahead of it."
    elif setup.table_kind.is_coached:
        yield "That is all there is to it. A real game has ten spots."
    elif me.mine and not celebrates(table, me):
        yield "Good game! The next deal could be yours."
    else:
        yield "Every spot filled!"


def _who_left(table: Table, me: Perspective) -> Iterator[str]:
    if any(player.is_banned and player.resigned for player in table.players):
        yield BANNED if any(p.is_banned for p in me.mine) else "An admin removed a player."
    for way, deed in ((Exit.RESIGNED, "resigned"), (Exit.TIMED_OUT, "ran out of time")):
        if gone := [p.seat for p in table.players if p.exit == way and not p.is_banned]:
            yield f"{together(gone, me.words)} {deed}."
    if gone := [p.seat for p in table.players if p.exit == Exit.HANDED_OVER]:
        yield f"The computer was playing for {listed([me.words.whom(seat) for seat in gone])}."


def _why_no_win(table: Table, words: Words) -> Iterator[str]:
    if table.setup.cut_short:
        yield "Not everyone had had a turn, so there is no winner."
    elif absent := [p.seat for p in table.players if p.place == 1 and p.has_left]:
        whom = listed([words.whom(seat) for seat in absent])
        yield f"That is first place for {whom}, but only someone who stays can be the winner."
