from django.utils import timezone
from playwright.sync_api import expect

from games.models import Game
from games.tables.queries.pace import ABSENT_AFTER
from games.tables.services import absence, presence
from tests.support import factories as f
from tests.support.servers import wait_until
from tests.support.table_page import (
    button,
    expect_status,
    expect_version,
    go_live,
    open_live,
    play_on,
    tap,
)


class Tunnel:
    """Stands between a page and its sockets. Those open when it is `cut` go silent, unclosed."""

    def __init__(self, page):
        self.sockets, self.dead, self.sent = [], 0, []
        page.route_web_socket("**/ws/**", self._connect)

    def cut(self):
        self.dead = len(self.sockets)

    def _connect(self, socket):
        number, server = len(self.sockets), socket.connect_to_server()
        self.sockets.append(socket)
        socket.on_message(lambda m: (self.sent.append(m), number < self.dead or server.send(m)))
        server.on_message(lambda m: number < self.dead or socket.send(m))


def two_players(first=1, **options):
    ann, bob = f.guest(), f.guest()
    return f.playing(ann, bob, first=first, **options), ann, bob


def draw(game):
    return f.play(game, lambda view: view.held)


def test_the_page_says_it_is_offline_and_catches_up_by_itself(browse):
    game, ann, _ = two_players()
    page = open_live(browse, game, ann)
    page.expects_errors = True
    page.context.set_offline(True)
    expect(page.locator("#offline")).to_be_visible()
    game = f.play(game, lambda view: view.turn == 0)
    page.context.set_offline(False)
    expect_version(page, game.version)
    expect(page.locator("#offline")).to_be_hidden()


def test_a_socket_that_died_while_the_phone_slept_is_replaced_within_five_seconds(browse):
    game, ann, _ = two_players()
    page = browse(None, ann)
    page.clock.install()
    tunnel = Tunnel(page)
    go_live(page, game.get_absolute_url())
    # The page's own clock stands still, but for the time that it is given here.
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 8)
    tunnel.cut()
    draw(game)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    page.clock.run_for(3000)
    expect_version(page, 1)
    wait_until(lambda: page.evaluate("1") and len(tunnel.sockets) == 2)


def test_a_tap_shows_at_once_and_gets_through_a_dead_socket(browse):
    game, ann, _ = two_players(first=0)
    page = browse(None, ann)
    tunnel = Tunnel(page)
    go_live(page, game.get_absolute_url())
    tunnel.cut()
    assert "taken" in page.evaluate("stock.click(), stock.className")
    expect_version(page, 1)
    assert '{"move":"draw","version":"0"}' in tunnel.sent
    assert game.moves.count() == 1


def test_a_normal_close_is_followed_by_a_reconnect(browse):
    game, ann, _ = two_players()
    page = browse(None, ann)
    tunnel = Tunnel(page)
    go_live(page, game.get_absolute_url())
    tunnel.sockets[0].close(code=1000)
    wait_until(lambda: page.evaluate("1") and len(tunnel.sockets) == 2)
    draw(game)
    expect_version(page, 1)


def test_a_move_between_page_load_and_connect_is_not_missed(browse):
    game, ann, _ = two_players()
    page = browse(None, ann)
    page.route("**/state/**", lambda route: route.fulfill(status=204))

    def move_first(route):
        draw(game)
        route.continue_()

    page.route("**/tables/main.js", move_first)
    assert 'data-version="0"' in page.goto(game.get_absolute_url()).text()
    expect_version(page, 1)


def test_where_sockets_are_blocked_play_goes_on_by_post_and_polling(browse):
    game, ann, bob = two_players(spots=2)
    blocked = browse(None, ann)
    blocked.route_web_socket("**/ws/**", lambda socket: socket.close(code=1011))
    blocked.goto(game.get_absolute_url())
    play_on(blocked, open_live(browse, game, bob))
    assert game.moves.filter(seat=0).exists()
    expect(blocked.locator("#offline")).to_be_hidden()


def test_a_guest_who_signs_up_in_another_tab_plays_on_in_this_one(browse):
    game, ann, _ = two_players(first=0)
    page = open_live(browse, game, ann)
    other_tab = page.context.new_page()
    other_tab.goto("/accounts/signup/")
    other_tab.fill("[name=username]", "Ann")
    other_tab.fill("[type=password]", f.PASSWORD)
    other_tab.keyboard.press("Enter")
    expect(page.locator(".front .who")).to_contain_text("Ann")
    tap(page, "draw")
    expect_version(page, 1)


def test_the_clock_shows_and_a_seat_can_be_taken_back_from_the_computer(browse):
    game, ann, _ = two_players(is_public=True, turn_seconds=180)
    page = open_live(browse, game, ann)
    seconds = int(page.inner_text("#clock").removesuffix(" s"))
    assert round(seconds / 180) == 1
    wait_until(lambda: int(page.inner_text("#clock").removesuffix(" s")) < seconds)
    absence.hand_to_bot(game.code, None, game.seats.first().pk)
    button(page, "Take my seat back").click()
    expect(page.locator(".take-back")).to_be_hidden()
    assert game.seats.first().left_at is None


def test_the_host_hands_an_absent_guest_to_the_computer_and_sends_them_their_seat(browse):
    ann, bob = f.guest(), f.guest()
    game = f.playing(ann, bob, first=1)
    game.seats.filter(user=bob).update(nickname="Grandma")
    presence.sweep(timezone.now() + presence.LEASE)
    Game.objects.update(active_at=timezone.now() - ABSENT_AFTER)
    host = open_live(browse, game, ann)
    expect(host.locator("#prompt")).to_contain_text("Grandma is away")
    button(host, "Menu").click()
    host.get_by_text("Has someone gone?").click()
    button(host, "Let the computer play for Grandma").click()
    expect(host.locator("#prompt")).to_contain_text("Your turn")
    host.get_by_role("link", name="Send Grandma a seat link").click()
    tablet = browse(host.input_value("#link"))
    button(tablet, "Take my seat back").click()
    expect(tablet.locator(".front .who")).to_contain_text("You · Grandma")


def test_resigning_asks_first_and_a_rematch_takes_everyone_along(browse):
    game, ann, bob = two_players()
    f.play(game, lambda view: view.turns == 2)
    leaver, stayer = open_live(browse, game, ann), open_live(browse, game, bob)
    button(leaver, "Resign").click()
    expect(leaver.locator("h1")).to_have_text("Give up this game?")
    button(leaver, "Resign").click()
    expect(stayer.locator("#headline")).to_have_text("You win!")
    expect_status(leaver, "finished")
    button(stayer, "Rematch").click()
    following = wait_until(lambda: Game.objects.exclude(pk=game.pk).first())
    for page in (leaver, stayer):
        page.wait_for_url(f"**{following.get_absolute_url()}")
        expect_status(page, "playing")
