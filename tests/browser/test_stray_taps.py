"""Taps and keys that were meant for something else, and keys on other keyboards."""

import pytest
from playwright.sync_api import expect

from games import rules
from games.models import Game
from games.tables.services import waiting_room
from tests.support import factories as f
from tests.support.browser import PHONE
from tests.support.table_page import (
    button,
    expect_status,
    expect_version,
    open_live,
    tap,
    with_time_stopped,
)


def next_player_could_take_it(view):
    if view.turn or rules.legal_moves(view) != ("discard",):
        return False
    after = view._replace(turn=1, held=None, discard=(view.held,))
    return "take" in rules.legal_moves(after)


def first_to_fill_up(view):
    moves = rules.legal_moves(view)
    is_last = view.turn == 0 and view.finisher is None and view.layouts[0].count(None) == 1
    return is_last and moves == (f"place {view.layouts[0].index(None) + 1}",)


def press(page, key, code, **more):
    event = {"key": key, "code": code, "bubbles": True, **more}
    page.evaluate("(e) => document.body.dispatchEvent(new KeyboardEvent('keydown', e))", event)


def click_at(page, selector):
    box = page.locator(selector).bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


@pytest.mark.parametrize(
    "trash",
    [
        lambda page: page.keyboard.press("t"),
        lambda page: click_at(page, "#discard"),
        lambda page: page.evaluate("discard.click()"),  # with no count or kind, as iOS may send it
    ],
    ids=["key", "mouse", "bare click"],
)
def test_on_a_shared_device_a_repeat_does_not_play_for_the_next_person(browse, trash):
    parent = f.account()
    game = f.waiting(parent)
    waiting_room.add_extra(game.code, parent, "Mia")
    deal = f.find_deal(f.options_of(game), next_player_could_take_it)
    game = f.play(f.start(game, deal), next_player_could_take_it)
    page = with_time_stopped(browse, game, parent)
    trash(page)
    expect_version(page, game.version + 1)
    trash(page)
    page.clock.run_for(1000)
    press(page, "t", "KeyT", repeat=True)
    assert page.locator(".taken").count() == 0
    assert f.fresh(game).version == game.version + 1
    trash(page)
    expect_version(page, game.version + 2)


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_the_result_takes_no_tap_before_it_has_been_seen(browse, motion):
    ann = f.account()
    game = f.playing_until(first_to_fill_up, ann, f.account())
    page = with_time_stopped(browse, game, ann, size=PHONE, reduced_motion=motion)
    tap(page, rules.legal_moves(f.view_of(game))[0])
    expect_status(page, "finished")
    click_at(page, ".again .primary")
    page.evaluate("document.querySelector('.again .primary').click()")
    assert (page.locator("[data-pressed]").count(), Game.objects.count()) == (0, 1)
    page.clock.resume()
    button(page, "Rematch").click()
    expect_status(page, "playing")


def test_a_shortcut_goes_by_its_letter_or_else_by_its_place(browse):
    ann = f.account()
    page = browse(None, ann)
    for key, code, draws in (
        ("в", "KeyD", True),
        ("δ", "KeyD", True),
        ("d", "KeyH", True),
        ("e", "KeyD", False),
    ):
        page.goto(f.playing(ann, f.account()).get_absolute_url())
        page.evaluate("stock.addEventListener('click', () => { window.drew = true })")
        button(page, "Menu").click()
        press(page, key, code)
        assert not page.evaluate("window.drew"), key
        page.keyboard.press("Escape")
        press(page, key, code)
        assert bool(page.evaluate("window.drew")) == draws, key


def test_a_french_keyboards_number_row_taps_spots(browse):
    ann = f.account()
    game = f.playing_until(f.is_mid_chain, ann, f.account())
    digit = int(rules.legal_moves(f.view_of(game))[0].split()[1]) % 10
    page = open_live(browse, game, ann)
    press(page, "à&é\"'(-è_ç"[digit], f"Digit{digit}")
    expect_version(page, game.version + 1)


def test_a_tab_drawn_for_one_account_is_not_left_for_the_next_person(browse):
    stale = browse("/accounts/settings/", f.account("Ann"))
    other = stale.context.new_page()
    other.goto("/accounts/settings/")
    button(other, "Log out").click()
    expect(stale.locator("h1")).to_have_text("Log in")


def test_a_repeated_enter_on_the_last_spot_does_not_draw_for_the_next_person(browse):
    parent = f.account()
    game = f.waiting(parent, length="short", last_turn=True)
    waiting_room.add_extra(game.code, parent, "Mia")
    deal = f.find_deal(f.options_of(game), first_to_fill_up)
    game = f.play(f.start(game, deal), first_to_fill_up)
    page = with_time_stopped(browse, game, parent)
    page.focus("[name=move]")
    page.keyboard.press("Enter")
    expect_version(page, game.version + 1)
    page.keyboard.press("Enter")
    assert (page.locator(".taken").count(), f.fresh(game).version) == (0, game.version + 1)


def test_on_a_fast_link_a_double_tap_removes_one_player_and_adds_one_computer(browse):
    host = f.account()
    game = f.waiting(host, "easy", f.guest(), f.guest())
    page, rows = with_time_stopped(browse, game, host), ".players > li"
    box = page.locator(".remove button").first.bounding_box()
    for _ in range(2):
        page.mouse.click(box["x"] + 20, box["y"] + 20)
        expect(page.locator(rows)).to_have_count(3)
    assert (page.locator("[data-pressed]").count(), game.seats.count()) == (0, 3)
    page.clock.run_for(1000)
    page.keyboard.press("Tab")
    page.focus("#add-bot-button")
    for _ in range(2):
        page.keyboard.press("Enter")
        expect(page.locator(rows)).to_have_count(4)
        expect(page.locator("[data-pressed]")).to_have_count(0)
    assert game.seats.count() == 4
