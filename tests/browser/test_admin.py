import pytest
from django.contrib.auth.models import Group
from playwright.sync_api import expect

from games.clubs.services.membership import create_club
from games.models import Game, SiteSettings
from tests.admin.support import GAMES, GROUPS, LOG, list_of, report
from tests.admin.support import page as address
from tests.support.browser import DESKTOP, PHONE, assert_accessible
from tests.support.factories import PASSWORD, account, finished, play, playing
from tests.support.servers import wait_until
from tests.support.sockets import TableSocket

LOOK = """() => {
  const body = getComputedStyle(document.body), h1 = getComputedStyle(document.querySelector("h1"));
  return [body.colorScheme, body.backgroundColor, body.color, h1.fontFamily];
}"""


@pytest.fixture
def root(server):
    return account("Root", is_staff=True, is_superuser=True)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


@pytest.mark.parametrize("javascript", [True, False])
def test_a_player_sees_a_hand_over_and_an_abort_at_once(browse, server, root, javascript):
    ann = account("Ann")
    game = playing(account("Ben"), ann)
    with TableSocket(server, game.code, ann) as socket:
        page = browse(GAMES, root, java_script_enabled=javascript)
        page.locator("#searchbar").fill("ann")
        press(page, "Search")
        page.get_by_role("link", name=game.code).click()
        page.get_by_role("link", name="Hand a seat to a bot").click()
        page.get_by_label("Seat 2: Ann").check()
        press(page, "Yes, hand a seat to a bot")
        socket.read_to("Take my seat back")
        page.get_by_role("link", name="Abort the game").click()
        press(page, "Yes, abort the game")
        socket.read_until(lambda: socket.status == "aborted")
    expect(page.locator(".messagelist")).to_contain_text("Aborted.")


def test_deleting_a_running_game_from_the_list_tells_its_players(browse, server, root):
    ann = account()
    game = playing(ann, account())
    with TableSocket(server, game.code, ann) as socket:
        page = browse(f"{GAMES}?status=playing", root)
        page.locator("#action-toggle").check()
        page.get_by_label("Action:").select_option(label="Delete the game")
        press(page, "Go")
        press(page, "Yes, delete the game")
        socket.read_until(lambda: socket.status == "aborted")
    expect(page.get_by_text("Nothing matches")).to_be_visible()
    assert not Game.objects.exists()


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_pages_are_accessible_and_fit_the_screen(browse, root, size):
    ann = account("Ann")
    over = finished(ann, "easy")
    live = play(playing(ann, account(), edition="bicycle"), until=lambda view: view.turns == 2)
    report(ann)
    paths = ["/admin/", f"{GAMES}?q=nobody", address(live), address(live, "hand-to-bot")]
    if size == DESKTOP:
        paths += [GAMES, address(over), address(ann), f"{GROUPS}add/"]
    page = browse(None, root, size)
    page.expects_errors = True  # axe itself breaks the CSP when it follows admin's CSS @import
    for path in [*paths, address(ann, "reset-link")]:
        page.goto(path)
        assert_accessible(page)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), path
    press(page, "Yes, issue a reset link")
    expect(page.locator("#reset-link")).to_contain_text("/accounts/reset/")
    assert_accessible(page)


@pytest.mark.parametrize("device", ["light", "dark"])
@pytest.mark.parametrize("chosen", [None, "light", "dark"])
def test_it_has_the_sites_colours_type_and_theme(browse, server, root, device, chosen):
    page = browse(None, root, color_scheme=device)
    if chosen:
        page.context.add_cookies([{"name": "theme", "value": chosen, "url": server.url}])
    looks = []
    for path in ("/rules/", GAMES):
        page.goto(path)
        looks.append(page.evaluate(LOOK))
    assert looks[0] == looks[1]
    assert looks[1][0] == (chosen or device)


def test_the_login_page_has_the_sites_name_and_is_accessible(browse, server):
    SiteSettings.objects.update(name="Room 4 cards")
    page = browse(None, size=PHONE)
    wait_until(lambda: page.goto("/admin/") and page.title() == "Log in | Room 4 cards admin")
    expect(page.get_by_role("link", name="Room 4 cards admin")).to_be_visible()
    page.expects_errors = True  # axe, as above
    assert_accessible(page)


def test_every_page_loads_under_the_csp_with_no_console_error(browse, root):
    ann = account("Ann")
    game = finished(ann, "easy")
    rows = [game, game.results.get(), ann, report(ann), create_club(ann, "Family")]
    rows.append(Group.objects.get())
    page = browse("/admin/")
    page.get_by_label("Name").fill("root")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Log in")
    expect(page.locator("#open-reports")).to_contain_text("1 Open reports")
    paths = [LOG, f"{GROUPS}add/", "/admin/password_change/", address(ann, "history")]
    for path in [*paths, *map(list_of, rows), *map(address, rows)]:
        assert page.goto(path).ok, path
