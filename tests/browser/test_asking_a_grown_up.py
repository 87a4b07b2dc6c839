import re

from playwright.sync_api import expect

from tests.browser.test_accounts import assert_fit_for_everyone, press
from tests.support import factories as f
from tests.support.browser import PHONE


def say_yes_for_child(tablet):
    press(tablet, "Ask a grown-up")
    one, other = re.findall(r"\d+", tablet.get_by_text(re.compile("What is")).inner_text())
    tablet.get_by_label(re.compile("What is")).fill(str(int(one) * int(other)))
    press(tablet, "I am a grown-up")
    expect(tablet.get_by_role("button", name="Yes, they may")).to_be_visible()
    assert_fit_for_everyone(tablet)
    press(tablet, "Yes, they may")
    tablet.click("#invite > summary")
    expect(tablet.get_by_label("Invitation link")).to_be_visible()


def test_a_child_on_her_own_tablet_asks_and_her_mother_answers_from_her_phone(browse):
    petra, host = f.account("Petra"), f.account("Noah")
    mia, game = f.child(petra), f.waiting(host)
    tablet = browse(None, mia, size=PHONE)
    tablet.expects_errors = True  # the table is refused until the yes
    tablet.goto(game.get_absolute_url())
    assert_fit_for_everyone(tablet)
    press(tablet, "Ask a grown-up")
    expect(tablet.get_by_text("can say yes on their home page")).to_be_visible()
    phone = browse("/", petra, size=PHONE)
    expect(phone.get_by_text("Noah")).to_be_visible()
    assert_fit_for_everyone(phone)
    press(phone, "Yes, they may")
    press(tablet, "Join")
    expect(tablet.get_by_role("heading", name="You’re in!")).to_be_visible()


def test_a_child_gets_a_link_for_her_own_table_only_through_the_gate(browse):
    tablet = browse("/", f.chosen(f.child(f.account())), size=PHONE)
    press(tablet, "Play with friends")
    expect(tablet.get_by_role("heading", name="Your table")).to_be_visible()
    expect(tablet.get_by_label("Invitation link")).to_have_count(0)
    say_yes_for_child(tablet)
    friend = browse(tablet.get_by_label("Invitation link").input_value(), size=PHONE)
    press(friend, "Join")
    expect(tablet.locator(".players > li")).to_have_count(2)
    tablet.goto("/household/")
    expect(tablet.get_by_role("heading", name="Ask a grown-up")).to_be_visible()
