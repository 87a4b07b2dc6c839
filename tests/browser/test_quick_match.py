"""Quick match between real pages, whose people come and go."""

from playwright.sync_api import expect

from games.models import Game, Presence, Status
from games.tables.services.quick_match import quick_match
from games.tables.services.rematches import rematch
from tests.support import factories as f
from tests.support.servers import wait_until
from tests.support.table_page import button, expect_status, go_live, open_live

SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def waiting(browse, user):
    page = browse("/lobby/", user)
    button(page, "Quick match").click()
    page.wait_for_url("**/t/**")
    wait_until(lambda: page.evaluate("window.isLive"))
    return page


def has_gone(user):
    """Their leases were ended, and did not merely run out."""
    wait_until(lambda: not Presence.objects.filter(user=user).exists())


def test_someone_who_reads_the_rules_is_not_dealt_in_and_is_paired_on_coming_back(browse):
    ann, bob = f.account(), f.account()
    first = waiting(browse, ann)
    table = first.url
    first.get_by_role("link", name="Rules").click()
    has_gone(ann)
    second = waiting(browse, bob)
    assert second.url != table
    first.go_back()
    for page in (first, second):
        expect_status(page, "playing")
        expect(page).to_have_url(table)


def test_a_hidden_tab_is_not_dealt_in_until_it_is_looked_at(browse):
    ann = f.account()
    page = waiting(browse, ann)
    page.evaluate(SET_HIDDEN, True)
    has_gone(ann)
    other = waiting(browse, f.account())
    assert not Game.objects.filter(status=Status.PLAYING).exists()
    page.evaluate(SET_HIDDEN, False)
    for each in (page, other):
        expect_status(each, "playing")


def test_a_page_that_falls_silent_stops_counting_as_looking(browse):
    ann = f.account()
    page = browse(None, ann)
    said = []
    page.clock.install()
    page.on("websocket", lambda socket: socket.on("framesent", lambda text: said.append(text)))
    go_live(page, quick_match(ann).get_absolute_url())
    wait_until(lambda: page.evaluate("1") and '{"looking":true}' in said)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    has_gone(ann)
    assert quick_match(f.account()).status == Status.WAITING


def test_without_scripts_a_moved_player_follows_their_seat(browse):
    ann, bob = f.account(), f.account()
    first = quick_match(ann)
    Presence.objects.all().delete()
    page = browse("/lobby/", bob, java_script_enabled=False)
    button(page, "Quick match").click()
    page.wait_for_url("**/t/**")
    browse(first.get_absolute_url(), ann)
    page.wait_for_url(f"**{first.get_absolute_url()}*")
    expect_status(page, "playing")


def test_leaving_goes_to_the_lobby(browse):
    page = waiting(browse, f.account())
    button(page, "Leave this table").click()
    expect(page.locator("h1")).to_have_text("Lobby")


def test_a_strangers_rematch_does_not_deal_in_someone_whose_tab_is_hidden(browse):
    ann, bob = f.guest(), f.guest()
    quick_match(ann)
    game = quick_match(bob)
    page = open_live(browse, game, ann)
    f.play(game)
    expect_status(page, "finished")
    page.evaluate(SET_HIDDEN, True)
    wait_until(lambda: game.seats.get(user=ann).is_away)
    assert Game.objects.get(code=rematch(game.code, bob)).status == Status.WAITING
