"""An ordinary name is shown whole, in one piece."""

from tests.support import factories as f
from tests.support.browser import DESKTOP, PHONE
from tests.support.fit import SIZES, at_each_size, in_each_language

SMALLEST = (320, 568)
SPOILT = """async (selector) => {
  await document.fonts.ready;
  const names = [...document.querySelectorAll(selector)].filter((el) => el.checkVisibility());
  if (!names.length) return ["nothing matches"];
  const range = document.createRange();
  const isBroken = (el) => {
    range.selectNodeContents(el);
    return new Set([...range.getClientRects()].map((box) => Math.round(box.top))).size > 1;
  };
  const isCut = (el) => [el, el.parentElement].some((one) => one.scrollWidth > one.clientWidth);
  const found = names.filter((el) => isBroken(el) || isCut(el)).map((el) => el.textContent);
  return document.documentElement.scrollWidth > innerWidth ? [...found, "scrolls"] : found;
}"""


def spoilt(page, selector, sizes):
    found = {size: page.evaluate(SPOILT, selector) for size in at_each_size(page, sizes)}
    return {size: names for size, names in found.items() if names}


def test_on_a_clubs_board(browse):
    club = f.club(teacher := f.account())
    for name in ("Christopher", "Oluwadamilola", "Bo", "Maximiliano"):
        f.pupil(club, name)
    page = browse(f"/clubs/{club.pk}/board/", teacher)
    assert spoilt(page, ".roll b bdi", [SMALLEST, PHONE, DESKTOP]) == {}


def test_in_the_result_of_six(browse, server):
    me = f.account("Christopher")
    page = browse(f.finished(me, *["easy"] * 5).get_absolute_url(), me)
    for language in in_each_language(page, server):
        assert spoilt(page, "#result .standings bdi", SIZES) == {}, language


def test_in_the_header(browse, server):
    page = browse("/rules/", f.account("Alexandra"))
    for language in in_each_language(page, server):
        assert spoilt(page, ".own-name bdi", [(700, 900), DESKTOP]) == {}, language
