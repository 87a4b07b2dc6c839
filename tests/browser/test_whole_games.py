import json

import pytest
from playwright.sync_api import expect

from games import rules
from games.models import Game
from tests.support import factories as f
from tests.support.browser import MOVING, PHONE, wait_for_worker
from tests.support.servers import Server, wait_until
from tests.support.slow_link import SlowLink
from tests.support.table_page import (
    MOVES,
    button,
    expect_status,
    expect_version,
    offered,
    open_live,
    play_on,
    status,
    tap,
)


def sign_up(page, name):
    page.get_by_role("link", name="Sign up").first.click()
    page.fill("[name=username]", name)
    page.fill("[type=password]", f.PASSWORD)
    page.keyboard.press("Enter")
    expect(page.locator("#table-state")).to_be_visible()


def test_two_people_meet_by_a_link_and_play_a_classic_match_to_the_leaderboard(browse):
    host = browse("/")
    button(host, "Play with friends").click()
    friend = browse(host.input_value("#link"), size=PHONE)
    button(friend, "Join").click()
    expect(host.locator(".players > li")).to_have_count(2)
    sign_up(host, "Maya")
    host.click("#change > summary")
    host.get_by_label("Short match").check()
    expect(friend.locator("#table-state")).to_have_text("Classic · Short match")
    button(host, "Start game").click()
    expect_status(friend, "playing")

    play_on(host, friend, until=lambda: host.is_visible("#hand-end"))
    for page in (host, friend):
        expect(page.locator("#hand-end h2")).to_contain_text("won hand 1!")
        assert sorted(page.locator("#hand-end li b").all_inner_texts()) == ["4 spots", "5 spots"]
    button(friend, "Menu").click()
    sign_up(friend, "Noor")
    play_on(host, friend)

    game = Game.objects.get()
    winner = game.seats.get(place=1).user.username
    expect(host.locator("#result .first")).to_contain_text(winner)
    friend.get_by_role("link", name="Replay", exact=True).click()
    friend.get_by_role("link", name="Was it fair?").click()
    friend.get_by_text("Check it without us").click()
    with friend.expect_download() as download:
        friend.get_by_role("link", name="Download the record").click()
    assert rules.check_record(json.loads(download.value.path().read_bytes())) == game.read_state()
    expect(browse("/leaderboard/").locator("main")).to_contain_text(winner)
    admin = browse("/admin/games/game/", f.account(is_staff=True, is_superuser=True))
    expect(admin.locator("#result_list")).to_contain_text(game.code)


def test_a_bicycle_game_with_a_steal_on_a_phone_and_a_desktop(browse):
    ann, bob = f.account("Ann"), f.guest()

    def can_steal(view):
        return view.turn == 0 and view.held == "STEAL" and len(rules.legal_moves(view)) > 1

    game = f.playing_until(can_steal, ann, bob, edition="bicycle")
    phone = open_live(browse, game, ann, size=PHONE, reduced_motion=MOVING)
    desktop, watcher = open_live(browse, game, bob), open_live(browse, game)
    made = play_on(phone, desktop, watcher)
    assert made[0].startswith("steal 1 ")
    assert made == list(game.moves.values_list("text", flat=True))[game.version :]
    assert watcher.inner_text("#headline").endswith("wins!")


def test_a_table_kept_up_by_pushes_is_the_same_as_a_fresh_load(browse):
    def has_a_last_turn(view):
        return view.hand == 1 and min(view.sizes) < 5

    ann, bob = f.guest(), f.guest()
    game = f.playing_until(has_a_last_turn, ann, bob, length="short", last_turn=True)
    pages = [open_live(browse, game, user) for user in (ann, bob)]
    play_on(*pages, until=lambda: f.view_of(game).turns == game.read_state().view.turns + 3)
    assert f.view_of(game).hand == 2
    # A page keeps its older turns, which the stored log has let go.
    outline = """[...document.querySelectorAll(":is(.board, #side, .bar) :not(input, noscript)")]
      .filter((e) => e.id !== "log" && !e.closest("#log li:nth-child(n + 10)"))
      .map((e) => [e.tagName, e.id, e.className, e.value, e.ariaLabel, e.textContent.trim()])"""
    for page in pages:
        fresh = page.context.new_page()
        fresh.goto(page.url)
        assert page.evaluate(outline) == fresh.evaluate(outline)


@pytest.fixture
def link(server):
    """Ask for it before `browse`, so that it outlasts the pages."""
    with SlowLink(server, round_trip=0) as running:
        yield running


def test_play_now_is_one_click_and_under_150_kilobytes_from_our_own_origin(link, browse):
    page = browse(None, size=PHONE, at=link, service_workers="allow", reduced_motion=MOVING)
    hosts = set()
    page.on("request", lambda request: hosts.add(request.url.split("/")[2]))
    page.goto("/", wait_until="networkidle")
    wait_for_worker(page)
    button(page, "Play now").click()
    tap(page, "draw")
    expect_version(page, 1)
    page.wait_for_load_state("networkidle")
    print(f"first visit: {link.downloaded} bytes")
    assert 50_000 < link.downloaded < 150_000
    assert hosts == {link.url.split("/")[2]}
    play_on(page)
    expect(button(page, "Change the game")).to_be_visible()


def test_a_whole_game_without_javascript(browse):
    user = f.guest()
    game = f.playing(user, "easy", spots=1, deal=3)
    page = browse(game.get_absolute_url(), user, java_script_enabled=False)
    turn_or_end = page.locator(f"{MOVES}, #result").first
    while turn_or_end.get_attribute("id") != "result":
        with page.expect_navigation():
            page.locator(MOVES).last.click(force=True)
    assert f.fresh(game).moves.filter(seat=0).exists()
    button(page, "Rematch").click()
    assert Game.objects.count() == 2


def test_a_reload_and_a_restart_in_mid_chain_keep_the_card_in_hand(browse):
    user = f.guest()
    game = f.playing_until(f.is_mid_chain, user, "easy", spots=3)
    with Server() as server:
        page = open_live(browse, game, user, at=server)
        page.expects_errors = True
        before = page.get_attribute("#held", "aria-label"), offered(page)
        page.reload()
        server.kill()
        expect(page.locator("#offline")).to_be_visible()
        server.start()
        expect(page.locator("#offline")).to_be_hidden()
        assert (page.get_attribute("#held", "aria-label"), offered(page)) == before
        play_on(page)


def test_the_lesson_teaches_each_idea_and_counts_for_nothing(browse):
    page, tips = browse("/", size=PHONE), []
    button(page, "Learn by playing").click()
    play_on(page, act=lambda page, move: (tips.append(page.inner_text("#recap")), tap(page, move)))
    for idea in ("starts with a draw", "That is a chain", "is trash", "Jacks are wild", "you win"):
        assert idea in " ".join(tips)
    assert (page.inner_text("#headline"), Game.objects.get().results.count()) == ("You win!", 0)
    button(page, "Play a real game").click()
    wait_until(lambda: status(page) == "playing")
    expect(page.locator(".front .card")).to_have_count(10)


def test_a_finished_game_replays_step_by_step(browse):
    game = f.finished(f.account(), "easy", length="short")
    page = browse(f"/t/{game.code}/replay/?move=4", reduced_motion=MOVING)
    page.get_by_label("Next move").click()
    expect_version(page, 5)
    assert page.url.endswith("?move=5")
    page.keyboard.press("ArrowLeft")
    expect_version(page, 4)
    page.get_by_label("Show hidden").check()
    expect(page.locator(".spots .back")).to_have_count(0)
    page.get_by_label("Jump to a hand").select_option(label="Hand 2")
    expect(page.locator("#table-state")).to_contain_text("Hand 2")
    page.get_by_label("Move", exact=True).fill(str(game.version - 2))
    expect_version(page, game.version - 2)
    button(page, "Play").click()
    expect_version(page, game.version)
    expect(button(page, "Play")).to_be_visible()
