"""Playing a table in a real browser."""

from playwright.sync_api import expect

from .servers import wait_until

MOVES = "button[name=move]"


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
    made = []

    def next_up():
        if until() or all(status(page) == "finished" for page in pages):
            return "done"
        return next(((page, *seen) for page in pages if (seen := offered(page))[1]), None)

    while (turn := wait_until(next_up)) != "done":
        page, seen, moves = turn
        made.append(preferred(moves))
        act(page, made[-1])
        for each in pages:
            wait_until(lambda each=each, seen=seen: version(each) > seen)
    return made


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
    page.add_init_script("addEventListener('htmx:wsAfterMessage', () => { window.isLive = true })")
    page.goto(url)
    wait_until(lambda: page.evaluate("window.isLive"))


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)
