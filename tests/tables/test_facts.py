"""What a finished table tells about its game, and where the replay marks it."""

import re
from importlib import import_module

import pytest
from django.apps import apps
from django.test import Client
from django.utils import timezone

from games import rules
from games.models import Game
from games.results.services import ledger
from games.rules.facts import Facts
from games.tables.display.replay import GAPS, spread
from games.tables.display.result import facts_of
from games.tables.queries.records import record_of
from games.tables.queries.table import load_table
from games.tables.services import absence, endings
from games.tables.services.locking import changing
from tests.support import factories as f

pytestmark = pytest.mark.django_db


def told(game):
    table = load_table(game.code)
    return {fact.kind: fact for fact in facts_of(table.setup, table.players)}


def history_of(game):
    record = rules.Record.from_json(record_of(game))
    return list(rules.positions(record.options, record.seed, record.first, record.moves))


def with_facts(game, **facts):
    kept = Facts.from_text(game.facts, game.seats.count())
    Game.objects.filter(pk=game.pk).update(facts=kept._replace(**facts).to_text())
    return game


def words_on(game, user=None):
    page = (f.client_of(user) if user else Client()).get(game.get_absolute_url()).text
    facts = re.search('<ul class="facts.*?</ul>', page)
    return " ".join(re.sub("<[^>]*>", " ", facts[0]).split()) if facts else ""


@pytest.fixture
def game():
    """Ann wins, with every fact there is."""
    return f.play(f.playing(f.account("Ann"), f.account("Bob")))


def forbid_replaying(monkeypatch):
    monkeypatch.setattr(rules, "positions", lambda *_: pytest.fail("It was played again"))


@pytest.mark.parametrize("options", [{}, {"edition": "bicycle", "length": "short"}])
def test_moves_keep_the_facts_so_that_nothing_is_played_again(monkeypatch, options):
    with monkeypatch.context() as patch:
        forbid_replaying(patch)
        game = f.play(f.playing(f.account(), "easy", **options))
        kept = load_table(game.code).setup.facts
    assert kept == Facts.of(history_of(game), 2).to_text()


def test_each_fact_is_true_of_the_move_that_it_links_to(game):
    facts, views = told(game), [state.view for state, _events in history_of(game)]
    chain, comeback, wilds = facts["chain"], facts["comeback"], facts["wilds"]
    assert chain.line == f"Longest chain: {max(views[-1].longest_chains)}"
    assert views[chain.move].chain == 1
    assert views[chain.until - 1].chain + 1 == max(views[-1].longest_chains)
    mine, theirs = (layout.count(None) for layout in views[comeback.move].layouts)
    assert comeback.line == f"Won from {mine - theirs} cards behind"
    assert views[wilds.move].held.startswith("J")
    page = Client().get(game.get_absolute_url()).text
    for fact in facts.values():
        assert fact.address.replace("&", "&amp;") in page


def test_a_player_is_you_and_everyone_else_has_a_name(game):
    with_facts(game, chains=(4, 4), behind=(3, 9), wilds=(0, 2))
    ann = game.seats.first().user
    said = "Longest chain: 4 {0} Bob Won from 3 cards behind {0} Wilds found Bob 2 {0} 0"
    assert (words_on(game, ann), words_on(game)) == (said.format("You"), said.format("Ann"))


def test_a_match_is_won_from_hands_behind():
    game = f.finished(f.account(), "easy", length="short", starting_size=2)
    assert told(with_facts(game, behind=(1, 0)))["comeback"].line == "Won from 1 hand behind"
    assert "comeback" not in told(with_facts(game, behind=(0, 1)))


def test_dull_facts_are_left_out(game):
    assert words_on(with_facts(game, chains=(1, 1), behind=(1, 5), wilds=(0, 0))) == ""
    assert 'class="marks' not in Client().get(f"/t/{game.code}/replay/").text


def test_a_game_without_wilds_tells_of_none():
    assert "wilds" not in told(f.play(f.playing(f.account(), "easy", wild="")))


def nearly_won():
    game = f.playing(f.account(), f.account())
    return f.play(game, lambda view: max(view.longest_chains) > 2 and view.turns > 6)


def test_nothing_is_told_of_a_running_or_stopped_or_damaged_game(game):
    running = nearly_won()
    assert told(running) == {}
    endings.stop_game(running.code)
    assert told(running) == {}
    Game.objects.filter(pk=game.pk).update(snapshot="{}")
    assert words_on(game) == ""


def test_a_game_that_nobody_played_out_has_a_chain_but_no_comeback():
    resigned, called = (with_facts(nearly_won(), behind=(5, 5)) for _ in range(2))
    absence.resign(resigned.code, resigned.seats.last().user)
    with changing(called.code) as (locked, seats):
        endings.call_time(locked, seats, timezone.now())
    for game in (resigned, called):
        assert told(game).keys() - {"wilds"} == {"chain"}


def test_a_void_win_is_no_comeback(game):
    ledger.void_result(game)
    assert told(game).keys() == {"chain", "wilds"}


def test_nobody_is_praised_for_what_the_computer_did_in_their_seat():
    game = f.playing(f.account(), f.account())
    absence.hand_to_bot(game.code, None, game.seats.first().pk)
    assert told(f.play(game)).keys() == {"wilds"}


def upgrade(game):
    Game.objects.filter(pk=game.pk).update(facts="")
    migration = import_module("games.migrations.0029_past_games_count")
    migration.replay(lambda name: apps.get_model(name).objects, [game.pk])


def test_a_game_from_an_earlier_release_gets_its_facts_at_the_upgrade(game, monkeypatch):
    expected = told(game)
    upgrade(game)
    forbid_replaying(monkeypatch)
    assert told(game) == expected != {}


def test_damaged_facts_are_not_told(game):
    Game.objects.filter(pk=game.pk).update(facts="nonsense")
    assert told(game) == {}


def test_a_game_that_was_running_at_the_upgrade_gets_all_its_facts():
    game = nearly_won()
    upgrade(game)
    game = f.play(game)
    assert load_table(game.code).setup.facts == Facts.of(history_of(game), 2).to_text()


@pytest.mark.parametrize(
    "spoil", [lambda move: move.update(text="take"), lambda move: move.delete()]
)
def test_an_older_game_whose_moves_are_spoilt_still_shows_its_result(game, spoil):
    spoil(game.moves.filter(number=1))
    upgrade(game)
    assert "Ann" in Client().get(game.get_absolute_url()).text
    assert told(game) == {}


def test_the_replay_marks_and_lists_each_fact_and_offers_the_check_and_the_record(game):
    page = Client().get(f"/t/{game.code}/replay/?move=3&reveal=on").text
    for kind, fact in told(game).items():
        link = f'href="/t/{game.code}/replay/?move={fact.move}&amp;reveal=on"'
        assert re.search(f'id="mark-short-{kind}"\\s+{re.escape(link)}', page)
        assert f'x2="{100 * fact.move / game.version:.1f}%"' in page
        assert f'data-fact="{kind}"' in page
    assert page.count("wild-dot") == len(GAPS) * sum(n for _, n in told(game)["wilds"].who)
    for path in ("fair/", "record.json"):
        assert f'href="/t/{game.code}/{path}"' in page


@pytest.mark.parametrize("places", [[0, 0, 0], [100, 100, 100], [1, 50, 51], [49, 50, 99]])
@pytest.mark.parametrize("gap", GAPS.values())
def test_marks_never_cover_each_other_or_leave_the_slider(places, gap):
    first, second, third = spread(places, gap)
    assert min(second - first, third - second) > gap - 0.001
    assert 0 < first < third < 100
