"""Other policies, measured against Sharp: `python -m tests.bots.candidates [GAMES] [SEED]`.

Each deal is played once with the candidate in each seat, which cancels most of the luck.
"""

import sys
from collections import Counter
from functools import cache
from statistics import fmean, stdev

from games.bots import SHARP
from games.bots.simulation import bot, game_seed, play
from games.rules import Options, legal_moves
from games.rules.cards import NUMBERS, STEAL, WILD

sharp = bot(SHARP)


@cache
def copies(options):
    return Counter(map(NUMBERS.get, options.deck()))


def unseen(view, number):
    shown = [*view.discard, *(card for layout in view.layouts for card in layout)]
    return copies(view.options)[number] - sum(NUMBERS.get(card) == number for card in shown)


def stealing(*preferences):
    """Sharp, except that it makes the steal that the preferences, in order, rank lowest."""

    def rank(view, move):
        return [prefer(view, *map(int, move.split()[1:])) for prefer in preferences]

    def player(view, rng):
        if view.held == STEAL and (steals := [m for m in legal_moves(view) if m != "discard"]):
            rng.shuffle(steals)
            return min(steals, key=lambda move: rank(view, move))
        return sharp(view, rng)

    return player


def wilds(view, seat, spot):
    return view.layouts[seat][spot - 1] != WILD


def numbers(view, seat, spot):
    return not wilds(view, seat, spot)


def leader(view, seat, spot):
    return view.sizes[seat], view.layouts[seat].count(None)


def nearly_full(view, seat, spot):
    return view.layouts[seat].count(None)


def scarce(view, seat, spot):
    return unseen(view, spot)


def never_discarded_to_me(view, seat, spot):
    before = view.layouts[view.turn - 1]
    return spot > len(before) or before[spot - 1] in NUMBERS


def wild_on_the_scarcest(view, rng):
    if view.held in view.options.wild_cards:
        return min(legal_moves(view), key=lambda move: unseen(view, int(move.split()[1])))
    return sharp(view, rng)


def never_takes(view, rng):
    return "draw" if view.held is None else sharp(view, rng)


def never_frees_a_wild(view, rng):
    if view.held in NUMBERS and "discard" in legal_moves(view):
        return "discard"
    return sharp(view, rng)


CLASSIC = Options("classic", (10, 10), "hand", ("J",))
TWO = Options("bicycle", (10, 10), "hand")
FOUR = Options("bicycle", (10,) * 4, "hand")
EXTENDED = Options("bicycle", (5,) * 3, "match")

CANDIDATES = [
    (CLASSIC, "puts a wild on the scarcest number", wild_on_the_scarcest),
    (CLASSIC, "never takes a discard", never_takes),
    (TWO, "puts a wild on the scarcest number", wild_on_the_scarcest),
    (TWO, "never frees a wild", never_frees_a_wild),
    (TWO, "steals at random", stealing()),
    (TWO, "steals numbers before wilds", stealing(numbers)),
    (FOUR, "steals wilds first, from anyone", stealing(wilds)),
    (FOUR, "steals from the leader first, then wilds", stealing(leader, wilds)),
    (FOUR, "breaks ties by the scarcest number", stealing(wilds, leader, scarce)),
    (
        FOUR,
        "breaks ties by the seat before's needs",
        stealing(wilds, leader, never_discarded_to_me),
    ),
    (EXTENDED, "steals from the leader first, then wilds", stealing(leader, wilds)),
    (EXTENDED, "steals wilds first, from the fullest layout", stealing(wilds, nearly_full)),
]


def share(options, candidate, deals, seed):
    """The candidate's win share, and its 95% margin, against Sharp in every other seat."""
    seats = range(len(options.spots))

    def wins(deal, mine):
        players = [candidate if seat == mine else sharp for seat in seats]
        return play(options, game_seed(seed, deal), 0, players).winner == mine

    shares = [fmean(wins(deal, seat) for seat in seats) for deal in range(deals)]
    return fmean(shares), 1.96 * stdev(shares) / deals**0.5


def main(games=12_000, seed=0):
    for options, name, candidate in CANDIDATES:
        seats = len(options.spots)
        mean, margin = share(options, candidate, games // seats, seed)
        table = f"{options.edition}, {seats} seats, {options.length}"
        print(f"{table:26}{name:52}{mean:.1%} ± {margin * 100:.1f}", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
