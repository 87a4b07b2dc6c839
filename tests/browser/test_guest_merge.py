from playwright.sync_api import expect

from tests.results.support import ended, standing
from tests.support import factories as f
from tests.support.browser import DESKTOP, PHONE, assert_accessible
from tests.support.fit import misfits
from tests.support.table_page import button, expect_version, tap


def test_a_guest_logs_in_plays_on_under_the_offer_and_keeps_it(browse):
    guest, ada = f.guest(), f.account("Ada")
    f.child(guest)
    ended(guest, "bot")
    game = f.playing(guest, f.account())
    page = browse(f"/accounts/login/?next={game.get_absolute_url()}", guest, PHONE)
    page.get_by_label("Name").fill("Ada")
    page.get_by_label("Password").fill(f.PASSWORD)
    button(page, "Log in").click()
    offer = page.get_by_role("complementary", name="Were you")
    expect(offer).to_contain_text("1 win and 1 child")
    assert not misfits(page, [DESKTOP, PHONE])
    assert_accessible(page)
    tap(page, "draw")
    expect_version(page, 1)
    button(page, "Keep").click()
    expect(page.locator("#notice")).to_contain_text("Kept!")
    expect(offer).to_have_count(0)
    expect_version(page, 1)
    assert (standing(ada, "bots").wins, ada.children.count()) == (1, 1)
