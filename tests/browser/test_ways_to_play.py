from playwright.sync_api import expect

from games import rules
from games.models import Game, Mover
from games.rules.cards import NUMBERS
from games.tables.services import waiting_room
from tests.support import factories as f
from tests.support.browser import MOVING, PHONE
from tests.support.servers import wait_until
from tests.support.table_page import (
    MOVES,
    button,
    expect_status,
    expect_version,
    go_live,
    offered,
    open_live,
    play_on,
    status,
    tap,
    version,
    with_time_stopped,
)

RECORD_SPEECH = "window.spoken = []; speechSynthesis.speak = (words) => spoken.push(words.text)"
RECORD_TONES = """window.tones = 0; const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { tones++; start.call(this, at) }"""


def choose(page, *labels, under=None):
    button(page, "Menu").click()
    if under:
        page.locator("#menu").get_by_text(under).click()
    for label in labels:
        page.locator("#menu").get_by_label(label).first.click()
    page.keyboard.press("Escape")


def looks(page):
    """How many different outlines my face-down spots have."""
    return page.evaluate(
        """new Set([...document.querySelectorAll(".front .back")]
             .map((card) => getComputedStyle(card))
             .map((style) => style.boxShadow + style.backgroundColor)).size"""
    )


def holds_a_number(view):
    return f.is_mid_chain(view) and NUMBERS.get(view.held, 0) > 1 and not view.layouts[0][0]


def test_guided_glows_and_counting_practice_nudges_gently_at_no_cost(browse):
    child = f.guest()
    game = f.playing_until(holds_a_number, child, f.guest())
    page = browse(None, child, size=PHONE)
    page.add_init_script(RECORD_SPEECH)
    go_live(page, game.get_absolute_url())
    assert looks(page) == 2
    choose(page, "Read the prompts aloud", "Counting practice")
    expect(page.locator("#prompt")).to_contain_text("Where does it go?")
    assert looks(page) == 1
    page.click("#s0-1")
    expect(page.locator("#help")).to_be_visible()
    spoken = page.evaluate("spoken")
    help_at = spoken.index("Good try! Let’s count the spots.")
    assert spoken[help_at - 1] == page.text_content("#prompt")
    assert f.fresh(game).version == game.version
    page.click(f"#s0-{NUMBERS[f.view_of(game).held]}")
    expect_version(page, game.version + 1)
    expect(page.locator("#help")).to_be_hidden()


def test_a_double_tap_never_makes_the_next_move_on_a_shared_device(browse):
    parent = f.guest()
    game = f.waiting(parent)
    waiting_room.add_extra(game.code, parent, "Mia")

    def trashes_what_mia_needs(view):
        return (
            view.turn == 0
            and view.held in NUMBERS
            and view.layouts[0][NUMBERS[view.held] - 1] in NUMBERS
            and not view.layouts[1][NUMBERS[view.held] - 1]
        )

    game = f.play(f.start(game), trashes_what_mia_needs)
    page = with_time_stopped(browse, game, parent, size=PHONE, reduced_motion=MOVING)
    page.click("#discard")
    expect(page.locator("#prompt")).to_contain_text("Mia, your turn! Take the")
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    tap(page, "draw")
    expect_version(page, game.version + 2)
    assert game.moves.last().text == "draw"


def test_quick_play_is_one_tap_a_turn(browse):
    user = f.guest()
    game = f.playing(user, "easy")
    page = open_live(browse, game, user)
    choose(page, "Quick", "Place my wilds for me")
    wait_until(lambda: game.seats.first().auto_wild)
    while wait_until(lambda: status(page) == "finished" or "draw" in offered(page)[1]):
        if status(page) == "finished":
            break
        seen = version(page)
        tap(page, "draw")
        wait_until(lambda seen=seen: version(page) > seen)
    assert {move.text for move in game.moves.filter(mover=Mover.PERSON)} == {"draw"}
    assert game.moves.filter(mover=Mover.QUICK).exists()


def test_a_parent_and_child_share_a_phone_while_a_grandparent_joins_by_link(browse):
    phone = browse("/", size=PHONE, reduced_motion=MOVING)
    button(phone, "Play with friends").click()
    phone.get_by_text("Add player here").click()
    phone.get_by_label("Their name").fill("Mia")
    phone.keyboard.press("Enter")
    expect(phone.locator("#players")).to_be_focused()
    mia = phone.locator(".players > li", has_text="Mia")
    mia.locator("summary").click()
    mia.get_by_label("Head start").select_option("3")
    mia.get_by_label("Goes first").check()
    far_away = browse(phone.url)
    far_away.get_by_label("Your name").fill("Grandma")
    expect(far_away.locator(".players")).to_contain_text("Head start: 3 spots")
    expect(far_away.locator(".players")).to_contain_text("Starts")
    button(far_away, "Join").click()
    expect(phone.locator(".players")).to_contain_text("Grandma")
    button(phone, "Start game").click()
    expect(phone.locator("#prompt")).to_have_text("Mia, your turn! Tap the deck.")
    expect(phone.locator(".front .card")).to_have_count(3)
    expect(far_away.locator("#prompt")).to_have_text("Mia’s turn")

    def tap_as_the_seat_in_front(page, move):
        expect(page.locator(".front .turn")).to_be_visible()
        tap(page, move)

    game = Game.objects.get()
    play_on(phone, far_away, act=tap_as_the_seat_in_front, until=lambda: f.view_of(game).turns > 3)
    phone.emulate_media(reduced_motion="reduce")  # the phone has been passed on both ways
    play_on(phone, far_away, act=tap_as_the_seat_in_front)


def test_a_whole_game_by_keyboard_with_focus_kept_and_each_move_announced_once(browse):
    user = f.guest()
    game = f.playing_until(
        lambda v: v.turn == 0 and v.held == "STEAL" and len(rules.legal_moves(v)) > 1,
        user,
        f.guest(),
        edition="bicycle",
    )
    pages = [
        open_live(browse, game, user, reduced_motion=MOVING),
        open_live(browse, game, game.seats.last().user),
    ]
    pages[0].evaluate(
        """window.heard = []; new MutationObserver((changes) => changes.forEach((change) =>
             change.addedNodes.forEach((line) => heard.push(line.textContent))))
           .observe(document.getElementById("announcer"), { childList: true })"""
    )
    news = []

    def press(page, move):
        if news:
            assert pages[0].evaluate("document.activeElement !== document.body")
        if len(news) == 12:
            pages[0].emulate_media(reduced_motion="reduce")
        news.append(pages[0].text_content("#news"))
        verb, *numbers = move.split()
        keys = {"draw": ["d"], "take": ["T"], "discard": ["t"], "steal": ["ArrowRight", "Enter"]}
        for key in keys.get(verb) or [numbers[0][-1]]:
            page.keyboard.press(key)

    play_on(*pages, act=press)
    told = [*news[1:], pages[0].text_content("#news")]
    assert [line for line in pages[0].evaluate("heard") if line in told] == told
    pages[0].keyboard.press("l")
    assert "’s cards. Spot 1: " in pages[0].evaluate("heard.at(-1)")
    pages[0].focus("#result")
    while pages[0].evaluate("document.activeElement.textContent.trim()") != "Rematch":
        pages[0].keyboard.press("Tab")
    pages[0].keyboard.press("Enter")
    expect_status(pages[0], "playing")


def test_cards_fly_unless_motion_is_reduced(browse):
    for motion, flies in (("no-preference", True), ("reduce", False)):
        user = f.guest()
        game = f.playing_until(f.is_mid_chain, user, f.guest())
        page = open_live(browse, game, user, reduced_motion=motion)
        page.evaluate(
            """window.flown = 0; new MutationObserver(() => flown++)
               .observe(document.getElementById("effects"), { childList: true })"""
        )
        page.click(MOVES)
        expect_version(page, game.version + 1)
        assert (page.evaluate("flown") > 0) == flies
        expect(page.locator("#effects .card")).to_have_count(0)


def test_the_title_calls_me_and_preferences_are_remembered(browse):
    ann, bob = f.guest(), f.guest()
    game = f.playing_until(lambda v: v.turn == 0 and v.held == "AS", ann, bob)
    page = browse(None, ann)
    page.add_init_script(RECORD_TONES)
    go_live(page, game.get_absolute_url())
    assert page.title() == "Your turn! · Trash"
    page.click(".front button:not([name=move])")
    wait_until(lambda: page.click(".front button:not([name=move])") or page.evaluate("tones"))
    choose(page, "Sounds", "Show an ace as 1")
    wait_until(lambda: f.chosen_preferences(ann) == {"sound": False, "aceAsOne": True})
    page.reload()
    assert (
        page.evaluate("getComputedStyle(document.querySelector('#held b'), '::before').content")
        == '"1"'
    )
    play_on(page, until=lambda: f.fresh(game).turn == 1)
    expect(page).to_have_title("Classic · One hand · Trash")
    assert page.evaluate("tones") == 0


def test_reactions_show_unless_muted(browse):
    people = [f.guest() for _ in range(3)]
    game = f.playing(*people)
    sender, listener, muted = (open_live(browse, game, user) for user in people)
    choose(muted, "Show reactions", under="On this device")
    muted.evaluate(
        """addEventListener("table:message", ({ detail }) => {
             if (detail.includes("Hello!"))
               window.shown = { bubbles: document.querySelectorAll(".reaction").length } })"""
    )
    button(sender, "React").click()
    button(sender, "Hello!").click()
    expect(listener.locator(".reaction")).to_contain_text(f"{people[0].guest_name}: Hello!")
    assert wait_until(lambda: muted.evaluate("window.shown")) == {"bubbles": 0}
