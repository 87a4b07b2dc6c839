"""Every set on a phone, a tablet and paper, and its help."""

import re
from io import BytesIO

import pytest
from PIL import Image, ImageChops
from playwright.sync_api import expect

from games.card_sets.catalogue import SETS
from games.card_sets.services import make_set
from games.tables.services.absence import refresh_tables
from tests.browser.test_counting import RECORD_SPEECH
from tests.browser.test_report import sheets
from tests.counting.scenes import counting, fits
from tests.support import factories as f
from tests.support.browser import PHONE, assert_accessible
from tests.support.fit import misfits
from tests.support.table_page import expect_version, go_live, open_live

TABLET = (1024, 768)
# The smallest letters on a card, in pixels, and whatever is drawn past a card's edge.
LEGIBILITY = """async (cards) => {
  await document.fonts.ready;
  const found = { smallest: 99, outside: [] };
  for (const svg of document.querySelectorAll(`:is(${cards}) svg:not(.helping)`)) {
    const box = svg.getBBox(), { width, height } = svg.viewBox.baseVal;
    if (box.x < 1 || box.x + box.width > width - 1 || box.y < 0 || box.y + box.height > height)
      found.outside.push(svg.textContent || svg.parentNode.outerHTML.slice(0, 200));
    for (const text of svg.querySelectorAll("text")) {
      const { a, b } = text.getScreenCTM(), size = parseFloat(getComputedStyle(text).fontSize);
      found.smallest = Math.min(found.smallest, size * Math.hypot(a, b));
    }
  }
  return found;
}"""
LONG_WORDS = [
    "diecisiete",
    "WWW MMM",
    "because",
    "12:30",
    "ice cream",
    "十七",
    "Wednesday",
    "a",
    "3 × 3 − 1",
    "élève",
]


def own_set(parent):
    return make_set(parent, None, "Long", "\n".join(f"{w}\t{w}" for w in LONG_WORDS)).key


def test_every_face_stays_on_its_card(browse):
    page = browse(None, parent := f.account(), PHONE)
    for key in (*SETS, own_set(parent)):
        page.goto(f"/card-sets/{key}/")
        assert page.evaluate(LEGIBILITY, ".card")["outside"] == [], key


@pytest.mark.parametrize(("edition", "language"), [("classic", "es"), ("bicycle", "fr")])
def test_every_set_fits_and_can_be_read_at_a_table(browse, edition, language):
    game, child = counting("dots", fits(10), edition=edition)
    page = open_live(browse, game, child, size=PHONE, locale=language)
    for key in (*list(SETS)[2:], own_set(child.guardian)):
        revision = page.get_attribute("#table-state", "data-revision")
        game.seats.filter(index=0).update(card_set=key, style="counting")
        refresh_tables(child)
        expect(page.locator("#table-state")).not_to_have_attribute("data-revision", revision)
        assert misfits(page, [TABLET, PHONE]) == {}, key
        smallest = page.evaluate(LEGIBILITY, "#held, .front .card")["smallest"]
        assert smallest >= (14 if key in SETS else 8), key
    assert_accessible(page)


def test_help_fills_the_ten_frame_only_after_a_wrong_tap(browse):
    game, child = counting("make-ten", fits(2))
    page = browse(None, child, size=PHONE)
    page.add_init_script(RECORD_SPEECH)
    go_live(page, game.get_absolute_url())
    expect(page.locator("#held .helping")).to_be_hidden()
    page.click("#s0-4")
    expect(page.locator("#held .helping")).to_be_visible()
    expect(page.locator("#help")).to_have_text("Now tap spot 2.", timeout=20000)
    spoken = page.evaluate("spoken.filter(Boolean)")
    assert re.search("(8 plus something|something plus 8) makes 10", spoken[0])
    assert spoken[-7:-4] == ["Good try! Let’s fill the ten frame.", "1", "2"]
    expect(page.locator("#held .counted")).to_have_text(["1", "2"])


def test_help_skip_counts_the_spots_aloud(browse):
    game, child = counting("times-7", fits(3))
    page = browse(None, child, size=PHONE)
    page.add_init_script(RECORD_SPEECH)
    go_live(page, game.get_absolute_url())
    page.get_by_role("button", name="Spot 28: face down").click()
    expect(page.locator("#help")).to_have_text("Now tap spot 21.", timeout=20000)
    said = ["Good try! Let’s count by 7.", "7", "14", "21", "Now tap spot 21."]
    assert page.evaluate("spoken.filter(Boolean)")[-5:] == said
    page.get_by_role("button", name="Spot 21: face down").click()
    expect_version(page, game.version + 1)
    expect(page.locator("#s0-3.answered")).to_have_text("21")


@pytest.mark.drawn
def test_a_pack_is_three_sheets_in_black_and_white(browse):
    page = browse(None, parent := f.account(), color_scheme="dark")
    for key in ("count-by-2", "count-by-5", "tenths", own_set(parent)):
        page.goto(f"/card-sets/{key}/print/")
        page.emulate_media(media="print")
        assert (sheets(page, "A4"), sheets(page, "Letter")) == (3, 3), key
        expect(page.locator(".sheet-of-cards:not(.mat) .card")).to_have_count(50)
        red, _green, blue = Image.open(BytesIO(page.screenshot(full_page=True))).split()[:3]
        assert red.getextrema()[0] == 0
        assert ImageChops.difference(red, blue).getextrema()[1] < 10, key


def test_a_parent_picks_a_set_by_its_picture(browse):
    mia = f.child(parent := f.account())
    page = browse(f"/household/{mia.pk}/", parent, PHONE)
    page.locator(".set-fold summary").click()
    assert_accessible(page)
    page.get_by_label("Tallies").check()
    expect(page.get_by_label("Counting practice")).to_be_checked()
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".set-fold summary")).to_contain_text("Tallies")
