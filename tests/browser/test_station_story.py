"""Two children of different ages share a tablet, and on Friday their teacher moves them up."""

import re

from playwright.sync_api import expect

from games.classes.services import stations
from games.classes.services.roster import add_pupils
from games.models import FirstTap, Game, Result
from games.rounds.services.set_up import save_game
from games.tables.services.moves import placeable_number
from tests.browser.test_counting import RECORD_SPEECH
from tests.counting.report_taps import tap
from tests.support import factories as f
from tests.support import table_page
from tests.support.browser import PHONE, assert_accessible

TABLET = (1024, 768)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def tap_faces(tablet, *names):
    tablet.wait_for_load_state()
    for name in names:
        tablet.get_by_label(name).check()
    press(tablet, "Play")
    tablet.wait_for_url("**/t/*/")
    return Game.objects.latest("pk")


def give(teacher, card_set, whom):
    teacher.get_by_role("radio", name=re.compile(f"^{card_set}")).check()
    with teacher.expect_navigation():
        press(teacher, whom)


def test_ten_frames_and_the_seven_times_table_play_one_game(browse):
    club = f.club(tess := f.account())
    ada, ben, *_others = add_pupils(club.pk, tess, ["Ada", "Ben", "Cleo", "Dev"])
    save_game(club.pk, tess, {"starting_size": 6, "wild": ""})
    teacher = browse("/", tess)
    teacher.get_by_role("link", name="Open the board").click()
    teacher.get_by_role("link", name="Set-up").click()
    give(teacher, "Ten frames", "Give to everyone")
    teacher.get_by_label("Ben").check()
    give(teacher, "7 times table", "Give to those ticked")
    assert_accessible(teacher)
    teacher.get_by_role("link", name="Stations").click()
    teacher.get_by_label("1", exact=True).check()
    press(teacher, "Add a station")
    link = teacher.locator(".station-link").inner_text()
    assert_accessible(teacher)

    tablet = browse(None, size=TABLET)
    tablet.add_init_script(RECORD_SPEECH)
    tablet.goto(link)
    press(tablet, "Make this tablet a station")
    tablet.wait_for_url("**/station/")
    assert_accessible(tablet)
    game, seen = tap_faces(tablet, "Ada", "Ben"), set()

    def act(page, move):
        view = f.view_of(game)
        if number := placeable_number(view):
            name, step = [("Ada", 1), ("Ben", 7)][view.turn]
            expect(page.locator(".front .name")).to_have_text(name)
            label = f"Spot {number * step}: face down"
            expect(page.locator(f"#s{view.turn}-{number}")).to_have_accessible_name(label)
            expect(page.locator("#held circle")).to_have_count(number if name == "Ada" else 0)
            prompt = page.locator("#prompt").text_content()
            assert page.evaluate("spoken.at(-1)") == prompt, "each child is read their own"
            seen.add(name)
        table_page.tap(page, move)

    table_page.play_on(tablet, act=act)
    while len(seen) < 2:  # one may win before the other has held a card that fits
        tablet.goto("/station/")
        game = tap_faces(tablet, "Ada", "Ben")
        table_page.play_on(tablet, act=act)
    assert {result.user for result in Result.objects.filter(game=game)} == {ada, ben}
    taps = set(FirstTap.objects.values_list("user", "card_set"))
    assert taps == {(ada.pk, "ten-frames"), (ben.pk, "times-7")}
    press(tablet, "Who is next?")
    expect(tablet.locator("#called .pupil-badge")).to_have_count(2)
    tablet.wait_for_load_state()
    assert tablet.evaluate("spoken")[0] == "Please fetch Cleo and Dev."

    teacher.get_by_role("link", name="Board", exact=True).click()
    expect(teacher.locator("#turns")).to_contain_text("2 have had a turn")
    for child, key in ((ada, "ten-frames"), (ben, "times-7")):  # the rest of the week
        for number in range(1, 11):
            tap(child, number, [number] * 3, level=key)
    teacher.get_by_role("link", name="Report").click()
    expect(teacher.locator("#not-played li")).to_have_count(2)
    assert_accessible(teacher)
    press(teacher, "Move them all up")
    expect(teacher.get_by_text("2 children have moved up.")).to_be_visible()
    game = tap_faces(tablet, "Ada", "Ben")
    assert [seat.card_set for seat in game.seats.all()] == ["tallies", "times-8"]


def test_left_alone_it_goes_back_to_the_faces_and_calls_the_next_children(browse):
    club = f.club(tess := f.account())
    add_pupils(club.pk, tess, ["Ada", "Ben", "Cleo", "Dev"])
    tablet = browse(None, size=PHONE)
    tablet.clock.install()
    tablet.goto(f"/station/{stations.open_station(club.pk, tess, 1, 7).code}/")
    press(tablet, "Make this tablet a station")
    tablet.wait_for_url("**/station/")
    game = tap_faces(tablet, "Dev", "Ada", "Ben", "Cleo")
    assert [seat.user.nickname for seat in game.seats.all()] == ["Ada", "Ben", "Cleo"]

    tablet.clock.fast_forward("02:05")
    tablet.wait_for_url("**/station/")
    f.play(game)
    tablet.click("#carry-on")
    expect(tablet.locator("#result")).to_be_visible()
    tablet.wait_for_load_state()
    # The turn ends its login, so a socket that is still opening is rightly refused.
    tablet.expects_errors = True
    tablet.clock.fast_forward("00:15")
    expect(tablet.locator("#fetch")).to_have_text("Please fetch Dev.")
