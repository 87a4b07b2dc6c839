"""Three phones and a television."""

import pytest
from playwright.sync_api import expect

from games.models import Game
from tests.browser.test_accounts import press
from tests.browser.test_menu import HELD, WAKE_LOCK
from tests.support import factories as f
from tests.support.browser import PHONE, assert_accessible
from tests.support.fit import misfits
from tests.support.servers import wait_until
from tests.support.table_page import expect_status, expect_version, play_on, version

TELEVISION = (1920, 1080)
COUNT_NOTES = """window.notes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { notes++; start.call(this, when) };"""
NOTE_HUSH = """addEventListener("table:message", ({ detail }) => {
  window.isHushed ||= detail === "<!--sounds-nearby-->" })"""
SIZES = """(selector) => [...new Set([...document.querySelectorAll(selector)].map(
  (el) => `${el.offsetWidth} ${el.offsetHeight}`))]"""
SMALLEST_TYPE = """(selector) => Math.min(...[...document.querySelectorAll(selector)].map(
  (el) => parseFloat(getComputedStyle(el).fontSize)))"""
PARTS = ".spots .card, .piles .card, .who, #prompt, #recap, header > *, .tv-tools, #result"


def with_scripts(browse, size, user=None, *scripts):
    page = browse(None, user, size)
    for script in scripts:
        page.add_init_script(script)
    return page


def test_a_game_night(browse):
    host = with_scripts(browse, PHONE, f.account("Mum"), COUNT_NOTES, NOTE_HUSH)
    host.goto("/")
    press(host, "Play with friends")
    host.click("#qr summary")
    host.get_by_role("link", name="Show on a TV").click()
    press(host, "Get a code")
    tv = with_scripts(browse, TELEVISION, None, COUNT_NOTES, WAKE_LOCK)
    tv.goto("/tv")
    assert_accessible(tv)
    tv.keyboard.type(host.inner_text("#tv-code").replace(" ", ""))  # as a remote would
    tv.keyboard.press("Enter")
    expect(host.locator("#is-on")).to_be_visible()
    host.get_by_role("link", name="Back to the game").click()

    assert tv.locator(".tv-invite svg").bounding_box()["height"] > 600
    game, phones = Game.objects.get(), [host]
    for name in ("Grandma", "Uncle Al"):
        phones.append(phone := browse("/", size=PHONE))
        phone.get_by_role("link", name="Have a code?").click()
        phone.get_by_placeholder("ACDE-3479").fill(tv.inner_text(".tv-invite b"))
        press(phone, "Find table")
        phone.locator("#nickname").fill(name)
        press(phone, "Join")
        expect(tv.locator(".tv-faces")).to_contain_text(name)
    assert_accessible(tv)
    game.seats.update(head_start=2)
    press(host, "Start game")
    expect_status(tv, "playing")
    assert game.seats.count() == 3

    tv.keyboard.press("Enter")  # on "Sounds"
    expect(tv.locator("#tv-sound")).to_have_attribute("aria-pressed", "true")
    wait_until(lambda: host.evaluate("window.isHushed"))
    heard = {page: page.evaluate("notes") for page in (host, tv)}
    play_on(*phones)
    expect_version(tv, version(host))
    expect(tv.locator("#result li")).to_have_count(3)
    assert host.evaluate("notes") == heard[host]
    assert tv.evaluate("notes") > heard[tv]
    assert tv.locator("[name=move]").count() == 0

    press(host, "Rematch")
    rematch = wait_until(lambda: f.fresh(game).rematch)
    expect(tv.locator("#table")).to_have_attribute("data-code", rematch.code)
    expect(tv.locator("#tv-sound")).to_have_attribute("aria-pressed", "true")
    assert tv.evaluate(HELD) == ["screen"]
    host.goto(f"/t/{rematch.code}/tv/")
    press(host, "Stop showing it")
    tv.expects_errors = True  # its socket is refused
    expect(tv.get_by_label("Type the code")).to_be_visible()


@pytest.mark.parametrize(
    ("seats", "language"), [(2, "en"), (3, "es"), (4, "en"), (5, "es"), (6, "fr")]
)
def test_it_reads_from_a_sofa(browse, seats, language):
    host = f.account("Wilhelmina Featherstone")
    others = [f.relative(host, f"Grandmother {n}") for n in range(seats - 2)]
    game = f.waiting(
        host, f.child(host, head_start=3), *others, length="short" if seats % 2 else "hand"
    )
    game = f.play(f.start(game), lambda view: view.turns > seats and view.held)
    tv = browse(f"/t/{game.code}/tv/", host, TELEVISION, locale=language)
    tv.locator("[name=here]").click()
    expect(tv.locator(".seat")).to_have_count(seats)
    assert not misfits(tv, [(1280, 720), (1024, 768), TELEVISION], PARTS)
    assert len(tv.evaluate(SIZES, ".seat")) == len(tv.evaluate(SIZES, ".spots .card")) == 1
    assert tv.evaluate(SMALLEST_TYPE, ".name, .spots .back b, #prompt") >= 40
    colours = tv.locator(".seat").evaluate_all("all => all.map(el => getComputedStyle(el).color)")
    assert colours.count(colours[game.turn]) == 1
    assert_accessible(tv)
    f.play(game)
    expect(tv.locator("#result")).to_be_visible()
    assert not misfits(tv, [TELEVISION], PARTS)
    assert_accessible(tv)
