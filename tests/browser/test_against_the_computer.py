"""The set-up by pictures."""

from django.conf import settings
from playwright.sync_api import expect

from games.models import Game
from tests.computer.support import bots_at
from tests.support.browser import DESKTOP, PHONE, assert_accessible
from tests.support.fit import misfits
from tests.support.table_page import button, expect_status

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
