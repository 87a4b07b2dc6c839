"""The trail and the sticker book, as a child who cannot read meets them."""

from django.conf import settings
from playwright.sync_api import expect

from games.accounts.models import User
from games.trail.steps import STEPS
from scripts.catalogues import languages
from tests.browser.test_languages_fit import CUT_ANYWHERE
from tests.prizes.earners import solve
from tests.support import factories as f
from tests.support.browser import DESKTOP, PHONE, assert_accessible
from tests.support.fit import RESULT_PARTS, SIZES, at_each_size, misfits, out_of_sight
from tests.support.servers import wait_until
from tests.support.table_page import button, expect_status, open_live, play_on, tap
from tests.trail.support import begun, played, stars, walked

HEAR = """speechSynthesis.speak = ({ text }) => {
  sessionStorage.said = `${sessionStorage.said ?? ""}|${text}`;
}"""
# A yellow button with a triangle on it always leads on.
ONWARDS = ".button.primary:has(.i-play)"


def in_each_language(page, server):
    for language in languages():
        User.objects.update(language=language)
        cookie = {"name": settings.LANGUAGE_COOKIE_NAME, "value": language, "url": server.url}
        page.context.add_cookies([cookie])
        yield language


def test_a_child_walks_three_steps_and_a_puzzle_by_pictures_and_hears_each(browse):
    mia = f.child(f.account(), head_start=4)
    page = browse(None, f.chosen(mia), size=PHONE)
    page.add_init_script(HEAR)
    page.goto("/")
    page.click('main a[href="/ladder/"]')
    for number in (1, 2, 3, 4):
        step = STEPS[number]
        expect(page.locator(f"#step-{number}[aria-current] .walker")).to_be_in_viewport()
        wait_until(lambda step=step: str(step.idea) in page.evaluate("sessionStorage.said ?? ''"))
        page.click(f"#step {ONWARDS}")
        if step.is_puzzle:
            for made, spot in enumerate(step.play.solution, 1):
                tap(page, f"place {spot}")
                expect(page.locator("#table")).to_have_attribute("data-made", str(made))
        else:
            expect_status(page, "playing")
            play_on(page)
        expect(page.locator("#result .is-earned .i-flag")).to_be_visible()
        if number == 1:
            expect(page.locator(".new-stickers [data-sticker=first-game] svg")).to_be_visible()
            wait_until(
                lambda: "A new sticker! Finish a game." in page.evaluate("sessionStorage.said")
            )
        page.click(f"#next-step{ONWARDS}")
    expect(page.locator(".stone.done .earned")).to_have_count(4)
    assert list(stars(mia)) == [1, 2, 3, 4]

    page.click("#step-8")
    expect(page.locator("#go .i-lock")).to_be_visible()
    page.click("#go")
    expect(page.locator("#step-5")).to_have_attribute("aria-current", "step")


def test_without_scripts_a_step_is_chosen_and_dealt(browse):
    page = browse("/ladder/", walked(f.guest(), 22), size=PHONE, java_script_enabled=False)
    page.click("#step-21")
    expect(page.locator("#step-21")).to_be_in_viewport()
    button(page, "Play").click()
    expect(page.locator("#table-state")).to_have_text("Step 21")


def test_the_map_opens_on_the_walker_unless_it_has_something_to_say(browse):
    page = browse("/ladder/", walked(f.guest(), 14), size=PHONE)
    expect(page.locator(".walker")).to_be_in_viewport()
    expect(page.get_by_role("link", name="Stickers")).to_be_in_viewport()
    page.goto("/ladder/24/")
    expect(page.get_by_text("Finish step 23 first")).to_be_in_viewport()

    page.expects_errors = True
    page.route("**/ladder/?step=2*", lambda route: route.abort(), times=1)
    page.click("#step-2")
    expect(page.locator("#step-name")).to_contain_text("2. ")


def test_a_new_sticker_comes_once_and_covers_no_card_and_no_button(browse):
    ann = f.account()
    game = f.play(begun(ann, 10), lambda view: view.turn == 0 and view.layouts[0].count(None) < 3)
    page = open_live(browse, game, ann, size=PHONE)
    play_on(page)
    stickers = page.locator(".new-stickers")
    expect(stickers.locator("[data-sticker=waves]")).to_be_visible()
    expect(page.locator(".new-stickers")).to_have_css("position", "fixed")
    expect(page.locator("#result[data-too-soon]")).to_have_count(0)
    assert (
        out_of_sight(page, "#seat0 .card, .again .button, #open-menu, .new-stickers .button") == {}
    )
    assert_accessible(page)
    page.get_by_role("button", name="Use it").click()
    expect(stickers).to_contain_text("In use")
    assert User.objects.get(pk=ann.pk).card_back == "waves"
    stickers.get_by_label("Close").click()
    expect(stickers).to_be_hidden()
    wait_until(lambda: page.evaluate("1") and ann.shown_stickers.filter(key="waves").exists())
    with page.expect_response("**/prizes/new/*") as asked:
        page.reload()
    assert "waves" not in (asked.value.text() if asked.value.status == 200 else "")


def test_neither_the_menu_nor_a_rematch_is_held_up_by_stickers(browse):
    ann = f.account()
    game = f.finished(ann, "easy")
    page = browse(None, ann, size=PHONE)
    held = []
    page.route("**/prizes/new/*", lambda route: held.append(route))
    page.goto(game.get_absolute_url())
    wait_until(lambda: page.evaluate("1") and held)
    button(page, "Menu").click()
    held.pop().continue_()
    expect(page.locator(".new-stickers")).to_be_attached()
    page.keyboard.press("Escape")
    expect(page.locator("#menu")).to_be_hidden()

    page.reload()
    wait_until(lambda: page.evaluate("1") and held)
    button(page, "Rematch").click()
    expect_status(page, "playing")


def test_the_new_pages_fit_and_are_accessible_in_every_language(browse, server):
    ann = walked(f.account("Ann", card_back="waves"), 54)
    solve(ann, 0, (5, 7))
    for deal in range(4):
        f.play(f.playing(ann, "easy", deal=deal))
    fullest = played(ann, 55)
    page = browse(None, ann, size=PHONE)
    paths = ["/ladder/", "/prizes/", "/u/Ann/", "/leaderboard/?board=trail", "/ladder/54/"]
    for language in in_each_language(page, server):
        for path in paths:
            page.goto(path)
            expect(page.locator("html")).to_have_attribute("lang", language)
            for size in at_each_size(page, [DESKTOP, (320, 640), PHONE]):
                assert page.evaluate(CUT_ANYWHERE) == [], (language, path, size)
            assert_accessible(page, in_the_dark=language == "en")

        ann.shown_stickers.all().delete()
        page.goto(fullest.get_absolute_url())
        expect(page.locator(".new-stickers")).to_have_css("position", "fixed")
        assert page.evaluate(CUT_ANYWHERE) == [], language
        assert out_of_sight(page, "#seat0 .card, .again .button") == {}, language
        assert misfits(page, SIZES, RESULT_PARTS) == {}, language
        page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})


def test_every_steps_card_fits_a_phone_and_leaves_the_map_half_of_it(browse, server):
    mia = walked(f.child(f.account(), head_start=4), 30)
    page = browse(None, mia, size=PHONE)
    for language in in_each_language(page, server):
        page.goto("/ladder/")
        for number in STEPS:
            page.dispatch_event(f"#step-{number}", "click")
            expect(page.locator("#step-name")).to_contain_text(f"{number}. ")
            fits = page.evaluate("""() => {
              const card = document.getElementById("step");
              return card.scrollWidth <= innerWidth && card.offsetHeight <= innerHeight / 2;
            }""")
            assert fits, (language, number)
