"""Leaderboards, profiles and clubs in a real browser."""

import re

from playwright.sync_api import expect

from games.clubs.services import membership
from games.results.queries import PAGE_SIZE
from tests.results.support import ended
from tests.support.browser import PHONE, assert_accessible
from tests.support.factories import account, guest

LONG_NAME = "W" * 24
SMALL_TARGETS = """[...document.querySelectorAll("main :is(a[href], button, select, summary)")]
  .filter((e) => e.checkVisibility() && getComputedStyle(e).display !== "inline")
  .filter((e) => Math.min(e.offsetWidth, e.offsetHeight) < 44).map((e) => e.outerHTML)"""


def assert_tidy(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE[0]
    assert page.evaluate(SMALL_TARGETS) == []
    assert_accessible(page)


def crowd(me):
    for _ in range(PAGE_SIZE + 1):
        ended(account(), me, is_rated=True, is_public=True)


def test_filters_and_pages_change_the_address_without_a_reload(browse):
    me = account("Ann")
    crowd(me)
    page = browse("/leaderboard/", me)
    page.evaluate("window.stayed = true")
    page.get_by_role("link", name="Rating", exact=True).press("Enter")
    expect(page.locator("#board-title")).to_have_text("Highest rating")
    expect(page.get_by_role("link", name="Rating", exact=True)).to_be_focused()
    page.get_by_role("link", name="go to my page").click()
    expect(page.get_by_text("Page 2 of 2")).to_be_visible()
    expect(page.locator("tr.mine .rank")).to_have_text("27")
    page.get_by_role("link", name="Higher").click()
    expect(page).to_have_url(re.compile(r"\?board=rating&against=people&page=1$"))
    page.get_by_role("link", name="Bicycle").click()
    expect(page.get_by_text("Nobody is here yet")).to_be_visible()
    assert page.evaluate("window.stayed")
    page.go_back()
    expect(page.get_by_text("Page 1 of 2")).to_be_visible()

    page.locator("tr.mine .who").click()
    page.get_by_role("link", name="Older").click()
    expect(page.locator(".history li")).to_have_count(11)
    expect(page).to_have_url(re.compile(r"/u/Ann/\?page=2$"))


def test_the_board_works_without_javascript(browse):
    ended(account("Ann"), "bot")
    ended(account("Bob"), guest())
    page = browse("/leaderboard/", java_script_enabled=False)
    page.get_by_role("link", name="Against computers").click()
    expect(page.locator("tbody bdi")).to_have_text(["Ann"])


def test_a_family_makes_a_club(browse):
    ann, bob = account("Ann"), account("Bob")
    ended(bob, ann)
    owner = browse("/clubs/", ann)
    owner.get_by_label("Club name").fill("The Oaks")
    owner.get_by_role("button", name="Start the club").click()
    owner.get_by_role("button", name="Copy link").click()
    expect(owner.locator("#notice")).to_contain_text("message")
    member = browse(owner.locator("#club-link").input_value(), bob)
    member.get_by_role("button", name="Join the club").click()
    expect(member.locator(".duels .score")).to_have_text("1–0")
    member.get_by_label("Record of").select_option(label="Ann")
    expect(member.locator(".duels .score")).to_have_text("0–1")

    owner.reload()
    owner.get_by_text("Remove a member").click()
    member.expects_errors = True  # his open page finds that the club is no longer his
    owner.get_by_role("button", name="Remove Bob").click()
    expect(owner.get_by_text("Bob is no longer a member")).to_be_visible()
    expect(owner.locator("tbody bdi")).to_have_text(["Ann"])
    expect(member.get_by_text("you are not in it")).to_be_visible()


def test_empty_pages_on_a_phone(browse):
    ann = account("Ann")
    club = membership.create_club(ann, "The Oaks")
    stranger, owner = browse(None, guest(), PHONE), browse(None, ann, PHONE)
    for path in ("/leaderboard/", "/u/Ann/", "/clubs/", f"/clubs/join/{club.invitation}/"):
        stranger.goto(path)
        assert_tidy(stranger)
    owner.goto(club.get_absolute_url())
    assert_tidy(owner)


def test_full_pages_with_long_names_on_a_phone(browse):
    me, rival = account(LONG_NAME), account("M" * 24)
    crowd(me)
    ended(me, rival, guest(), "bot", is_public=True)
    club = membership.create_club(me, "W" * 40)
    for member in (rival, guest()):
        membership.join_club(club, member)
    membership.open_club_table(club.pk, rival)
    page = browse(None, me, PHONE)
    for path in ("/leaderboard/?board=rating", f"/u/{LONG_NAME}/", "/clubs/", f"/clubs/{club.pk}/"):
        page.goto(path)
        page.evaluate("document.querySelectorAll('details').forEach((d) => { d.open = true; })")
        assert_tidy(page)
