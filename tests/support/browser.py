"""A real Chromium. Without one these tests are skipped, except in CI, where they fail."""

import os
import shutil
from contextlib import ExitStack, contextmanager
from functools import cache, wraps
from itertools import product
from pathlib import Path

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from django.conf import settings
from playwright.sync_api import Error, Locator, Page, expect, sync_playwright

from .factories import client_of
from .servers import wait_until

PHONE = (360, 640)
DESKTOP = (1280, 800)
MOVING = "no-preference"
NO_BROWSER = "no browser: install Chromium, or run `python -m playwright install chromium`"
WHOLE_CHROMIUM = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
# Chromium without its windows, which cost more to open than the pages in them.
HEADLESS_SHELL = "chromium-headless-shell"
NO_DEVICES = ["--disable-gpu", "--disable-software-rasterizer", "--disable-audio-output"]
# Otherwise the shell alone would round each letter to whole pixels.
TRUE_WIDTHS = "--font-render-hinting=none"
# The shell's helpers run inside it, and a page takes over the last one's frame. Playwright's own
# list of features gives way to this one, so the two that it needs come again.
FEWER_PROCESSES = [
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2,CDPScreenshotNewSurface",
    "--disable-features=PaintHolding,AvoidUnnecessaryBeforeUnloadCheckSync,"
    "RenderDocument,ScriptStreaming,BackgroundResourceFetch",
]
# Most scripts here run once, so compiling them well costs more than it saves.
SHORT_LIVED = "--js-flags=--no-opt --no-maglev --single-threaded"
# With no room for pixels, a page is laid out and takes taps, but is not drawn.
UNDRAWN = "--force-gpu-mem-available-mb=1"
# DejaVu is the widest of the usual fonts, and the only one on some machines. Where it is installed,
# Chromium sees no other, so what fits does not depend on the machine.
FONTS = {"FONTCONFIG_FILE": str(Path(__file__).with_name("fonts.conf"))}
if not any(Path("/usr/share/fonts").rglob("DejaVuSans.ttf")):
    FONTS.clear()
NOTE_WHEN_LIVE = "addEventListener('table:message', () => { window.isLive = true })"
# Of axe's default rules, these are the ones that look at colours.
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
VIOLATIONS = """async (only) => {
  const found = await axe.run({ resultTypes: ["violations"], selectors: false, ...only });
  return found.violations.flatMap(({ id, nodes }) =>
    nodes.slice(0, 3).map((node) => [id, node.html, node.failureSummary]));
}"""

expect.set_options(timeout=20_000)


def installed(*names):
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def launched(playwright, *flags, **options):
    flags = [*NO_DEVICES, TRUE_WIDTHS, SHORT_LIVED, *flags]
    try:
        browser = playwright.chromium.launch(args=flags, env=FONTS | os.environ, **options)
    except Error:
        if os.environ.get("CI"):
            raise
        pytest.skip(NO_BROWSER)
    yield browser
    browser.close()


@pytest.fixture(scope="package")
def playwright():
    """While it lasts its event loop counts as running, so no test can start another.

    It ends with the package whose conftest.py imports it.
    """
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")  # Django takes the loop for async code
        yield playwright


@pytest.fixture(scope="package")
def shared_chromium(playwright):
    with ExitStack() as browsers:

        @cache
        def launch(is_drawn):
            flags = [*FEWER_PROCESSES, *[UNDRAWN] * (not is_drawn)] * bool(
                installed(HEADLESS_SHELL)
            )
            path = installed(HEADLESS_SHELL, *WHOLE_CHROMIUM)
            return browsers.enter_context(launched(playwright, *flags, executable_path=path))

        yield launch


@pytest.fixture
def chromium(shared_chromium, request):
    """A test that looks at pixels is marked `drawn`."""
    return shared_chromium(is_drawn=bool(request.node.get_closest_marker("drawn")))


@pytest.fixture
def _acts_after_scripts(monkeypatch):
    """A click returns once the next page begins. A person would not act before its scripts run."""

    def waiting(act):
        @wraps(act)
        def when_ready(target, *args, **options):
            page = target.page if isinstance(target, Locator) else target
            page.wait_for_load_state("domcontentloaded")
            return act(target, *args, **options)

        return when_ready

    for kind, name in product((Locator, Page), ("click", "check", "fill", "select_option")):
        monkeypatch.setattr(kind, name, waiting(getattr(kind, name)))


@pytest.fixture
def browse(chromium, server, _acts_after_scripts):
    """Opens a browser of its own, as a user or a visitor. A console error fails the test.

    A test that expects errors, as when it cuts the network, sets `page.expects_errors`.
    The service worker would hide pages from `page.route`, so it takes `service_workers="allow"`.
    Animation more than doubles the cost of a game, so it takes `reduced_motion=MOVING`.
    """
    opened = []

    def open_page(path="/", user=None, size=DESKTOP, at=server, **options):
        options.setdefault("service_workers", "block")
        options.setdefault("reduced_motion", "reduce")
        context = chromium.new_context(
            base_url=at.url, viewport={"width": size[0], "height": size[1]}, **options
        )
        context.add_init_script(NOTE_WHEN_LIVE)
        if user:
            key = client_of(user).session.session_key
            context.add_cookies(
                [{"name": settings.SESSION_COOKIE_NAME, "value": key, "url": at.url}]
            )
        page, errors = context.new_page(), []
        page.expects_errors = False
        page.on("console", lambda line: _is_error(line) and errors.append(line.text))
        page.on("pageerror", lambda error: errors.append(f"uncaught: {error}"))
        opened.append((page, errors))
        if path:
            page.goto(path)
        return page

    yield open_page
    for page, _ in opened:
        page.context.close()
    for page, errors in opened:
        assert [e for e in errors if not page.expects_errors or e.startswith("uncaught")] == []


def _is_error(line):
    """htmx logs a request that a newer one replaced. One that failed has a line of its own too."""
    return line.type == "error" and not line.text.startswith(
        ("htmx:afterRequest", "htmx:sendAbort")
    )


def wait_for_worker(page):
    wait_until(lambda: page.evaluate("navigator.serviceWorker.controller?.state") == "activated")


def assert_accessible(page, *, in_the_dark=True):
    """axe-core with its default rules. The dark changes only colours, so it takes only theirs."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {AXE_SCRIPT}\n}}")
    page.emulate_media(color_scheme="light", reduced_motion="reduce")
    assert not (found := page.evaluate(VIOLATIONS, {})), ("light", found)
    if in_the_dark:
        page.emulate_media(color_scheme="dark")
        assert not (found := page.evaluate(VIOLATIONS, {"runOnly": COLOUR_RULES})), ("dark", found)
