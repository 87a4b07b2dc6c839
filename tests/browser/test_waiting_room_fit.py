"""A private table's link, its players and its next step share a phone's first screen."""

import pytest
from django.conf import settings
from playwright.sync_api import expect

from games.tables.services import waiting_room
from tests.support import factories as f
from tests.support.browser import DESKTOP, PHONE, assert_accessible
from tests.support.servers import wait_until
from tests.support.table_page import button, open_live

OUT_OF_SIGHT = """async (selectors) => {
  await document.fonts.ready;
  const isInSight = (el) => {
    const box = el.getBoundingClientRect(), x = box.x + box.width / 2;
    return [box.top + 2, box.bottom - 2].every((y) => el.contains(document.elementFromPoint(x, y)));
  };
  return selectors.filter((selector) => {
    const found = [...document.querySelectorAll(selector)];
    return !found.length || !found.every(isInSight);
  });
}"""
LINK = ["#link", "#copy-link", "#qr summary"]


def test_it_fits_with_any_number_of_players_in_every_language(browse, server):
    host, friend = f.guest(), f.guest()
    others = [friend, "easy", f.account("W" * 24), "sharp", f.guest()]
    page, faults = browse(None), {}

    def look(game, user, language, wanted):
        page.goto("about:blank")
        cookies = {
            settings.LANGUAGE_COOKIE_NAME: language,
            settings.SESSION_COOKIE_NAME: f.client_of(user).session.session_key if user else "",
        }
        page.context.add_cookies(
            [{"name": name, "value": value, "url": server.url} for name, value in cookies.items()]
        )
        page.goto(game.get_absolute_url())
        for width, height in (PHONE, (390, 844), (820, 1180), DESKTOP):
            page.set_viewport_size({"width": width, "height": height})
            if hidden := page.evaluate(OUT_OF_SIGHT, [".players", *wanted]):
                faults[game.seats.count(), language, width, wanted[0]] = hidden

    # Five is the tallest, since a full table has no link to share.
    alone, five, six = (f.waiting(host, *others[:count]) for count in (0, 4, 5))
    for language, _name in settings.LANGUAGES:
        look(alone, host, language, ["#start", "#problems", "#add-bot-button", *LINK])
        look(five, host, language, ["#start", *LINK])
        look(five, friend, language, [".next-step", *LINK])
        look(five, None, language, ["#join button"])
        look(six, host, language, ["#start"])
    assert not faults, str(faults)


@pytest.mark.parametrize(
    ("fold", "label"), [(".players summary", "New name"), ("#add-extra summary", "Their name")]
)
def test_a_name_typed_before_the_socket_opens_is_kept(browse, fold, label):
    """A page's forms have hidden fields that a push lacks, so only an id tells inputs apart."""
    host, sockets = f.guest(), []
    page = browse(None, host)
    page.route_web_socket("**/ws/**", lambda socket: sockets.append(socket))
    page.goto(f.waiting(host).get_absolute_url())
    page.click(fold)
    page.get_by_label(label).fill("Mia")
    wait_until(lambda: page.evaluate("1") and sockets)[0].connect_to_server()
    wait_until(lambda: page.evaluate("window.isLive"))
    expect(page.get_by_label(label)).to_have_value("Mia", timeout=1000)
    expect(page.get_by_label(label)).to_be_focused()


def test_a_push_leaves_folds_open_and_typing_alone(browse):
    host = f.guest()
    game = f.waiting(host)
    page = open_live(browse, game, host, size=PHONE)
    page.click("#qr summary")
    page.click(".players summary")
    page.get_by_label("New name").fill("Grandm")
    waiting_room.join(game.code, f.guest())
    expect(page.locator(".players > li")).to_have_count(2)
    expect(page.get_by_label("New name")).to_have_value("Grandm")
    expect(page.locator("#qr img")).to_be_visible()

    page.click("#change > summary")
    page.get_by_label("Bicycle").first.check()
    expect(page.locator("#table-state")).to_contain_text("Bicycle")
    waiting_room.join(game.code, f.guest())
    expect(page.locator(".players > li")).to_have_count(3)
    expect(page.get_by_label("Bicycle").first).to_be_visible()
    expect(button(page, "Start game")).to_be_in_viewport(ratio=0.99)
    assert_accessible(page)
