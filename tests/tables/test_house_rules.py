"""Every option, from the host's form to the deal, the summary, the rematch and the rating."""

import json
from random import Random

import pytest

from games import bots, rules
from games.models import Game, Seat
from games.models.options import OPTIONS
from games.tables.display.describe import mean_moves
from games.tables.queries.readiness import standard_terms
from games.tables.queries.table import seats_of
from games.tables.services import hosting, rematches
from games.tools.errors import Refused
from tests.support import factories as f
from tests.tables.endings.support import words

pytestmark = pytest.mark.django_db

# What a program written for the first release sends.
STANDARD = {"edition": "classic", "length": "hand", "wild": "J", "speed": "normal"}
STANDARD |= {"turn_seconds": "0", "max_seats": "6"}
# What is sent, what the table then says, and what the rules are given.
HOUSE_RULES = [
    ({"wild": "Q"}, "Queens wild", {"wild": ["Q"]}),
    ({"wild": ["K", "Q", "J"]}, "Jacks, queens and kings wild", {"wild": ["J", "Q", "K"]}),
    ({"wild": []}, "No wilds", {"wild": []}),
    ({"wild": ""}, "No wilds", {"wild": []}),
    ({"starting_size": "8"}, "8 spots each", {"spots": [8, 8]}),
    ({"starting_size": "1", "edition": "bicycle"}, "1 spot each", {"spots": [1, 1]}),
    ({"starting_size": "3", "length": "short"}, "3 spots each", {"spots": [3, 3]}),
    ({"last_turn": "on", "length": "short"}, "One last turn", {"last_turn": True}),
    ({"upcard": "on"}, "Upcard", {"upcard": True}),
]


def set_up(host, game, sent):
    return f.client_of(host).post(f"/t/{game.code}/setup/", STANDARD | sent, follow=True)


def dealt_rules(game):
    return f.view_of(game).options.to_json()


def test_every_house_rule_is_tried_here():
    tried = {name for sent, _, _ in HOUSE_RULES for name in sent}
    assert {option.name for option in OPTIONS if option.is_house_rule} <= tried


@pytest.mark.parametrize(("sent", "summary", "dealt"), HOUSE_RULES)
def test_a_house_rule_is_shown_dealt_counted_and_kept_for_the_rematch(sent, summary, dealt):
    ann, bob = f.account(), f.account()
    game = f.waiting(ann, bob)
    set_up(ann, game, sent)
    assert summary in words(f.client_of(bob).get(game.get_absolute_url()).text)

    game = f.play(f.start(game))
    assert dealt.items() <= dealt_rules(game).items()
    assert rules.check_record(f.client_of(bob).get(f"/t/{game.code}/record.json").json())
    assert not game.has_head_start
    assert [result.excluded for result in game.results.all()] == ["", ""]

    again = Game.objects.get(code=rematches.rematch(game.code, bob))
    assert (again.options, dealt_rules(again)) == (game.options, dealt_rules(game))


@pytest.mark.parametrize(("sent", "summary", "dealt"), HOUSE_RULES)
def test_a_house_rule_is_never_rated_nor_a_quick_match(sent, summary, dealt):
    ann = f.account()
    game = f.waiting(ann, f.account())
    set_up(ann, game, sent | {"is_rated": "true", "is_public": "true"})
    game = f.fresh(game)
    Seat.objects.update(is_ready=True)
    with pytest.raises(Refused, match="no house rules"):
        hosting.start(game.code, ann)
    assert standard_terms(game, seats_of(game)) is None


@pytest.mark.parametrize(
    "options",
    [
        {"starting_size": 10},
        {"starting_size": 5, "length": "short"},
        {"edition": "bicycle", "wild": "", "upcard": True},
    ],
)
def test_a_choice_that_changes_nothing_is_standard(options):
    assert not Game(**options).has_house_rules


@pytest.mark.parametrize(
    "sent", [{"starting_size": size} for size in ("11", "-1", "eight", "8.5")] + [{"wild": "A"}]
)
def test_a_value_that_is_no_choice_changes_nothing(sent):
    ann = f.account()
    game = f.waiting(ann, starting_size=8)
    assert "is not a choice for" in set_up(ann, game, sent).text
    assert f.fresh(game).options == game.options


def test_a_program_that_knows_no_starting_size_gets_the_usual_one():
    ann = f.account()
    game = f.waiting(ann, "easy", starting_size=8)
    f.client_of(ann).post(f"/t/{game.code}/start/", STANDARD)
    assert dealt_rules(game)["spots"] == [10, 10]


def test_a_head_start_is_fewer_spots_than_the_table_starts_with():
    game = f.waiting(f.account(), f.guest(), f.guest(), starting_size=8)
    for index, spots in ((1, 5), (2, 9)):
        game.seats.filter(index=index).update(head_start=spots)
    game = f.start(game)
    assert (dealt_rules(game)["spots"], game.has_head_start) == ([8, 5, 8], True)


def test_a_set_up_is_json_and_opens_the_same_table():
    ann = f.account()
    game = f.waiting(ann, length="match", wild="Q JOKER", starting_size=7, turn_seconds=60)
    saved = json.loads(json.dumps(game.options))
    assert f.fresh(hosting.open_table(ann, **saved)).options == game.options


def test_the_form_has_a_control_for_every_option():
    ann = f.account()
    html = f.client_of(ann).get(f.waiting(ann).get_absolute_url()).text
    assert [option.name for option in OPTIONS if f'name="{option.name}"' not in html] == []


def test_a_bicycle_match_is_called_extended_play():
    ann = f.account()
    for edition, is_named in (("bicycle", True), ("classic", False)):
        game = f.waiting(ann, edition=edition, length="match")
        text = words(f.client_of(ann).get(game.get_absolute_url()).text)
        assert ("Extended Play" in text, "Full match" in text) == (is_named, not is_named)


@pytest.mark.parametrize(
    "options",
    [{"starting_size": 8}, {"starting_size": 2}, {"wild": ""}, {"wild": "J Q", "length": "short"}],
)
def test_the_waiting_rooms_estimate_follows_the_house_rules(options):
    game, moves, games = Game(**options), 0, 100
    for deal in range(games):
        state = rules.new_game(game.for_rules((game.spots,) * 2), f.seed(deal))
        while state.view.winner is None:
            state, _ = rules.apply(state, bots.choose(state.view, bots.SHARP, Random(0)))
            moves += 1
    assert mean_moves(game.options, 2) == pytest.approx(moves / games, rel=0.25)
