"""The table's menu, and the screen that stays awake."""

from playwright.sync_api import expect

from tests.support import factories as f
from tests.support.browser import PHONE, assert_accessible
from tests.support.servers import wait_until
from tests.support.table_page import button, expect_status, open_live, play_on

# Headless Chromium has no screen to keep awake. This is the API as its standard describes it.
WAKE_LOCK = """window.locks = []; window.refusals = 0;
navigator.wakeLock.request = async (type) => {
  if (window.refuses || document.hidden) {
    refusals++;
    throw new DOMException("", "NotAllowedError");
  }
  const lock = { type, released: false, async release() { this.released = true } };
  locks.push(lock);
  return lock;
};
window.hide = (hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  if (hidden) locks.forEach((lock) => lock.release());
  document.dispatchEvent(new Event("visibilitychange"));
};"""
HELD = "locks.filter((lock) => !lock.released).map((lock) => lock.type)"


def test_the_menu_fits_a_phone_and_tells_of_keys_only_once_there_are_some(browse):
    me = f.guest()
    game = f.playing(me, f.account())
    page = open_live(browse, game, me, size=PHONE, has_touch=True, is_mobile=True)
    for language in ("Español", "Français", "English"):
        page.click("#open-menu")
        with page.expect_navigation():
            button(page, language).click()
        page.click("#open-menu")
        expect(page.locator("#fair-deal summary")).to_be_in_viewport(ratio=0.99)
        page.click("#menu .close")

    page.click("#open-menu")
    fingerprint = page.get_by_text(game.seed_hash)
    expect(fingerprint).to_be_hidden()
    for fold in ("A fair deal", "On this device"):
        page.get_by_text(fold).click()
    expect(fingerprint).to_be_visible()
    expect(page.locator(".needs-keys:visible")).to_have_count(0)

    page.get_by_label("Counting practice").check()
    wait_until(lambda: game.seats.get(user=me).style == "counting")
    expect(page.locator(".counting-style")).to_be_attached()
    expect(page.get_by_label("Counting: blank backs")).to_be_visible()
    expect(fingerprint).to_be_visible()
    assert_accessible(page)

    page.keyboard.press("Escape")
    page.reload()
    page.click("#open-menu")
    expect(page.locator("#keys summary")).to_be_visible()
    page.click("#menu .close")
    page.keyboard.press("?")
    expect(page.locator("#keys .keys")).to_be_in_viewport()


def test_the_screen_stays_awake_only_while_a_game_is_played_and_seen(browse):
    def expect_held(*types):
        wait_until(lambda: page.evaluate(HELD) == list(types))

    me = f.guest()
    game = f.waiting(me, "easy", starting_size=2)
    page = browse(None, me)
    page.add_init_script(WAKE_LOCK)
    page.goto(game.get_absolute_url())
    assert page.evaluate("document.featurePolicy.allowsFeature('screen-wake-lock')")
    page.click("#change > summary")
    page.get_by_text("House rules", exact=True).click()
    assert page.evaluate("locks.length") == 0

    button(page, "Start game").click()
    expect_held("screen")
    page.evaluate("hide(true)")
    expect_held()
    page.evaluate("window.refuses = true; hide(false)")
    wait_until(lambda: page.evaluate("refusals"))
    page.evaluate("window.refuses = false; hide(false); hide(false)")
    expect_held("screen")

    play_on(page)
    expect_status(page, "finished")
    expect_held()

    page.clock.install()
    page.goto(f.playing(me, f.guest()).get_absolute_url())
    expect_held("screen")
    page.expects_errors = True  # the jump in time makes the page give up its socket
    page.clock.fast_forward("10:01")
    expect_held()
    page.keyboard.press("Shift")
    expect_held("screen")
