from playwright.sync_api import expect

from games.models import FirstTap
from games.models.counting import TRASH
from games.rules.cards import NUMBERS
from games.tables.services.absence import refresh_tables
from tests.counting.scenes import counting, fits, is_dead, may_be_trashed
from tests.support import factories as f
from tests.support.browser import MOVING, PHONE, assert_accessible
from tests.support.servers import wait_until
from tests.support.table_page import expect_version, go_live, open_live

RECORD_SPEECH = "window.spoken = []; speechSynthesis.speak = (words) => spoken.push(words.text)"
# The clock stands still, so that a busy machine cannot part the two halves.
TAP_AGAIN_ON_NEXT_CARD = """(card) => {
  const version = document.getElementById("version").value;
  const at = performance.now();
  performance.now = () => at;
  addEventListener("table:message", () => {
    if (window.hasTappedAgain || document.getElementById("version").value === version) return;
    card.click();
    window.hasTappedAgain = true;
  });
  card.click();
}"""


def noted():
    return list(FirstTap.objects.values_list("number", "tapped"))


def test_help_counts_the_dots_then_the_spots_then_shows_the_place(browse):
    game, child = counting("dots", fits(2))
    page = browse(None, child, size=PHONE, reduced_motion=MOVING)
    page.add_init_script(RECORD_SPEECH)
    go_live(page, game.get_absolute_url())
    page.keyboard.press("2")
    expect(page.locator("#notice")).to_contain_text("arrow keys")
    page.click("#s0-4")
    expect(page.locator("#help")).to_have_text("Now tap spot 2.")
    assert page.evaluate("spoken.filter(Boolean)")[-7:] == [
        *("Good try! Let’s count the dots.", "1", "2"),
        *("Now let’s count the spots.", "1", "2", "Now tap spot 2."),
    ]
    assert page.locator("[data-place]").count() == 0

    revision = page.get_attribute("#table-state", "data-revision")
    game.seats.filter(index=1).update(nickname="Dad")
    refresh_tables(child)
    expect(page.locator("#table-state")).not_to_have_attribute("data-revision", revision)
    expect(page.locator("#help")).to_be_visible()
    expect(page.locator(".front [data-count]")).to_have_count(2)

    page.click("#s0-5")
    expect(page.locator("#s0-2[data-place]")).to_be_visible()
    assert_accessible(page)
    page.click("#s0-2")
    expect_version(page, game.version + 1)
    expect(page.locator(".board :is([data-count], [data-place]), #help:visible")).to_have_count(0)
    assert noted() == [(2, 4)]


def test_a_card_that_fits_is_trashed_only_after_the_help_and_a_double_tap_is_one(browse):
    game, child = counting("blank", may_be_trashed, edition="bicycle")
    page = open_live(browse, game, child, size=PHONE)
    page.click("#stock")
    expect(page.locator("#notice")).to_contain_text("Where does it go?")
    page.locator("#discard").evaluate("(card) => { card.click(); card.click() }")
    wait_until(noted)
    assert page.locator("[data-place]").count() == 0
    page.click("#discard")
    expect(page.locator("#help")).to_have_text("It goes here! Or you can trash it.")
    assert f.fresh(game).version == game.version
    page.click("#discard")
    expect_version(page, game.version + 1)
    assert noted() == [(NUMBERS[f.view_of(game).discard[-1]], TRASH)]


def test_the_second_half_of_a_double_tap_is_no_answer_to_the_next_card(browse):
    game, child = counting("blank", lambda view: f.is_mid_chain(view) and view.chain == 1)
    view = f.view_of(game)
    page = open_live(browse, game, child, size=PHONE, reduced_motion=MOVING)
    page.locator("[name=move]").evaluate(TAP_AGAIN_ON_NEXT_CARD)
    wait_until(lambda: page.evaluate("window.hasTappedAgain"))
    assert page.locator("#help:visible, #notice p").count() == 0
    assert noted() == [(NUMBERS[view.held], NUMBERS[view.held])]


def test_a_dead_number_leads_to_the_trash(browse):
    game, child = counting("counting", is_dead)
    number = NUMBERS[f.view_of(game).held]
    page = open_live(browse, game, child, size=PHONE)
    page.click(f"#s0-{number}")
    expect(page.locator("#help")).to_contain_text(f"Well counted! Spot {number} is already filled.")
    page.click("#discard[data-place]")
    expect_version(page, game.version + 1)
    assert noted() == []


def test_with_no_socket_a_wrong_tap_that_never_arrives_is_noted_with_the_move(browse):
    game, child = counting("blank", fits(7))
    page = browse(None, child, size=PHONE)
    page.route_web_socket("**/ws/**", lambda socket: None)
    page.route(
        "**/move/",
        lambda r: (
            r.fulfill(status=204) if r.request.post_data.startswith("tap=") else r.continue_()
        ),
    )
    page.goto(game.get_absolute_url())
    page.click("#s0-3")
    expect(page.locator("#help")).to_be_visible()
    page.click("#s0-7")
    expect_version(page, game.version + 1)
    assert noted() == [(7, 3)]
