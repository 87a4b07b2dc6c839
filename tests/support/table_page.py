"""Playing a table in a real browser."""

from functools import partial

from playwright.sync_api import Error, expect

from .servers import wait_until

MOVES = "button[name=move]"
SIGHT = """(after) => new Promise((tell) => {
  const look = (isLast) => {
    const { status = "", version = -1 } = document.getElementById("table-state")?.dataset ?? {};
    const moves = [...document.querySelectorAll("button[name=move]")].map((b) => b.value);
    if (+version <= after && isLast !== true) return;
    changes.disconnect();
    tell([status, +version, moves]);
  };
  const changes = new MutationObserver(look);
  changes.observe(document, { subtree: true, attributeFilter: ["data-version"] });
  setTimeout(look, 300, true);
  look();
})"""


def version(page):
    return int(page.get_attribute("#table-state", "data-version"))


def status(page):
    return page.get_attribute("#table-state", "data-status")


def expect_version(page, number):
    expect(page.locator("#table-state")).to_have_attribute("data-version", str(number))


def expect_status(page, name):
    expect(page.locator("#table-state")).to_have_attribute("data-status", name)


def offered(page):
    """The version shown and the moves offered with it, read at one instant."""
    return page.evaluate(
        """() => [+document.getElementById("table-state").dataset.version,
                  [...document.querySelectorAll("button[name=move]")].map(b => b.value)]"""
    )


def tap(page, move):
    page.locator(f'{MOVES}[value="{move}"]').click()


def preferred(moves):
    """Take a useful discard, and use a card rather than trash it."""
    return min(moves, key=lambda move: move in ("draw", "discard"))


def play_on(*pages, act=tap, until=lambda: False):
    """Whoever is offered a move makes one, and every page must show it. Returns the moves."""
    made, sights = [], [_sight(page) for page in pages]

    def next_up():
        if until() or all(status == "finished" for status, _, _ in sights):
            return "done"
        for page, (_, seen, moves) in zip(pages, sights, strict=True):
            if moves:
                return page, seen, moves
        sights[:] = [_sight(pages[0], after=sights[0][1]), *map(_sight, pages[1:])]
        return None

    def have_shown(seen):
        sights[:] = [_sight(page, after=seen) for page in pages]
        return all(shown > seen for _, shown, _ in sights)

    while (turn := wait_until(next_up)) != "done":
        page, seen, moves = turn
        made.append(preferred(moves))
        act(page, made[-1])
        wait_until(partial(have_shown, seen))
    return made


def _sight(page, after=-1):
    """Its status, version and moves. The page waits a little for a later version, which costs
    less than being asked again and again."""
    try:
        return page.evaluate(SIGHT, after)
    except Error as error:
        if "navigat" not in str(error):
            raise
        return "", -1, []


def open_live(browse, game, user=None, **options):
    """Open a table, and wait until its socket has delivered."""
    page = browse(None, user, **options)
    go_live(page, game.get_absolute_url())
    return page


def with_time_stopped(browse, game, user, **options):
    page = browse(None, user, **options)
    page.clock.install()
    go_live(page, game.get_absolute_url())
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    return page


def go_live(page, url):
    page.goto(url)
    wait_until(lambda: page.evaluate("window.isLive"))


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)
