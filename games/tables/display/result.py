"""How a game ended, as HTML. Who won comes from the table's outcome, and from nowhere else."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.models import Ending, Exit, Status
from games.models.results import WHY_UNCOUNTED
from games.rules.facts import Facts
from games.rules.options import HAND
from games.tables.queries.table import Player, Setup, Table
from games.words.sentences import fill, joined

from .viewer import Perspective, Words

BANNED = gettext_lazy("An admin has banned you, so you are out of this game.")


def headline(table: Table, words: Words) -> SafeString:
    if table.setup.ending == Ending.CALLED:
        return fill(_("Time’s up!"))
    if table.setup.status == Status.ABORTED:
        return fill(_("This game was stopped"))
    winners = [player.seat for player in table.players if player.won]
    if not words.others(winners):
        return fill(_("You win!") if winners else _("Game over"))
    if words.you in winners:
        message = _("You and %(names)s win!")
    else:
        message = ngettext("%(names)s wins!", "%(names)s win!", len(winners))
    return fill(message, names=words.listed_others(winners))


def explanation(table: Table, me: Perspective) -> SafeString:
    sentences = [*_how_it_ended(table, me), *_why_no_win(table, me.words)]
    # A child is on no leaderboard, and nor is a game of the trail, so those need no word about one.
    could_count = table.setup.table_kind.counts_on_boards and not _has_child(table)
    if table.setup.is_void or (table.setup.uncounted and could_count):
        sentences.append(f"{WHY_UNCOUNTED[table.setup.uncounted]}.")
    return joined(sentences)


def celebrates(table: Table, me: Perspective) -> bool:
    return any(player.won for player in me.mine or table.players)


def featured_seats(table: Table, me: Perspective) -> list[int]:
    """Whose layouts stay in view beside the result, however small the screen."""
    assert table.view is not None
    if table.setup.status == Status.PLAYING:
        return []
    winners = [player.seat for player in table.players if player.won]
    return winners or [me.front.seat if table.view.winner is None else table.view.winner]


def has_win_to_keep(table: Table, me: Perspective) -> bool:
    """Only a person's own seat has a result."""
    counts = table.setup.table_kind.counts and not table.setup.uncounted
    return counts and any(
        player.won and not (player.is_extra or player.is_child) for player in me.mine
    )


def _has_child(table: Table) -> bool:
    return any(player.is_child for player in table.players)


def _how_it_ended(table: Table, me: Perspective) -> Iterator[str]:
    setup, words = table.setup, me.words
    assert table.view is not None
    if setup.ending == Ending.STOPPED:
        yield _("An admin stopped it, so it counts for nobody.")
    elif setup.ending == Ending.CALLED and not any(player.place for player in table.players):
        yield _("The round is over.")
    elif setup.ending == Ending.CALLED:
        yield _("The round is over. Whoever was nearest to the end comes first.")
    elif setup.ending == Ending.CLOSED:
        yield _("Its table was put away, so it counts for nobody.")
    elif setup.status == Status.ABORTED:
        yield _("Nobody had moved for a long time.")
    elif (filled := table.view.winner) is None:
        yield from _who_left(table, me)
    elif table.players[filled].has_left:
        if filled == words.you:
            yield _("The computer finished first in your seat.")
        else:
            yield fill(
                _("The computer finished first in %(name)s’s seat."), name=words.name(filled)
            )
        if table.players[filled].place != 1:
            yield _("Those who stayed are placed ahead of it.")
    elif setup.table_kind.is_coached:
        yield _("That is all there is to it. A real game has ten spots.")
    elif me.mine and not celebrates(table, me):
        yield _("Good game! The next deal could be yours.")
    else:
        yield _("Every spot filled!")


def _who_left(table: Table, me: Perspective) -> Iterator[str]:
    words = me.words
    if any(player.is_banned and player.resigned for player in table.players):
        is_me = any(player.is_banned for player in me.mine)
        yield str(BANNED) if is_me else _("An admin removed a player.")
    for way in (Exit.RESIGNED, Exit.TIMED_OUT, Exit.HANDED_OVER):
        gone = [p.seat for p in table.players if p.exit == way and not (p.is_banned and p.resigned)]
        if words.you in gone:
            yield _you_left(way)
        if count := len(words.others(gone)):
            yield fill(_others_left(way, count), names=words.listed_others(gone))


def _you_left(way: Exit) -> str:
    if way == Exit.HANDED_OVER:
        return _("The computer was playing for you.")
    return _("You resigned.") if way == Exit.RESIGNED else _("You ran out of time.")


def _others_left(way: Exit, count: int) -> str:
    if way == Exit.HANDED_OVER:
        return _("The computer was playing for %(names)s.")
    if way == Exit.RESIGNED:
        return ngettext("%(names)s resigned.", "%(names)s resigned.", count)
    return ngettext("%(names)s ran out of time.", "%(names)s ran out of time.", count)


def _why_no_win(table: Table, words: Words) -> Iterator[str]:
    if table.setup.cut_short:
        yield _("Not everyone had had a turn, so there is no winner.")
        if table.setup.table_kind.is_run_by_club:
            yield _("In a cup, these places still earn their stars.")
        return
    absent = [player.seat for player in table.players if player.place == 1 and player.has_left]
    if words.you in absent:
        yield _("That is first place for you, but only someone who stays can be the winner.")
    if words.others(absent):
        message = _(
            "That is first place for %(names)s, but only someone who stays can be the winner."
        )
        yield fill(message, names=words.listed_others(absent))


# A game's facts in words, each with its moment in the replay. Dull ones are left out.


LEAST_CHAIN = 2
LEAST_CARDS_BEHIND = 2  # whoever goes second is often one behind


class Fact(NamedTuple):
    kind: str  # its picture's name
    line: str
    moment: str  # what happens at `move`
    who: tuple[tuple[Player, int | None], ...]  # with a count each, where they differ
    move: int
    until: int  # the last move of a moment that takes several
    code: str

    @property
    def picture(self) -> str:
        return f"games/art/facts/{self.kind}.svg"

    @property
    def address(self) -> str:
        query = {"move": self.move} | ({"until": self.until} if self.until > self.move else {})
        return reverse("table:replay", args=[self.code], query=query)


def facts_of(setup: Setup, players: Sequence[Player]) -> list[Fact]:
    facts = Facts.from_text(setup.facts, len(players))
    if facts is None:
        return []
    return [
        *_chain(facts, setup, players),
        *_comeback(facts, setup, players),
        *_wilds(facts, setup, players),
    ]


def _chain(facts: Facts, setup: Setup, players: Sequence[Player]) -> Iterator[Fact]:
    # Where a game went on without someone, the computer may have made the chain in their seat.
    went_on = setup.ending != Ending.GIVEN_UP
    first, cards = facts.first_longest, max(facts.chains)
    makers = [player for player in players if facts.chains[player.seat] == cards]
    if cards < LEAST_CHAIN or (went_on and any(player.has_left for player in makers)):
        return
    # Translators: how many cards were placed in one turn.
    line = _("Longest chain: %(cards)s") % {"cards": cards}
    who = tuple((player, None) for player in makers)
    began, ended = facts.chains_began[first], facts.chains_ended[first]
    yield Fact("chain", line, line, who, began, ended, setup.code)


def _comeback(facts: Facts, setup: Setup, players: Sequence[Player]) -> Iterator[Fact]:
    # A win by someone else's leaving is no comeback.
    winner = next((p for p in players if p.won and p.seat == facts.winner), None)
    if winner is None:
        return
    gap, move = facts.behind[winner.seat], facts.behind_at[winner.seat]
    if setup.options["length"] == HAND:
        if gap < LEAST_CARDS_BEHIND:
            return
        line = ngettext("Won from %(gap)s card behind", "Won from %(gap)s cards behind", gap)
    elif gap:
        line = ngettext("Won from %(gap)s hand behind", "Won from %(gap)s hands behind", gap)
    else:
        return
    line %= {"gap": gap}
    yield Fact("comeback", line, line, ((winner, None),), move, move, setup.code)


def _wilds(facts: Facts, setup: Setup, players: Sequence[Player]) -> Iterator[Fact]:
    if any(facts.wilds):
        who = sorted(zip(players, facts.wilds, strict=True), key=lambda pair: -pair[1])
        # Translators: above how many wild cards each player drew or turned up.
        line, moment, move = _("Wilds found"), _("The first wild"), facts.first_wild
        yield Fact("wilds", line, moment, tuple(who), move, move, setup.code)
