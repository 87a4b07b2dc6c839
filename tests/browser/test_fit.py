import operator

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games import rules
from games.models import Seat
from games.tables.services import presence
from tests.support import dots
from tests.support import factories as f
from tests.support.browser import DESKTOP, MOVING, PHONE, assert_accessible
from tests.support.fit import RESULT_PARTS, SIZES, TABLE_PARTS, at_each_size, misfits, out_of_sight
from tests.support.servers import wait_until
from tests.support.table_page import button, open_live, tap

DESKTOP_AT_200_PERCENT = (640, 400)
SIDEWAYS = PHONE[::-1]
# Of the player's cards, the rival's and the piles, in pixels.
LEAST_CARD_WIDTHS = {
    PHONE: (62, 48, 58),
    (390, 844): (69, 69, 90),
    (820, 1180): (136, 120, 110),
    DESKTOP: (110, 96, 110),
    (1920, 1080): (160, 140, 160),
}

SMALLEST_NUMERAL = """Math.min(...[...document.querySelectorAll(".board .card:not(.special) b")]
  .map((words) => parseFloat(getComputedStyle(words).fontSize)))"""


def smallest_numeral(page):
    sizes = at_each_size(page, (PHONE, SIDEWAYS, (390, 844)))
    return min(page.evaluate(SMALLEST_NUMERAL) for _ in sizes)


def table_with_long_names(seats, wanted, **options):
    me = f.account("W" * 24)
    game = f.playing_until(wanted, me, *[f.guest() for _ in range(seats - 1)], **options)
    Seat.objects.exclude(user=me).update(nickname="Wilhelmina Wolfeschlegel")
    presence.sweep(timezone.now() + presence.LEASE)  # "away" takes room too
    return game, me


@pytest.mark.parametrize("seats", [2, 3, 4, 5, 6])
def test_the_table_fits_every_screen_with_long_names(browse, seats):
    game, me = table_with_long_names(
        seats, lambda v: f.is_mid_chain(v) and v.turns, turn_seconds=180
    )
    page = open_live(browse, game, me)
    assert misfits(page, [*SIZES, DESKTOP_AT_200_PERCENT]) == {}
    f.play(game, lambda view: view.turn == 1)
    page.reload()
    assert misfits(page) == {}
    for winner in (0, seats - 1):
        rivals = [seat.user for seat in game.seats.exclude(user=me)]
        over = f.playing_until(lambda view, seat=winner: view.winner == seat, me, *rivals)
        over.seats.exclude(user=me).update(nickname="Wilhelmina Wolfeschlegel")
        page.goto(over.get_absolute_url())
        for size in (*SIZES, DESKTOP_AT_200_PERCENT):
            assert misfits(page, [size], RESULT_PARTS) == {}
            assert out_of_sight(page, f"#seat{winner} .card, .again .button", [size]) == {}


def test_two_seats_use_the_screen(browse):
    game, me = table_with_long_names(2, f.is_mid_chain)
    page = open_live(browse, game, me)
    for (width, height), least in LEAST_CARD_WIDTHS.items():
        page.set_viewport_size({"width": width, "height": height})
        widths = page.evaluate("""["s0-1", "s1-1", "stock"]
          .map((id) => document.getElementById(id).offsetWidth)""")
        assert all(map(operator.ge, widths, least)), (width, height, widths)
    assert misfits(page, [(1024, 768), (1180, 640), (700, 900)]) == {}


def test_every_score_of_a_match_is_in_sight(browse):
    me = f.guest()
    page = browse(None, me)
    for edition, most in (("classic", 6), ("bicycle", 4)):
        for seats in range(2, most + 1):
            rivals = [f.guest() for _ in range(seats - 1)]
            page.goto(f.playing(me, *rivals, edition=edition, length="match").get_absolute_url())
            expect(page.get_by_role("img", name="Score: 0 of 10")).to_have_count(seats)
            assert misfits(page, [PHONE], ".score, .to-go, .name, .card") == {}, (edition, seats)
            assert out_of_sight(page, ".score") == {}, (edition, seats)


def test_a_childs_result_comes_into_view_and_says_its_buttons(browse):
    def about_to_win(view):
        moves = rules.legal_moves(view)
        is_last = view.turn == 0 and view.layouts[0].count(None) == 1
        return is_last and moves[0].startswith("place")

    child = f.chosen(f.child(f.account()))
    game = f.playing_until(about_to_win, child, "easy", "easy", wild="")
    page = open_live(browse, game, child, size=PHONE, reduced_motion=MOVING)
    page.evaluate("() => { speechSynthesis.speak = ({ text }) => { window.said = text } }")
    tap(page, rules.legal_moves(f.view_of(game))[0])
    expect(page.locator("#result")).to_be_visible()
    wait_until(lambda: not page.evaluate("document.getAnimations().length"))
    assert out_of_sight(page, "#seat0 .card", [PHONE]) == {}

    def says(name):
        page.locator("#result").focus()
        button(page, name).focus()
        return page.evaluate("window.said") == name

    wait_until(lambda: says("Change the game"))


def test_the_check_notices_a_table_that_does_not_fit(browse):
    game, me = table_with_long_names(6, f.is_mid_chain)
    assert "scrolls" in misfits(open_live(browse, game, me), [(180, 320)])[180, 320]


@pytest.mark.parametrize(("edition", "most"), [("classic", 6), ("bicycle", 4)])
def test_numerals_can_be_read_and_the_replay_fits_with_any_number_of_seats(browse, edition, most):
    me = f.guest()
    page = browse(None, me)
    for seats in range(2, most + 1):
        game = f.playing_until(
            lambda view: view.turns > 6, me, *[f.guest() for _ in range(seats - 1)], edition=edition
        )
        page.goto(game.get_absolute_url())
        assert smallest_numeral(page) >= 13, seats
        page.goto(f"{f.play(game).get_absolute_url()}replay/?move=20&reveal=on")
        assert smallest_numeral(page) >= 13, seats
        parts = f"{TABLE_PARTS}, #open-turns, #controls :is(.tool, .check, .scrub > *)"
        assert misfits(page, [*SIZES, SIDEWAYS], parts) == {}, seats


@pytest.mark.drawn
@pytest.mark.parametrize("scale", [1, 2.625])
def test_a_bicycle_card_has_as_many_dots_as_its_number(browse, scale):
    page = browse(size=(1300, 1000), device_scale_factor=scale)
    dots.assert_counts(page.evaluate(dots.LAY_OUT, dots.WIDTHS), page.screenshot)


def test_the_steal_picker_says_how_near_every_rival_is_to_winning(browse):
    def one_rival_has_nothing(view):
        victims = {move.split()[1] for move in rules.legal_moves(view) if move.startswith("steal")}
        return view.turn == 0 and len(victims) == 2

    game, me = table_with_long_names(4, one_rival_has_nothing, edition="bicycle")
    page = open_live(browse, game, me, size=PHONE)
    for seat, layout in enumerate(f.view_of(game).layouts):
        count = page.locator(f"#to-go{seat}")
        expect(count).to_be_in_viewport(ratio=0.99)
        expect(count).to_contain_text(f"{layout.count(None)} to go")
    assert misfits(page) == {}


def test_the_turns_open_after_the_game_and_in_a_replay(browse):
    me = f.account()
    url = f.finished(me, "easy").get_absolute_url()
    page = browse(None, me)
    for path in (url, f"{url}replay/?move=20"):
        page.goto(path)
        for _ in at_each_size(page, [PHONE, (844, 390), (820, 1180)]):
            expect(page.locator("#log li").first).to_be_hidden()
            button(page, "Turns").click()
            expect(page.locator("#log li").first).to_be_in_viewport()
            page.keyboard.press("Escape")


def test_the_buttons_of_a_table_and_of_a_replay_show_words(browse):
    def words():
        return page.evaluate("""[...document.querySelectorAll(".tool > .icon ~ span")]
          .filter((word) => word.offsetWidth > 10).map((word) => word.innerText)""")

    me = f.account()
    game = f.playing(me, f.guest())
    page = browse(game.get_absolute_url(), me)
    for _ in at_each_size(page, [PHONE, DESKTOP]):
        assert words() == ["React", "Resign", "Menu"]
    f.play(game)
    for _ in at_each_size(page, [PHONE, DESKTOP]):
        page.goto(f"{game.get_absolute_url()}replay/")
        assert {"Was it fair?", "Result", "First", "Previous", "Play", "Next", "Last"} < {*words()}
        button(page, "Play").click()
        assert {"Play", "Pause"} & set(words()) == {"Pause"}


def test_a_notice_keeps_clear_of_the_offline_banner(browse):
    me = f.guest()
    page = open_live(browse, f.playing(me, f.guest()), me)
    page.expects_errors = True
    page.context.set_offline(True)
    expect(page.locator("#offline")).to_be_visible()
    # A real one clears itself after a while, which would make this a race.
    page.evaluate("""const notice = document.getElementById("notice");
      notice.replaceWith(Object.assign(notice.cloneNode(), { innerHTML: "<p>Try again.</p>" }))""")
    assert misfits(page, [(320, 640), *SIZES], "#offline, #notice p, .bar > *") == {}


def test_a_steal_has_full_size_choices(browse):
    def rich_steal(view):
        return view.turn == 0 and view.held == "STEAL" and len(rules.legal_moves(view)) > 12

    game, me = table_with_long_names(4, rich_steal, edition="bicycle")
    page = open_live(browse, game, me)
    assert misfits(page) == {}
    page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    assert_accessible(page)


@pytest.mark.parametrize("size", [PHONE, DESKTOP])
def test_every_phase_of_a_table_is_accessible(browse, size):
    host, friend = f.account(), f.guest()
    game = f.waiting(host, friend, "easy", length="short", upcard=True, turn_seconds=180)
    page = open_live(browse, game, host, size=size)
    page.evaluate("document.querySelectorAll('details').forEach((part) => { part.open = true })")
    assert_accessible(page)
    assert_accessible(open_live(browse, game, size=size))
    url, game = game.get_absolute_url(), f.start(game)
    for wanted in (f.is_mid_chain, lambda view: view.hand_end, lambda view: False):
        f.play(game, wanted)
        page.reload()
        assert_accessible(page)
    for drawer in ("Menu", "React"):
        button(page, drawer).click()
        assert_accessible(page)
        page.keyboard.press("Escape")
    for path in (f"{url}replay/?move=30&reveal=on", f"{url}fair/"):
        page.goto(path)
        assert_accessible(page)


def test_the_pages_around_a_table_are_accessible_and_never_scroll_sideways(browse):
    host, lost = f.account("W" * 24), f.guest()
    game = f.playing(host, lost)
    f.waiting(host, "easy", is_public=True, wild="J K JOKER")
    f.playing(f.account(), f.account(), is_public=True, turn_seconds=180)
    page, url = browse(None, host, size=(320, 640)), game.get_absolute_url()
    page.expects_errors = True  # a wrong code is a 404

    def check(path):
        page.goto(path)
        assert page.evaluate("document.documentElement.scrollWidth") == 320, path
        assert_accessible(page)

    for path in ("/", "/lobby/", "/lobby/?stakes=rated", "/join/?code=x", f"{url}resign/confirm/"):
        check(path)
    check(f"{url}seats/{game.seats.last().pk}/link/")
    check(page.input_value("#link"))
    page.goto("/")
    button(page, "Learn by playing").click()
    check(page.url)
