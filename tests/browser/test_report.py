"""The counting report on a phone and on paper."""

import re

from playwright.sync_api import expect

from games.models.counting import TRASH
from tests.counting.report_taps import tap
from tests.support import factories as f
from tests.support.browser import PHONE, assert_accessible


def sheets(page, paper):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))


def fill_class(club, size):
    """The most to print: long names, arrows, and more mix-ups than are shown, for every child."""
    for n in range(size):
        child = f.pupil(club, f"Maximiliana Wolkowska {n:02}", style="blank")
        tap(child, 10, [TRASH] * 12)
        tap(child, 9, [TRASH] * 12)
        tap(child, 8, [8] * 100)  # a cell too full for one line
        for number in range(1, 9):
            tap(child, number, [number + 1] * 4 + [number] * 8 if number < 4 else [number] * 12)
            tap(child, number, [10] * 12, days_ago=40, level="counting")


def test_a_class_of_thirty_prints_on_one_sheet_and_fits_a_phone(browse):
    club = f.club(teacher := f.account())
    fill_class(club, 30)
    for language in ("fr", "es", "en"):
        page = browse(f"/clubs/{club.pk}/report/grid/", teacher, PHONE, locale=language)
        expect(page.locator(".habits li")).to_have_count(30)
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE[0]
        assert (sheets(page, "A4"), sheets(page, "Letter")) == (1, 1), language

    fill_class(club, 15)
    page.reload()
    assert sheets(page, "Letter") == 2

    page.locator("#mix-ups").get_by_role("link").first.click()
    page.wait_for_url(re.compile(r"/report/\d+/"))
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE[0]
    assert_accessible(page)


def test_a_dark_page_is_accessible_and_prints_in_black(browse):
    club = f.club(teacher := f.account())
    fill_class(club, 2)
    page = browse(f"/clubs/{club.pk}/report/grid/", teacher, color_scheme="dark")
    assert_accessible(page)
    page.evaluate("addEventListener('beforeprint', () => { window.hasPrinted = true; })")
    page.get_by_role("button", name="Print").click()
    assert page.evaluate("window.hasPrinted")
    page.emulate_media(media="print")
    for part in (".habit", ".figure.low b", ".grid a"):
        expect(page.locator(part).first).to_be_visible()
        expect(page.locator(part).first).to_have_css("color", "rgb(0, 0, 0)")
