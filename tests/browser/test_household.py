from playwright.sync_api import expect

from tests.browser.test_accounts import assert_fit_for_everyone, press
from tests.support.browser import PHONE


def test_a_parent_sets_up_two_children_and_lends_one_a_device(browse):
    page = browse("/household/", size=PHONE)
    for name in ("Mia", "Leo"):
        page.get_by_label("Name").fill(name)
        press(page, "Add child")
        expect(page.get_by_role("button", name=f"Play as {name}")).to_be_visible()
    assert_fit_for_everyone(page)
    page.get_by_role("link", name="Leo").click()
    press(page, "Show a QR code")
    tablet = browse(page.get_by_label("Or open this link").input_value(), size=PHONE)
    press(tablet, "Play as Leo")
    expect(tablet.get_by_role("link", name="Grown-ups").first).to_be_visible()
    page.get_by_role("link", name="Done").click()
    expect(page.get_by_role("button", name="Take it away")).to_be_visible()
    assert_fit_for_everyone(page)
    press(page, "Take it away")
    expect(page.get_by_role("button", name="Show a QR code")).to_be_visible()
    tablet.reload()
    expect(tablet.get_by_role("link", name="Sign up")).to_be_visible()
