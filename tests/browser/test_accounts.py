import re

import pytest
from playwright.sync_api import expect

from games.accounts.models import User
from games.models import Report
from games.people.services import moderation
from tests.support.browser import PHONE, assert_accessible
from tests.support.factories import PASSWORD, account, guest

SMALL_TARGETS = """() => [...document.querySelectorAll("main :is(a, button, input)")]
  .map((target) => target.closest("label") ?? target)
  .filter((target) => target.checkVisibility())
  .filter((target) => Math.min(target.offsetWidth, target.offsetHeight) < 44)
  .map((target) => target.outerHTML)"""


def press(page, name):
    page.get_by_role("main").get_by_role("button", name=name, exact=True).click()


def choose_under_more(page, name):
    page.get_by_role("button", name="More").click()
    page.locator("#more").get_by_text(name).click()


def fill_in(page, name, password=PASSWORD):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(password)


def assert_fit_for_everyone(page):
    assert_accessible(page)
    assert page.evaluate(SMALL_TARGETS) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize("javascript", [True, False])
def test_sign_up_log_out_and_log_in_lead_back_to_the_page(browse, javascript):
    page = browse("/rules/", size=PHONE, java_script_enabled=javascript)
    choose_under_more(page, "Log in")
    page.get_by_role("main").get_by_role("link", name="Sign up").click()
    fill_in(page, "Zoë")
    press(page, "Sign up")
    expect(page).to_have_url(re.compile("/rules/$"))
    choose_under_more(page, "Log out")
    choose_under_more(page, "Log in")
    fill_in(page, "ZOË ")
    press(page, "Log in")
    expect(page.get_by_role("banner")).to_contain_text("Zoë")


def test_an_error_takes_the_focus_and_a_password_can_be_shown(browse):
    page = browse("/accounts/signup/", size=PHONE)
    fill_in(page, "Ada", "otter")
    press(page, "Show")
    expect(page.get_by_label("Password")).to_have_attribute("type", "text")
    press(page, "Sign up")
    expect(page.get_by_label("Password")).to_have_accessible_description(re.compile("a bit short"))
    expect(page.get_by_label("Password")).to_be_focused()
    expect(page.get_by_label("Name")).to_have_value("Ada")
    assert_fit_for_everyone(page)


def test_a_guest_picks_a_face(browse):
    page = browse("/accounts/settings/", guest(), size=PHONE)
    press(page, "Penguin")
    expect(page.get_by_role("status").first).to_contain_text("Penguin!")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Penguin")
    assert_fit_for_everyone(page)


def test_an_account_is_downloaded_and_deleted(browse):
    page = browse("/accounts/settings/", account("W" * 24), size=PHONE)
    assert_fit_for_everyone(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download my data").click()
    assert "W" * 24 in download.value.path().read_text()
    page.get_by_role("link", name="Delete my account").click()
    page.get_by_label("Your password").fill(PASSWORD)
    assert_fit_for_everyone(page)
    press(page, "Delete for good")
    expect(page.get_by_text("Your name and data are deleted")).to_be_visible()
    assert not User.objects.exists()


def test_a_visitor_reports_a_name(browse):
    account("Rude Rex")
    page = browse("/u/Rude Rex/report/?next=/rules/", size=PHONE)
    page.get_by_label("It is rude or unkind").check()
    assert_fit_for_everyone(page)
    press(page, "Send report")
    expect(page.get_by_text("An admin will look")).to_be_visible()
    assert Report.objects.get().reason == "rude"


def test_someone_who_is_locked_out_gets_back_in_by_a_link(browse):
    ada = account("Ada")
    page = browse("/accounts/login/", size=PHONE)
    page.expects_errors = True  # the browser logs the 429 and the 410
    assert_fit_for_everyone(page)
    for _ in range(8):
        fill_in(page, "Ada", "wrong guess")
        with page.expect_navigation():
            press(page, "Log in")
    assert_fit_for_everyone(page)
    page.get_by_role("link", name="Reset my password").click()
    expect(page.get_by_text("not set up to send email")).to_be_visible()
    assert_fit_for_everyone(page)
    page.goto(link := moderation.reset_link_path(ada))
    assert_fit_for_everyone(page)
    page.get_by_label("New password").fill("purple otter socks")
    press(page, "Save and log in")
    expect(page.get_by_text("Welcome back, Ada!")).to_be_visible()
    page.goto(link)
    expect(page.get_by_role("heading", level=1)).to_have_text("This link no longer works")
    assert_fit_for_everyone(page)
