"""With the system's own colours, as in Windows' contrast themes, judged by the pixels drawn."""

import pytest

from games import rules
from games.clubs.services import membership
from tests.results.support import ended
from tests.support import factories as f
from tests.support.browser import DESKTOP, PHONE
from tests.support.pixels import contrast, picture, shades
from tests.support.table_page import button, open_live

pytestmark = pytest.mark.drawn

# Every word and icon that nothing covers, and the captions that hang under the piles.
MARKS = """() => {
  const marks = [], root = document.querySelector(":popover-open") ?? document.body;
  const add = (name, el, { left, top, right, bottom }) => {
    const onTop = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    const isShown = el.checkVisibility({ visibilityProperty: true }) && right - left > 3;
    const isOnTop = el.contains(onTop) || onTop?.matches(".choice input");
    if (isShown && isOnTop && !el.closest(".sr")) marks.push([name, [left, top, right, bottom]]);
  };
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode());) {
    const range = new Range();
    range.selectNode(text);
    const [line] = range.getClientRects();
    if (line && /[\\p{L}\\d]/u.test(text.data)) add(text.data.trim(), text.parentElement, line);
  }
  for (const icon of root.querySelectorAll(".icon"))
    add(icon.className, icon, icon.getBoundingClientRect());
  return marks;
}"""

ICONS_LOADED = """Promise.all([...document.querySelectorAll(".icon")].map((icon) => {
  const src = getComputedStyle(icon).maskImage.slice(5, -2);
  return Object.assign(new Image(), { src, crossOrigin: "anonymous" }).decode();
}))"""


def in_light_and_dark(page):
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        yield scheme


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})


def assert_legible(page, ringed=None):
    page.evaluate(ICONS_LOADED)
    for scheme in in_light_and_dark(page):
        screen, marks, faint = picture(page.screenshot()), page.evaluate(MARKS), []
        for name, box in marks:
            ground, *inks = shades(screen, box)
            if max((contrast(ground, ink) for ink in inks), default=1) < 3:
                faint.append(name)
        assert marks
        assert faint == [], (scheme, page.url)
        if ringed:
            assert ring_width(screen, page.locator(ringed).first.bounding_box()) >= 3, scheme


def colour_of(element):
    return shades(picture(element.screenshot()), None)[0]


def ring_width(screen, box):
    """How many of the pixels just above an element stand out from the page."""
    x, y = box["x"] + box["width"] / 2, box["y"]
    ground = shades(screen, None)[0]
    return sum(contrast(ground, screen.getpixel((x, y - up))) >= 3 for up in range(1, 9))


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_table_its_drawers_its_result_and_its_replay(browse, size):
    me = f.account()
    game = f.playing_until(
        lambda view: f.is_mid_chain(view) and view.chain > 1, me, f.guest(), turn_seconds=180
    )
    page = open_live(browse, game, me, size=size, forced_colors="active")
    assert_legible(page, ringed=".spots [name=move]")
    for drawer in ("Menu", "React"):
        button(page, drawer).click()
        assert_legible(page)
        page.keyboard.press("Escape")
    f.play(game)
    for path in ("", "replay/?move=20&reveal=on"):
        page.goto(game.get_absolute_url() + path)
        assert_legible(page)


def test_the_steal_picker(browse):
    def can_steal(view):
        return view.turn == 0 and view.held == "STEAL" and len(rules.legal_moves(view)) > 2

    me = f.account()
    game = f.playing_until(can_steal, me, f.guest(), f.guest(), edition="bicycle")
    page = open_live(browse, game, me, size=PHONE, forced_colors="active")
    assert_legible(page, ringed=".others [name=move]")


def test_the_other_pages_and_what_is_chosen_on_them(browse):
    me, rival = f.account("Ann"), f.account()
    for players in ((me, rival), (rival, me), (me, f.account())):
        ended(*players, is_rated=True, is_public=True)
    club = membership.create_club(me, "The Oaks")
    membership.join_club(club, rival)
    f.waiting(rival, "easy", is_public=True)
    room = f.waiting(me, "easy").get_absolute_url()
    page = browse(None, me, forced_colors="active")
    chosen = {
        room: "#options .choice:has(:checked)",
        "/accounts/settings/": "[aria-pressed=true]",
        "/leaderboard/": ".segments [aria-current]",
        "/lobby/": ".site-header a[aria-current]",
    }
    for path in ("/", "/rules/", "/u/Ann/", "/clubs/", club.get_absolute_url(), *chosen):
        resize(page, *DESKTOP)
        page.goto(path)
        if path == room:
            page.click("#change > summary")
        resize(page, DESKTOP[0], min(page.evaluate("document.body.scrollHeight"), 2000))
        assert_legible(page)
        for _ in in_light_and_dark(page) if path in chosen else ():
            ground = colour_of(page.locator(".site-footer"))
            assert contrast(colour_of(page.locator(chosen[path]).first), ground) >= 3, path
