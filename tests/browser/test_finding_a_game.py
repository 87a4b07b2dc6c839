from playwright.sync_api import expect

from games.models import Game
from games.tables.services import waiting_room
from tests.support import factories as f
from tests.support.browser import PHONE
from tests.support.table_page import button, expect_status, open_live


def test_everyone_sees_the_hosts_changes_at_once(browse):
    ann, bob = f.account("Ann"), f.account("Bob")
    game = f.waiting(ann, bob)
    host, friend = open_live(browse, game, ann), open_live(browse, game, bob)
    button(host, "Add computer").click()
    expect(friend.locator(".players")).to_contain_text("Easy computer")
    host.click("#change > summary")
    host.get_by_text("House rules", exact=True).click()
    host.get_by_label("Kings wild").check()
    host.get_by_label("One last turn").check()
    expect(host.locator("#problems")).to_contain_text("One last turn needs a match")
    expect(friend.locator(".tags")).to_contain_text("Jacks and kings wild")
    expect(host.get_by_label("One last turn")).to_be_focused()
    button(host, "Remove Bob").click()
    expect(friend.locator("#notice")).to_contain_text("no longer have a seat")
    button(friend, "Join").click()
    expect(friend.locator("h1")).to_have_text("You’re in!")
    button(host, "Leave this table").click()
    expect(button(friend, "Start game")).to_be_visible()
    expect(button(friend, "Close the table")).to_have_count(0)  # alone, leaving closes it
    waiting_room.join(game.code, ann)
    watcher = open_live(browse, game)
    button(friend, "Close the table").click()
    expect_status(watcher, "aborted")


def test_the_lobby_is_live_and_its_filters_make_an_address(browse):
    me = f.guest()
    game = f.playing(me, f.guest(), first=1)
    page = browse("/lobby/", me, size=PHONE)
    expect(page.locator("#open")).to_contain_text("nobody is waiting")
    expect(page.locator(".filters")).to_be_hidden()
    f.play(game, lambda view: view.turn == 0)
    table = f.waiting(f.account("Ann"), is_public=True)
    open_live(browse, table, table.host)
    expect(page.locator("#own")).to_contain_text("Your turn")
    expect(page.locator("#open")).to_contain_text("Ann")
    page.click("#filters")
    page.locator(".filters").get_by_label("Bicycle").check()
    expect(page.locator("#open")).to_contain_text("No open table fits")
    assert "edition=bicycle" in page.url
    page.locator(".filters").get_by_label("One hand").focus()
    f.waiting(f.account("Bob"), is_public=True, edition="bicycle")
    expect(page.locator("#open")).to_contain_text("Bob")
    expect(page.locator("#open")).not_to_contain_text("Ann")
    expect(page.locator(".filters").get_by_label("One hand")).to_be_focused()


def test_the_lobby_asks_while_it_has_no_socket_and_rests_while_it_is_hidden(browse):
    page = browse(None)
    page.add_init_script(
        """window.WebSocket = class extends WebSocket {
             constructor(address) { super(address); window.lastSocket = this; }
           };
           Object.defineProperty(document, "hidden", { get: () => Boolean(window.isHidden) });
           window.hide = (isHidden) => {
             window.isHidden = isHidden;
             document.dispatchEvent(new Event("visibilitychange"));
           }"""
    )
    page.goto("/lobby/")
    expect(page.locator("#open [name=form_key]")).to_have_count(0)  # so it has been pushed
    page.evaluate("hide(true)")
    assert page.evaluate("lastSocket.readyState >= WebSocket.CLOSING")
    f.waiting(f.account("Ann"), is_public=True, edition="bicycle")
    page.evaluate("hide(false)")
    expect(page.locator("#open")).to_contain_text("Ann")

    page = browse(None)
    page.route_web_socket("**/ws/lobby/**", lambda socket: None)
    page.goto("/lobby/?edition=classic")
    f.waiting(f.account("Bob"), is_public=True)
    expect(page.locator("#open")).to_contain_text("Bob")
    expect(page.locator("#open")).not_to_contain_text("Ann")


def test_two_strangers_meet_by_quick_match(browse):
    pages = browse("/lobby/"), browse("/lobby/")
    for page in pages:
        button(page, "Quick match").click()
    for page in pages:
        expect_status(page, "playing")
    # On a slow machine each may first get a table of their own, and be moved from it.
    assert Game.objects.exclude(started_at=None).get().seats.exclude(user=None).count() == 2


def test_an_invitation_copies_over_plain_http_and_its_code_can_be_typed(browse):
    game = f.waiting(f.guest())
    host = browse(None, game.host, PHONE, has_touch=True)
    host.add_init_script(
        """for (const name of ["clipboard", "share"]) delete Navigator.prototype[name];
           addEventListener("copy", () => { window.copied = String(getSelection()) })"""
    )
    host.goto(game.get_absolute_url())
    button(host, "Share").click()
    expect(host.locator("#notice")).to_contain_text("Link copied")
    assert host.evaluate("copied") == host.url
    host.click("#qr summary")
    expect(host.locator("#qr img")).to_have_js_property("complete", True)
    assert host.evaluate("document.querySelector('#qr img').naturalWidth") > 0
    friend = browse("/")
    friend.get_by_role("link", name="Have a code?").click()
    friend.get_by_label("Have a code?").fill(host.inner_text(".code").lower())
    button(friend, "Find table").click()
    expect(button(friend, "Join")).to_be_visible()
