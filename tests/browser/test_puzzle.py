"""On the fixed day, five spots hide 5 4 3 A 5."""

from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from playwright.sync_api import expect

from games.accounts.models import User
from games.models import PuzzleResult
from games.puzzles.deals import PRACTICE
from games.puzzles.sitting import written
from tests.browser.test_languages_fit import CUT_ANYWHERE
from tests.puzzles.support import DAY, puzzle_of
from tests.support import factories as f
from tests.support.browser import MOVING, PHONE, assert_accessible
from tests.support.fit import SIZES, misfits
from tests.support.servers import wait_until
from tests.support.table_page import button, tap

PAGE = f"/daily/{DAY}/"
PARTS = ".spots .card, .piles .card, #prompt, #coach, #result, .bar > *, .sizes a, .tools > *"
LOOK_AGAIN = "document.dispatchEvent(new Event('visibilitychange'))"
SPEAKING = "speechSynthesis.speak = ({ text }) => (window.spoken ??= []).push(text)"


def place(page, *spots):
    for spot in spots:
        made = int(page.get_attribute("#table", "data-made"))
        tap(page, f"place {spot}")
        expect_made(page, made + 1)


def expect_made(page, moves):
    expect(page.locator("#table")).to_have_attribute("data-made", str(moves))


def test_a_visitor_learns_solves_todays_puzzle_by_their_own_day_and_shares_it(browse):
    # At every hour, one of these has another date than the site.
    zone = "Pacific/Kiritimati" if datetime.now(ZoneInfo("UTC")).hour > 9 else "Pacific/Pago_Pago"
    permissions = ["clipboard-read", "clipboard-write"]
    their_day = datetime.now(ZoneInfo(zone)).date()
    page = browse(
        None, size=PHONE, timezone_id=zone, permissions=permissions, reduced_motion=MOVING
    )
    page.add_init_script("delete Navigator.prototype.share")
    page.goto("/daily/")
    expect(page.locator(".heading time")).to_have_attribute("datetime", str(their_day))

    page.get_by_role("link", name="How to play").click()
    place(page, *PRACTICE.solution)
    page.get_by_role("link", name="Back to the puzzle").click()
    day = date.fromisoformat(page.get_attribute(".heading time", "datetime"))
    place(page, *puzzle_of(5, day).solution)
    expect(page.locator("#result")).to_be_focused()
    expect(page.locator("#result")).to_contain_text("1 day in a row")
    assert PuzzleResult.objects.get().solved_on == day

    button(page, "Share").click()
    expect(page.locator("#notice")).to_contain_text("Message copied")
    message = page.evaluate("navigator.clipboard.readText()")
    assert "⭐⭐⭐ 5 spots" in message
    assert message.endswith(f"/daily/{day}/")
    page.get_by_role("button", name="Use it").click()
    expect(page.locator(".new-stickers")).to_contain_text("In use")
    page.get_by_role("link", name="Next puzzle").click()
    expect(page.locator("#table[data-back=jigsaw] .under")).to_have_count(7)


def test_a_child_fails_undoes_and_solves_by_keyboard_and_hears_it_all(browse):
    child = f.child(f.account(), preferences='{"speech": true}')
    page = browse("/", child, reduced_motion=MOVING)
    page.add_init_script(SPEAKING)
    page.goto(PAGE)
    for made, key in enumerate("3315", 1):
        page.keyboard.press(key)
        expect_made(page, made)
    expect(page.locator("#announcer")).to_contain_text("You filled spot 5 and found a 5.")
    expect(page.locator("#announcer")).to_contain_text("Spot 5 is already filled.")
    expect(page.locator("#s0-5.at-fault")).to_be_focused()
    assert "Dead end!" in page.evaluate("spoken.at(-1)")

    page.keyboard.press("u")
    expect_made(page, 2)
    page.reload()
    page.go_back()
    expect(page.locator("#table")).to_have_count(0)
    page.go_forward()
    expect_made(page, 2)
    page.keyboard.press("3")
    expect(page.locator("#notice")).to_have_text("A wild card needs a face-down spot.")
    page.keyboard.press("h")
    expect(page.locator("#s0-2.hinted")).to_be_visible()

    button(page, "Menu").click()
    page.get_by_label("Show an ace as 1").check()
    expect(page.locator("#s0-4 .under")).to_have_text("1")
    page.keyboard.press("Escape")
    page.keyboard.type("2415")
    expect(page.locator("#result")).to_contain_text("With 1 hint.")
    assert list(child.puzzle_results.values_list("hints", "undos")) == [(1, 1)]


def test_on_a_bad_link_planned_taps_are_played_a_double_tap_is_one_and_a_lost_one_is_told(browse):
    page = browse(PAGE, size=PHONE)
    page.expects_errors = True
    held = []
    page.route("**/daily/**", lambda route: held.append(route), times=1)
    for spot in (3, 3, 2, 2):  # the wild finds the 3, which goes on the same spot
        page.locator(f"#s0-{spot}").click()
    wait_until(lambda: page.evaluate("1") and held)
    held[0].continue_()
    expect_made(page, 3)
    expect(page.locator("#notice")).to_be_empty()
    place(page, 4, 1)

    page.route("**/daily/**", lambda route: route.abort(), times=1)
    tap(page, "place 5")
    expect(page.locator("#notice")).to_contain_text("did not get through")
    place(page, 5)
    assert (User.objects.count(), PuzzleResult.objects.count()) == (1, 1)


def test_a_tab_that_is_looked_at_again_catches_up_with_its_moves_and_its_day(browse):
    page = browse(PAGE, f.guest(), timezone_id=settings.TIME_ZONE)
    other = page.context.new_page()
    other.goto(PAGE)
    place(other, 3, 3)
    page.evaluate(LOOK_AGAIN)
    expect_made(page, 2)

    today = datetime.now(ZoneInfo(settings.TIME_ZONE))
    page.goto(f"/daily/{today.date()}/?size=7")
    page.clock.set_fixed_time(today + timedelta(days=1))
    page.evaluate(LOOK_AGAIN)
    expect(page).to_have_url("/daily/")


def test_without_scripts_a_puzzle_is_failed_undone_solved_and_shared(browse):
    page = browse(PAGE, size=PHONE, java_script_enabled=False)
    place(page, 1, 5)
    expect(page.locator("#prompt")).to_contain_text("Dead end!")
    button(page, "Undo").click()
    expect_made(page, 0)
    place(page, 3, 3)
    page.get_by_role("link", name="How to play").click()
    page.go_back()
    place(page, 2, 4, 1, 5)
    button(page, "Share").click()
    expect(page.locator("#tell-message")).to_be_visible()
    assert "⭐⭐▫️ 5 spots" in page.input_value("#tell-message")


def test_every_state_fits_and_is_accessible_in_every_language(browse, server):
    player = f.guest()
    today = datetime.now(ZoneInfo(settings.TIME_ZONE)).date()
    for size in (5, 7, 10):
        PuzzleResult.objects.create(user=player, day=today, size=size, solved_on=today)
    moves = written(puzzle_of(5, today).solution)
    player.puzzle_sittings.create(
        day=today, size=5, moves=moves, is_cleared=True, hints=2, is_replay=True
    )
    result = f"/daily/{today}/?size=10"
    tables = [
        f"{PAGE}?size=7&tool=hint",
        f"{PAGE}?size=10&moves=7-8&tool=hint",
        f"{PAGE}?size=5&moves=1-5",
        f"/daily/{today}/?size=5",
        result,
        "/daily/practice/",
        f"/daily/practice/?moves={written(PRACTICE.solution)}",
    ]
    page = browse(None, player, timezone_id=settings.TIME_ZONE)
    page.expects_errors = True  # a day with no puzzle is a 404
    faults = {}
    for language, _name in settings.LANGUAGES:
        cookie = {"name": settings.LANGUAGE_COOKIE_NAME, "value": language, "url": server.url}
        page.context.add_cookies([cookie])
        for path in (*tables, "/daily/calendar/", "/daily/2999-01-01/"):
            page.goto(path)
            page.evaluate("document.fonts.ready")
            found = misfits(page, SIZES, PARTS) if path in tables else {}
            page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
            if cut := page.evaluate(CUT_ANYWHERE):
                found["words"] = cut
            if found:
                faults[language, path] = found
            assert_accessible(page, in_the_dark=language == "en")
        page.goto(result)
        for opener in ("#open-menu", "#tell-them"):
            sheet = page.get_attribute(opener, "popovertarget")
            page.evaluate("(id) => document.getElementById(id).showPopover()", sheet)
            assert_accessible(page, in_the_dark=language == "en")
    assert not faults, "\n".join(f"{place}: {found}" for place, found in faults.items())
