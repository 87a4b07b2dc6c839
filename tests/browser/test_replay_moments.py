"""From a fact on the result to its moment in the replay."""

from playwright.sync_api import expect

from games.tables.display.result import facts_of
from games.tables.queries.table import load_table
from tests.support import factories as f
from tests.support.browser import PHONE, assert_accessible
from tests.support.fit import misfits
from tests.support.table_page import button, expect_version


def test_a_moment_is_reached_by_tap_by_key_and_without_scripts(browse):
    me = f.guest()
    game = f.play(f.playing(me, "easy"))
    table = load_table(game.code)
    chain, comeback, wilds = facts_of(table.setup, table.players)

    def mark(page, fact):
        return page.locator(".slider").get_by_role("link", name=fact.moment)

    page = browse(game.get_absolute_url(), me, PHONE)
    page.get_by_role("link", name=chain.line).click()
    page.wait_for_url(f"**/replay/?move={chain.until}")
    expect(button(page, "Play")).to_be_visible()
    expect_version(page, chain.until)
    expect(mark(page, chain)).to_have_attribute("aria-current", "true")

    mark(page, wilds).click()
    expect_version(page, wilds.move)
    mark(page, comeback).press("Enter")
    expect_version(page, comeback.move)
    expect(mark(page, comeback)).to_be_focused()
    assert_accessible(page)

    button(page, "Turns").click()
    page.get_by_role("link", name=wilds.line).click()
    expect_version(page, wilds.move)
    expect(page.locator("#side")).to_be_hidden()
    assert misfits(page, parts=".mark, .bar > *, #controls :is(.tool, .check, .count)") == {}

    plain = browse(f"{game.get_absolute_url()}replay/", size=PHONE, java_script_enabled=False)
    mark(plain, comeback).click()
    expect_version(plain, comeback.move)
