"""A whole lesson through the real pages: a teacher and five pupils, one of them late."""

import csv

from playwright.sync_api import expect

from games.models import Game
from games.tables.services.moves import placeable_number
from tests.support import factories as f
from tests.support.browser import PHONE
from tests.support.servers import wait_until
from tests.support.table_page import button, expect_status, offered, play_on, tap

CLASS_LIST = "Name\n1. Ada\n2. Bo\n\n3. Cy\n4. Di\n5. Eli"
SPOTS = 3


def heading(page, name):
    return page.get_by_role("heading", name=name, exact=True)


def open_tab(teacher, name):
    tab = teacher.get_by_role("navigation", name="Class 1B").get_by_role("link", name=name)
    tab.click()
    expect(tab).to_have_attribute("aria-current", "page")
    teacher.wait_for_load_state()


def make_the_class(teacher):
    teacher.get_by_role("link", name="Make an account").click()
    teacher.get_by_label("Name").fill("Tess")
    teacher.get_by_label("Password").fill(f.PASSWORD)
    button(teacher, "Sign up").click()
    teacher.wait_for_url("**/teachers/")
    teacher.get_by_role("main").get_by_role("textbox").fill("Class 1B")
    button(teacher, "Start the class").click()

    teacher.get_by_label("Paste your class list").fill(CLASS_LIST)
    button(teacher, "Add players").click()
    expect(heading(teacher, "5 names found")).to_be_visible()
    button(teacher, "Add them").click()

    open_tab(teacher, "Set-up")
    teacher.get_by_text("Way to play and head start").click()
    teacher.get_by_label("Counting: blank backs").check()
    button(teacher, "Give to everyone").click()
    expect(teacher.get_by_text("Saved for 5 children.")).to_be_visible()
    teacher.wait_for_load_state()
    teacher.get_by_text("House rules", exact=True).click()
    teacher.select_option("[name=starting_size]", str(SPOTS))
    button(teacher, "Save the set-up").click()
    expect(teacher.get_by_text("The set-up is saved.")).to_be_visible()


def tap_face(tablet, name):
    button(tablet, name).click()
    tablet.wait_for_url(lambda url: "/in/" not in url)
    return tablet


def table_of(tablet):
    """The game of the running round, once this screen has been taken to it."""

    def shown():
        tablet.wait_for_timeout(0)  # lets Playwright hear of a new page
        code = tablet.url.split("/")[-2]
        return Game.objects.filter(code=code, round=last_game().round).first()

    game = wait_until(shown)
    tablet.wait_for_load_state()
    return game


def last_game():
    return Game.objects.latest("pk")


def start_a_round(teacher, tablets):
    """Returns who sits at each table."""
    button(teacher, "Start a round").click()
    expect(button(teacher, "Eyes on me")).to_be_visible()
    tables = {}
    for name, tablet in tablets.items():
        tables.setdefault(table_of(tablet), {})[name] = tablet
    assert [len(pair) for pair in tables.values()] == [2, 2]
    return list(tables.items())


def play_out(game, pair):
    """Whoever first holds a number that fits taps a wrong spot. Returns who, and the number."""
    mistakes = []

    def act(tablet, move):
        number = placeable_number(f.view_of(game))
        if number and not mistakes:
            tablet.click(f"#s{f.fresh(game).turn}-{number % SPOTS + 1}")
            expect(tablet.locator("#help")).to_be_visible()
            mistakes.extend((name, number) for name in pair if pair[name] is tablet)
        tap(tablet, move)

    play_on(*pair.values(), act=act)
    return mistakes


def end_the_round(teacher, tablets):
    button(teacher, "End the round").click()
    button(teacher, "End it now").click()
    expect(heading(teacher, "The last round")).to_be_visible()
    for tablet in tablets.values():
        expect(tablet.locator("#result")).to_be_visible()


def test_a_teacher_and_five_pupils_one_of_them_late(browse):
    teacher = browse("/teachers/")
    make_the_class(teacher)
    open_tab(teacher, "Board")
    button(teacher, "Open the door").click()
    door = teacher.locator("#door-link").inner_text()

    def new_tablet(name):
        return tap_face(browse(door, size=PHONE), name)

    # Ada taps Eli's face, and the teacher sends her back to the faces.
    tablets = {"Ada": new_tablet("Eli")}
    expect(heading(tablets["Ada"], "Eli")).to_be_visible()
    tablets["Ada"].expects_errors = True  # if the undo comes before its socket, that is refused
    button(teacher, "Undo (Eli)").click()
    expect(heading(teacher, "0 of 5 here")).to_be_visible()
    tap_face(tablets["Ada"], "Ada")
    tablets |= {name: new_tablet(name) for name in ("Bo", "Cy", "Di")}
    expect(heading(teacher, "4 of 5 here")).to_be_visible()

    # One pair plays to the end. A rare game is won with wild cards alone, and needs another.
    mistakes = []
    while not mistakes:
        first_table, _ = start_a_round(teacher, tablets)
        mistakes = play_out(*first_table)
        expect(teacher.locator("#tiles .over")).to_have_count(1)
        end_the_round(teacher, tablets)

    # The next round takes every screen from its result to a new partner.
    tables = start_a_round(teacher, tablets)
    assert set(first_table[1]) not in [set(pair) for _, pair in tables]

    button(teacher, "Eyes on me").click()
    for tablet in tablets.values():
        expect(tablet.locator("#paused")).to_be_visible()
    late = new_tablet("Eli")
    expect(teacher.locator("#late")).to_contain_text("Eli")
    button(teacher, "Add latecomers").click()
    expect(teacher.locator("#tiles > li")).to_have_count(3)
    assert table_of(late).seats.exclude(bot="").count() == 1
    expect(late.locator("#paused")).to_be_visible()
    tablets["Eli"] = late
    button(teacher, "Play on").click()
    for tablet in tablets.values():
        expect(tablet.locator("#paused")).to_be_hidden()

    # It is not the turn of the child who goes, so the computer cannot win before the round ends.
    game, pair = tables[0]
    wait_until(lambda: any(offered(tablet)[1] for tablet in pair.values()))
    stays, goes = sorted(pair, key=lambda name: not offered(pair[name])[1])
    tablets.pop(goes).close()
    tile = teacher.locator(f"#tile-{game.code}")
    seat = tile.locator(".tile-seat", has_text=goes)
    button(tile, "Players").click()
    button(tile.locator("[popover] .row", has_text=goes), "Hand to the computer").click()
    expect(seat).to_contain_text("auto")
    button(tile, "Back to the tables").click()
    expect_status(pair[stays], "playing")
    end_the_round(teacher, tablets)

    button(teacher, "Close the door").click()
    expect(button(teacher, "Open the door")).to_be_visible()
    passer_by = browse(None, size=PHONE)
    passer_by.expects_errors = True  # the page's status
    passer_by.goto(door)
    expect(heading(passer_by, "The door is closed")).to_be_visible()
    words = passer_by.locator("body").text_content().split()
    assert not {"Ada", "Bo", "Cy", "Di", "Eli", "1B"} & set(words)

    [(name, number)] = mistakes
    open_tab(teacher, "Report")
    teacher.get_by_role("link", name="See the grid").click()
    with teacher.expect_download() as download:
        teacher.get_by_role("link", name="CSV").click()
    lines = download.value.path().read_text("utf-8-sig").splitlines()
    rows = {row["Name"]: row for row in csv.DictReader(lines)}
    assert sorted(rows) == ["Ada", "Bo", "Cy", "Di", "Eli"]
    assert int(rows[name][f"Tries for {number}"]) >= 1
    teacher.locator("#grid").get_by_role("link", name=name).click()
    expect(teacher.locator(".club-tabs [aria-current]")).to_have_text("Report")
    expect(teacher.locator(".wrong-tap")).to_have_count(1)
    row = teacher.locator("#numbers tr", has=teacher.locator(".wrong-tap"))
    expect(row.get_by_role("rowheader")).to_have_text(str(number))
    expect(row.locator(".wrong-tap")).to_contain_text(str(number % SPOTS + 1))
