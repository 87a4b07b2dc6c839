"""A change is saved, or comes back, or is plainly said to have failed."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_stray_taps import first_to_fill_up
from tests.puzzles.support import DAY
from tests.support import factories as f
from tests.support.browser import MOVING, PHONE
from tests.support.servers import wait_until
from tests.support.table_page import MOVES, button, go_live, open_live

# As on a phone that is too busy to draw it.
STALLED_FADE = """const animate = Element.prototype.animate;
Element.prototype.animate = function (...how) {
  const animation = animate.apply(this, how);
  if (this.id === "result") (window.fade = animation).pause();
  return animation;
}"""


def test_sending_one_form_loses_nothing_typed_in_another_but_a_password(browse):
    page = browse("/accounts/settings/", f.account("Ann"))
    email = page.locator("form", has=button(page, "Save email"))
    email.locator("[type=email]").fill("ann@example.org")
    email.locator("[type=password]").fill(f.PASSWORD)
    page.fill("#name-username", "Annie")
    button(page, "Change name").click()
    expect(page.locator("h1")).to_have_text("Annie")
    expect(email.locator("[type=email]")).to_have_value("ann@example.org")
    expect(email.locator("[type=password]")).to_have_value("")
    expect(email.get_by_text("not saved yet")).to_be_visible()
    expect(page.get_by_text("not saved yet")).to_have_count(1)
    assert page.evaluate("sessionStorage['trash.drafts']") is None


@pytest.mark.parametrize(
    "fail",
    [
        lambda route: route.abort(),
        lambda route: route.fulfill(status=502),
        lambda route: route.fulfill(status=503, body="<h1>Down</h1>"),
    ],
    ids=["no network", "a proxy's 502", "a proxy's 503"],
)
def test_a_change_in_the_menu_that_fails_is_said_in_sight_and_undone(browse, fail):
    def expect_failure(label, was_checked):
        page.click("#open-menu")
        page.get_by_label(label, exact=True).click()
        expect(page.locator("#notice")).to_contain_text("There was no answer")
        expect(page.locator("#menu")).to_be_hidden()
        expect(page.get_by_label(label, exact=True)).to_be_checked(checked=was_checked)
        page.evaluate("notice.replaceChildren()")

    me = f.guest()
    page = open_live(browse, f.playing(me, f.guest()), me, size=PHONE)
    page.expects_errors = True
    page.route(
        "**/*", lambda route: (fail if route.request.post_data else type(route).continue_)(route)
    )
    expect_failure("Sounds", True)
    expect_failure("Fast", False)
    page.goto(f"/daily/{DAY}/")
    expect_failure("Show an ace as 1", False)


def test_the_server_sets_the_themes_cookie(browse):
    page = browse("/rules/")
    with page.expect_response("**/theme/") as reply:
        button(page, "Light or dark").click()
    assert reply.value.header_value("set-cookie").startswith("theme=dark;")
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")


def test_the_offer_of_a_win_can_be_put_away_and_taken_later(browse):
    ann = f.account()
    game = f.time_out(f.playing(f.account(), ann, turn_seconds=180, length="match"), 0)
    page = open_live(browse, game, ann, size=PHONE)
    page.get_by_label("Keep waiting").click()
    expect(page.locator("#claim-win")).to_be_hidden()
    page.click("#open-menu")
    page.get_by_label("Counting practice").check()  # which draws the whole table again
    expect(page.locator(".counting-style")).to_be_attached()
    expect(page.locator("#claim-win")).to_be_hidden()
    button(page, "Claim the win").click()
    expect(page.locator("#headline")).to_have_text("You win!")
    expect(page.locator("#menu")).to_be_hidden()


def test_the_results_guard_lasts_until_its_fade_has_really_ended(browse):
    ann = f.account()
    game = f.playing_until(first_to_fill_up, ann, f.account())
    page = browse(None, ann, PHONE, reduced_motion=MOVING)
    page.clock.install()
    page.add_init_script(STALLED_FADE)
    go_live(page, game.get_absolute_url())
    page.click(MOVES)
    wait_until(lambda: page.evaluate("Boolean(window.fade)"))
    page.clock.run_for(2200)
    expect(page.locator("#result")).to_have_attribute("data-too-soon", "")
    page.evaluate("fade.finish()")
    expect(page.locator("#result")).not_to_have_attribute("data-too-soon", "")


def test_a_device_that_a_new_password_logs_out_is_told_and_gets_its_seat_back(browse):
    ann = f.account("Ann")
    game = f.playing(ann, f.account())
    page = open_live(browse, game, ann, size=PHONE)
    page.expects_errors = True
    ann.set_password(f.PASSWORD)
    ann.save()
    page.click(MOVES)
    expect(page.get_by_text("because your password was changed")).to_be_visible()
    page.fill("[name=username]", "Ann")
    page.fill("[name=password]", f.PASSWORD)
    button(page, "Log in").click()
    expect(page.locator("#table[data-seated]")).to_be_visible()


def test_a_joiners_tab_follows_the_rules_in_its_title(browse):
    host, joiner = f.account(), f.account()
    game = f.waiting(host, joiner)
    page = open_live(browse, game, joiner)
    before = page.title()
    hosts = open_live(browse, game, host)
    hosts.click("#change > summary")
    hosts.get_by_role("radio", name="Bicycle").click()
    expect(page).not_to_have_title(before)
    after = page.title()
    page.reload()
    assert page.title() == after
