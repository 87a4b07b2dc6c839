"""What cards really show, and a prize from its page to the table."""

import pytest
from playwright.sync_api import expect

from games.prizes.catalogue import PRIZES
from tests.support import factories as f
from tests.support import pips
from tests.support.browser import PHONE, assert_accessible
from tests.support.pixels import contrast, picture, shades
from tests.support.servers import wait_until
from tests.support.table_page import open_live
from tests.trail.support import having_won

BACKS = [key for key, prize in PRIZES.items() if prize.is_back]
LAY_OUT_BACKS = """async (backs) => {
  document.body.replaceChildren();
  await document.fonts.load("600 1em Fredoka");
  return Promise.all(backs.map(async (back) => {
    const card = document.body.appendChild(document.createElement("span"));
    Object.assign(card, { className: "card back", innerHTML: "<b>10</b>" });
    card.dataset.back = back;
    card.style.cssText = "--w: 100px; --tall: 1.25; color: transparent";
    const art = new Image();
    art.src = getComputedStyle(card).backgroundImage.slice(5, -2);
    const { left, top, right, bottom } = card.firstChild.getBoundingClientRect();
    await art.decode();
    return [left, top, right, bottom];
  }));
}"""


@pytest.mark.drawn
def test_a_wide_card_has_as_many_pips_as_its_number(browse):
    page = browse(size=(1300, 1000))
    pips.assert_counts(lambda cards: page.evaluate(pips.LAY_OUT, cards), page.screenshot)


@pytest.mark.drawn
def test_every_back_is_dark_behind_its_numeral(browse):
    page = browse(size=(400, 1000))
    boxes = page.evaluate(LAY_OUT_BACKS, BACKS)
    screen = picture(page.screenshot())
    for back, box in zip(BACKS, boxes, strict=True):
        assert min(contrast(shade, (255, 255, 255)) for shade in shades(screen, box)) >= 4.5, back


def test_a_back_is_picked_without_scripts_and_a_rival_sees_it_at_once(browse):
    owner, rival = having_won(f.guest(), 1), f.guest()
    table = open_live(browse, f.playing(owner, rival), rival)
    fetched = []
    table.on("request", lambda request: fetched.append(request.url))
    loaded = table.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    assert not [url for url in loaded if "/backs/" in url]

    page = browse("/prizes/", owner, PHONE, java_script_enabled=False)
    page.get_by_role("button", name="Waves").click()
    expect(page.get_by_role("button", name="Waves", pressed=True)).to_be_in_viewport()
    expect(table.locator("[data-back]")).to_have_id("seat0")
    wait_until(lambda: table.evaluate("1") and any("/backs/waves" in url for url in fetched))
    assert_accessible(table)
