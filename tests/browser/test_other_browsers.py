"""The site in Firefox and in WebKit."""

import pytest
from selenium.webdriver.common.by import By

from games.models import Game, Mover, Status
from tests.support import dots, pips
from tests.support.other_browsers import click, firefox, launch, webkit
from tests.support.servers import wait_until
from tests.support.table_page import MOVES, preferred

WATCH = """
  window.seen = { errors: [], sent: [] };
  addEventListener("error", ({ message }) => seen.errors.push(message));
  addEventListener("unhandledrejection", ({ reason }) => seen.errors.push(String(reason)));
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (text) {
    seen.sent.push(JSON.parse(text).move);
    send.call(this, text);
  };
  // Coming online makes the page try its socket, so a message follows even if we missed the first.
  addEventListener("table:message", () => { seen.isLive = true; });
  dispatchEvent(new Event("online"));"""
OFFERED = """
  const state = document.getElementById("table-state")?.dataset;
  const moves = [...document.querySelectorAll("button[name=move]")].map((button) => button.value);
  const isReady = document.readyState === "complete" && state && +state.version > arguments[0];
  return isReady && (moves.length || state.status === "finished") && [+state.version, moves];"""

# Selenium's WebKit driver calls its own deprecated code.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")


@pytest.fixture(scope="module", params=[firefox, webkit], ids=["firefox", "webkit"])
def driver(request):
    with launch(request.param) as opened:
        yield opened


def test_a_whole_hand_from_play_now_to_the_result(driver, server):
    def offered_after(version):
        return wait_until(lambda: driver.execute_script(OFFERED, version))

    driver.set_window_size(500, 900)
    driver.get(server.url)
    click(driver, "//button[normalize-space()='Play now']", By.XPATH)
    version, moves = offered_after(-1)
    driver.execute_script(WATCH)
    wait_until(lambda: driver.execute_script("return seen.isLive"))
    made = []
    while moves:
        made.append(preferred(moves))
        click(driver, f'{MOVES}[value="{made[-1]}"]')
        version, moves = offered_after(version)

    game = Game.objects.get()
    assert game.status == Status.FINISHED
    assert made == list(game.moves.filter(mover=Mover.PERSON).values_list("text", flat=True))
    seen = driver.execute_script("return seen")
    assert seen["errors"] == []
    assert any(seen["sent"]), "no move went by the socket"
    assert "win" in wait_until(lambda: driver.find_element(By.ID, "headline").text)
    click(driver, "Replay", By.LINK_TEXT)
    wait_until(lambda: driver.find_elements(By.ID, "controls"))


def test_a_bicycle_card_has_as_many_dots_as_its_number(driver, server):
    driver.set_window_size(1300, 1100)
    driver.get(server.url)
    cards = driver.execute_script(f"return ({dots.LAY_OUT})(arguments[0])", dots.WIDTHS)
    dots.assert_counts(cards, driver.get_screenshot_as_png)


def test_a_wide_card_has_as_many_pips_as_its_number(driver, server):
    driver.set_window_size(1400, 1100)
    driver.get(server.url)
    pips.assert_counts(
        lambda cards: driver.execute_script(f"return ({pips.LAY_OUT})(arguments[0])", cards),
        driver.get_screenshot_as_png,
    )
