"""From an empty folder to a family's first game, and on to another computer, in a browser."""

import pytest
from playwright.sync_api import expect

from games.tools import site_settings
from tests.browser.test_accounts import assert_fit_for_everyone, press
from tests.owner.support import PASSWORD, set_up_link
from tests.site.support import Site
from tests.support import factories as f
from tests.support.browser import DESKTOP, PHONE, assert_accessible
from tests.support.table_page import expect_status, expect_version, offered, play_on


@pytest.fixture
def sites(tmp_path):
    return Site(tmp_path / "old"), Site(tmp_path / "new").migrated()


def is_mid_chain(page):
    """A card has been placed, and the one that was under it is in the hand."""
    return any(move.startswith("place") for move in offered(page)[1])


def test_a_family_sets_up_plays_and_moves_house(sites, browse, tmp_path):
    old, new = sites
    with old.server() as server:
        petra = browse(set_up_link(server), size=PHONE, at=server, timezone_id="Europe/Prague")
        expect(petra.get_by_label("What is your time zone?")).to_have_value("Europe/Prague")
        assert_fit_for_everyone(petra)
        petra.get_by_label("Name").fill("Petra")
        petra.get_by_label("Password", exact=True).fill(PASSWORD)
        press(petra, "Set up")
        assert_fit_for_everyone(petra)
        petra.get_by_role("link", name="Add your family").click()
        petra.get_by_label("Name").first.fill("Mia")
        press(petra, "Add child")
        petra.goto("/")
        press(petra, "Play with friends")
        grandma = browse(None, size=PHONE, at=server)
        grandma.goto("/")
        expect(grandma.get_by_role("heading", name="By invitation")).to_be_visible()
        grandma.goto(petra.url)
        grandma.locator("#nickname").fill("Grandma")
        press(grandma, "Join")
        expect(petra.locator("#players")).to_contain_text("Grandma")
        petra.locator("#start").click()
        expect_status(grandma, "playing")
        table = petra.url.removeprefix(server.url)

        def in_a_chain():
            stored = old.stored_moves(table.split("/")[2])
            has_placed = stored and stored[-1][1].startswith("place")
            return has_placed and (is_mid_chain(petra) or is_mid_chain(grandma))

        play_on(petra, grandma, until=in_a_chain)
        before = [offered(page) for page in (petra, grandma)]
        assert in_a_chain()
        grandma.goto("about:blank")

        petra.goto("/")
        petra.get_by_role("link", name="Your site").click()
        petra.get_by_label("Your password").fill(PASSWORD)
        press(petra, "Back up now")
        expect(petra.locator("#no-sockets")).to_have_attribute("data-checked", "")
        assert_fit_for_everyone(petra)
        petra.get_by_role("link", name="Download").first.click()
        assert_accessible(petra)
        petra.get_by_label("Your password").fill(PASSWORD)
        with petra.expect_download() as download:
            petra.get_by_role("button", name="Download").click()
        download.value.save_as(backup := tmp_path / download.value.suggested_filename)
        expect(petra.locator("[data-pressed]")).to_have_count(0)
        petra.goto("about:blank")

    with new.server() as server:
        petra.expects_errors = True  # the refusal, and asking while the site starts again
        petra.goto(server.url + set_up_link(server))
        petra.get_by_role("link", name="Start from a backup").click()
        choose = petra.get_by_label("The backup’s file")
        with (huge := tmp_path / "huge").open("wb") as file:
            file.truncate(200_000_001)
        choose.set_input_files(huge)
        assert "over 200 MB" in choose.evaluate("field => field.validationMessage")
        (cut := tmp_path / "cut").write_bytes(backup.read_bytes()[:100_000])
        choose.set_input_files(cut)
        press(petra, "Bring it in")
        expect(petra.get_by_role("alert")).to_contain_text("cut short")
        assert_fit_for_everyone(petra)
        choose.set_input_files(backup)
        press(petra, "Bring it in")
        petra.get_by_role("link", name="Carry on").click(timeout=90_000)
        expect(petra.get_by_role("heading", name="Your site", exact=True)).to_be_visible()
        for page, (version, _moves) in zip((petra, grandma), before, strict=True):
            page.goto(server.url + table)
            expect_version(page, version)
        assert [offered(page) for page in (petra, grandma)] == before
        play_on(petra, grandma)
        expect_status(grandma, "finished")
        for page in (petra, grandma):
            page.context.close()
    assert "Traceback" not in server.output()


def test_the_page_says_when_the_proxy_lets_no_socket_through(browse):
    page = browse(None, f.account(is_staff=True, is_superuser=True))
    page.add_init_script(
        "WebSocket = class extends WebSocket { constructor(url) { super(`${url}x`) } }"
    )
    page.expects_errors = True
    page.goto("/admin/site/")
    expect(page.get_by_text("pass on the Upgrade and Connection headers")).to_be_visible()
    expect(page.locator("#verdict")).to_have_text("1 problem")


def test_the_longest_name_leaves_the_header_one_row(browse, server):
    page = browse("/admin/site/", f.account(is_staff=True, is_superuser=True))
    page.get_by_label("The site’s name").fill("W" * 30)
    page.keyboard.press("Enter")
    expect(page.get_by_text("Saved.")).to_be_visible()
    page.goto("/rules/")
    for width in (320, 900, DESKTOP[0]):
        page.set_viewport_size({"width": width, "height": 700})
        assert page.locator(".site-header").bounding_box()["height"] < 60
        assert page.evaluate("document.documentElement.scrollWidth") == width
    expect(page.locator(".logo span")).to_be_in_viewport()
    site_settings.refresh()
    assert site_settings.name() == "W" * 30
