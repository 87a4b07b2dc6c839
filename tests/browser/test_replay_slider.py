"""What the replay's controls ask of the server."""

from playwright.sync_api import expect

from tests.support import factories as f
from tests.support.servers import wait_until
from tests.support.table_page import expect_version


def test_a_drag_asks_once_and_steps_on_a_slow_link_ask_for_where_they_end(browse):
    game = f.play(f.playing(me := f.guest(), "easy"))
    page, asked, held = browse(f"/t/{game.code}/replay/", me), [], []
    page.on("request", lambda request: "?move=" in request.url and asked.append(request.url))
    slider, count = page.locator("#scrub"), page.locator("#controls .count")

    box = slider.bounding_box()
    level = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + 5, level)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2, level, steps=10)
    stop = int(slider.input_value())
    expect(count).to_have_text(f"{stop}/{game.version}")
    page.mouse.up()
    expect_version(page, stop)

    page.route("**/replay/?*", lambda route: held.append(route), times=1)
    for _ in range(4):
        page.keyboard.press("ArrowLeft")
    page.locator("#reveal").check()
    expect(count).to_have_text(f"{stop - 4}/{game.version}")
    wait_until(lambda: page.evaluate("1") and held)[0].continue_()
    expect_version(page, stop - 4)
    expect(page.locator("#reveal")).to_be_checked()
    queries = [f"move={stop}", f"move={stop - 1}", f"move={stop - 4}&reveal=on"]
    assert [url.partition("?")[2] for url in asked] == queries
