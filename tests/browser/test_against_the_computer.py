"""The set-up by pictures, and the ladder."""

from django.conf import settings
from playwright.sync_api import expect

from games.models import Game, RungWin
from games.words.characters import LINES
from tests.computer.support import begun, bots_at, climbed, played, rungs_won
from tests.support import factories as f
from tests.support.browser import DESKTOP, PHONE, assert_accessible
from tests.support.fit import misfits
from tests.support.table_page import button, expect_status, play_on

SET_UP_PARTS = "#set-up .choice, #set-up > .button, #problem"
SET_UP_SIZES = [PHONE, (390, 844), (820, 1180), DESKTOP, (1920, 1080)]


def in_each_language(page, server):
    """English comes last, and stays."""
    for language in ("es", "fr", "en"):
        cookie = {"name": settings.LANGUAGE_COOKIE_NAME, "value": language, "url": server.url}
        page.context.add_cookies([cookie])
        yield language


def ticked(page):
    return [box.get_attribute("value") for box in page.locator("[name=opponents]:checked").all()]


def test_the_set_up_fits_one_screen_allows_only_what_can_be_dealt_and_deals_it(browse, server):
    page = browse(None)
    for language in in_each_language(page, server):
        page.goto("/computer/")
        assert misfits(page, SET_UP_SIZES, SET_UP_PARTS) == {}, language
        page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
        assert_accessible(page, in_the_dark=language == "en")

    page.get_by_label("Rusty").click()
    assert ticked(page) == ["rusty"]
    for name in ("Bolt", "Pixel", "Gizmo"):
        page.get_by_label(name).check()
    page.get_by_label("Bicycle").check()
    assert ticked(page) == ["pixel", "gizmo", "bolt"]
    expect(page.get_by_role("group", name="Pick up to 3 opponents")).to_be_visible()
    page.get_by_label("Widget").press("Space")
    assert ticked(page) == ["pixel", "widget", "gizmo"]
    page.get_by_label("Short match").check()
    page.get_by_label("Sharp").check()
    page.get_by_role("button", name="About 6 min").click()

    expect_status(page, "playing")
    game = Game.objects.get()
    assert (game.edition, game.length) == ("bicycle", "short")
    assert bots_at(game) == [("pixel", "sharp"), ("widget", "sharp"), ("gizmo", "sharp")]
    page.go_back()
    expect(page.get_by_role("button", name="About 6 min")).to_be_visible()


def test_without_scripts_too_many_opponents_are_refused_on_the_same_screen(browse, server):
    page = browse(None, size=PHONE, java_script_enabled=False)
    page.expects_errors = True  # a refusal's page is one
    for language in in_each_language(page, server):
        page.goto("/computer/")
        for value in ("bicycle", "pixel", "gizmo", "bolt"):
            page.check(f"[value={value}]")
        page.click("#set-up > .button")
        expect(page.locator("#problem")).to_contain_text("3")
        assert misfits(page, [PHONE], SET_UP_PARTS) == {}, language
    page.get_by_label("Rusty").uncheck()
    button(page, "Play").click()
    expect_status(page, "playing")


def test_a_rung_is_won_and_leads_to_the_next(browse, server):
    ann = climbed(f.account(), 1)
    f.play(begun(ann, 2), lambda view: view.turn == 0 and view.layouts[0].count(None) < 4)
    page = browse(None, ann, size=PHONE)
    for language in in_each_language(page, server):
        page.goto("/ladder/")
        expect(page.locator("#next-up .button")).to_be_in_viewport(ratio=1)
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0]
        assert_accessible(page, in_the_dark=language == "en")

    button(page, "Resume").click()
    expect(page.locator("#table-state")).to_have_text("Rung 2 of 6")
    play_on(page)
    expect(page.locator("#result")).to_contain_text(str(LINES["pixel"].has_lost))
    expect(page.locator("#result")).to_contain_text("Koala")
    assert rungs_won(ann) == [1, 2]
    button(page, "Next rung").click()
    expect(page.locator("#table-state")).to_have_text("Rung 3 of 6")

    # The fullest result: four seats, a line and a prize.
    RungWin.objects.create(user=ann, rung=3)
    fullest = played(ann, 4)
    for language in in_each_language(page, server):
        page.goto(fullest.get_absolute_url())
        assert misfits(page, [PHONE], "#result") == {}, language
    assert_accessible(page)
