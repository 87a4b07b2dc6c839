"""Every phase of a table, staged one after another. Look at each before asking for the next."""

from typing import NamedTuple

from django.urls import reverse
from django.utils import timezone

from games import rules
from games.accounts.models import PlayStyle
from games.models import Ending, Game
from games.people.services import moderation
from games.results.services import ledger
from games.tables.services import (
    absence,
    challenges,
    endings,
    hosting,
    presence,
    quick_match,
    rematches,
    waiting_room,
)
from tests.trail import support as trail

from . import factories as f


class Scene(NamedTuple):
    name: str
    path: str
    viewers: tuple  # None is a visitor. The first sees the most.


def scene(name, game, *viewers, route="page", query=None):
    return Scene(name, reverse(f"table:{route}", args=[game.code], query=query), viewers)


def waiting_rooms():
    host, guest, other = f.account(), f.guest(), f.account()
    yield scene("alone", f.waiting(host), host, None)
    game = f.waiting(host, guest, "easy", "sharp", length="short", upcard=True, turn_seconds=180)
    waiting_room.add_extra(game.code, guest, "")
    game.seats.filter(user=guest).update(head_start=5)
    yield scene("house rules", game, host, guest, other, None)
    Game.objects.filter(pk=game.pk).update(edition="bicycle", length="match", is_rated=True)
    game.seats.update(is_ready=False)
    yield scene("problems", game, host, guest, None)
    game = f.waiting(host, other, is_rated=True, is_public=True, max_seats=2, turn_seconds=180)
    presence.sweep(timezone.now() + presence.LEASE)
    yield scene("full and rated", game, host, other, guest)
    hosting.close(game.code, host)
    yield scene("closed", game, host, other, None)
    game = quick_match.quick_match(guest, size=3)
    yield scene("quick match", game, guest, None)
    Game.objects.filter(pk=game.pk).update(offers_bots=True)
    yield scene("quick match with an offer", game, guest)
    child = f.chosen(f.child(other, "Wilhelmina", head_start=5))
    game = f.waiting(other)
    waiting_room.seat_relative(game.code, other, child.pk)
    yield scene("a household", game, other, child)
    game = hosting.open_table(child)
    yield scene("a child's own table", game, child)
    waiting_room.join(game.code, other)
    yield scene("her grown-up at it", game, other)
    f.finished(child, guest)
    game = challenges.challenge(child, guest.pk)
    yield scene("a challenge", game, child, guest)
    challenges.decline(game.code, guest)
    yield scene("declined", game, child)


def games_in_progress():
    me, rival, third = f.account(), f.guest(), f.guest()
    game = f.playing(me, rival, third, "easy", length="short", turn_seconds=180)
    yield scene("dealt", game, me, rival, None)
    yield scene("fair, unfinished", game, me, route="fair")
    f.play(game, lambda view: view.turns > 4 and view.turn == 0)
    yield scene("resign", game, me, route="confirm-resign")
    f.play(game, lambda view: view.hand_end)
    yield scene("between hands", game, me, rival, None)

    game = f.playing_until(lambda view: view.turn == 1, me, rival)
    game.seats.filter(user=rival).update(is_away=True)
    yield scene("away", game, me, None)
    absence.hand_to_bot(game.code, None, game.seats.get(user=rival).pk)
    yield scene("handed over", game, rival, me, None)

    game = f.playing(me, f.account(), is_rated=True, length="match", turn_seconds=180)
    yield scene("resign, rated", game, me, route="confirm-resign")
    f.tick(game)
    yield scene("time ran out", game, me, None)
    f.time_out(game, 0)
    yield scene("timed out", game, me)
    yield scene("a win to claim", game, game.seats.last().user, None)

    game = f.waiting(me, rival)
    waiting_room.add_extra(game.code, me, "")
    yield scene("shared device", f.start(game), me)
    yield scene("resign, shared device", game, me, route="confirm-resign")
    yield scene("shared device, over", f.play(game), me)

    def is_stealing(view):
        return view.turn == 0 and view.held == "STEAL" and len(rules.legal_moves(view)) > 2

    yield scene("steal", f.playing_until(is_stealing, me, rival, edition="bicycle"), me, rival)
    yield scene("lesson", hosting.start_lesson(rival), rival)

    game = f.playing(me, rival)
    Game.objects.filter(pk=game.pk).update(snapshot="")
    yield scene("damaged", game, me, None)


def endings_and_afterwards():
    me, rival, guest = f.account(), f.account(), f.guest()
    game = f.finished(me, rival, is_rated=True)
    yield scene("rated win", game, me, rival, None)
    yield scene("fair", game, None, route="fair")
    for move in (0, 20, game.version):
        yield scene("replay", game, me, None, route="replay", query={"move": move, "reveal": "on"})
    ledger.void_result(game)
    yield scene("void", game, me)
    again = rematches.rematch(game.code, me)
    waiting_room.be_ready(again, rival)
    yield scene("a rated tally", f.play(Game.objects.get(code=again)), me)
    child = f.chosen(f.child(me, "Wilhelmina", head_start=5))
    yield scene("a child's win", f.finished(child, guest), child, guest)
    yield scene("a guest's win", f.finished(guest, "easy"), guest)
    yield scene("match", f.play(f.playing(me, guest, "sharp", length="short")), me, guest)
    yield scene("bicycle", f.play(f.playing(me, guest, edition="bicycle")), me, guest)

    for name, turns in (("given up at the deal", 0), ("resigned", 3)):
        game = f.play(f.playing(me, guest), lambda view, turns=turns: view.turns == turns)
        absence.resign(game.code, guest)
        yield scene(name, game, me, guest, None)

    game = f.time_out(f.playing(me, rival, length="match", turn_seconds=180), 1)
    absence.claim_win(game.code, me)
    yield scene("claimed", game, me, rival)

    game = f.waiting(me, rival, guest)
    f.start(game, f.find_deal(f.options_of(game), lambda view: view.winner == 0))
    absence.hand_to_bot(game.code, None, game.seats.first().pk)
    yield scene("the computer finished", f.play(game), me, rival)

    yield scene("a step and its stars", trail.played(guest, 10), guest, None)
    yield scene("the fullest step", trail.played(trail.walked(rival, 54), 55, winner=1), rival)

    game = f.playing(me, guest)
    endings.stop_game(game.code)
    yield scene("stopped", game, me, None)
    Game.objects.filter(pk=game.pk).update(ending=Ending.EXPIRED)
    yield scene("expired", game, me)

    game = f.playing(me, rival)
    moderation.ban(rival)
    yield scene("banned", game, me, None)


def every_sort_of_card():
    """Whole games, stopping wherever the card, its moves or the way to play are new."""
    me, rival = f.account(), f.guest()
    for options in ({"wild": "J K JOKER"}, {"edition": "bicycle"}):
        game = f.playing(me, rival, **options)
        for view in _new_positions(game):
            mover, other = (me, rival) if view.turn == 0 else (rival, me)
            yield scene(f"against {view.held}", game, other)
            for style in PlayStyle.values:
                game.seats.update(style=style)
                yield scene(f"holding {view.held}, {style}", game, mover)
    game = hosting.start_lesson(rival)
    for view in _new_positions(game):
        yield scene(f"lesson, holding {view.held}", game, rival)
    yield scene("lesson, over", game, rival)


def _new_positions(game):
    def sort(view):
        rank = view.held and rules.cards.rank_and_suit(view.held)[0]
        verbs = frozenset(move.split()[0] for move in rules.legal_moves(view))
        return "number" if rank and rank.isdigit() else rank, verbs, bool(view.chain)

    seen = set()
    while f.play(game, lambda view: sort(view) not in seen).status == "playing":
        seen.add(sort(view := f.view_of(game)))
        yield view


PHASES = (waiting_rooms, games_in_progress, endings_and_afterwards)
