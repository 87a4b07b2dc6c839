"""A relative comes to a family's site."""

from playwright.sync_api import expect

from tests.support import factories as f
from tests.support.browser import PHONE, assert_accessible
from tests.support.servers import Server


def test_a_stranger_reads_the_privacy_page_and_comes_in_by_a_code(browse):
    table = f.waiting(f.account("Hana"))
    with Server(TRASH_INVITATION_ONLY="1") as site:
        page = browse("/", size=PHONE, at=site)
        assert_accessible(page)
        page.get_by_role("link", name="Privacy").click()
        expect(page.get_by_text("This site is by invitation.")).to_be_visible()
        page.go_back()
        page.get_by_label("Have a code?").fill(table.code.lower())
        page.get_by_role("button", name="Come in").click()
        page.get_by_role("link", name="Sign up").first.click()
        page.locator("[name=username]").fill("Uncle Bo")
        page.locator("[name=password]").fill("a new long phrase")
        page.get_by_role("button", name="Sign up").click()
        page.get_by_role("button", name="Join").click()
        expect(page.get_by_role("button", name="Join")).to_be_hidden()
        assert table.seats.filter(user__username="Uncle Bo").exists()
        page.get_by_role("button", name="More").click()
        page.get_by_role("button", name="Log out").click()
        expect(page.get_by_role("heading", name="By invitation")).to_be_visible()
        page.context.close()
