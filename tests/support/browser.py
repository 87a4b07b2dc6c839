"""A real Chromium. Without one these tests are skipped, except in CI, where they fail."""

import os
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.conf import settings
from playwright.sync_api import Error, expect, sync_playwright

from .factories import client_of
from .servers import wait_until

PHONE = (360, 640)
DESKTOP = (1280, 800)
NO_BROWSER = "no browser: install Chromium, or run `python -m playwright install chromium`"

expect.set_options(timeout=20_000)


def installed_chromium():
    names = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
    return next(filter(None, map(shutil.which, names)), None)


@pytest.fixture(scope="module")
def chromium():
    # Playwright runs an event loop on this thread, which Django takes for async code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        try:
            browser = playwright.chromium.launch(executable_path=installed_chromium())
        except Error:
            if os.environ.get("CI"):
                raise
            pytest.skip(NO_BROWSER)
        yield browser
        browser.close()


@pytest.fixture
def browse(chromium, server):
    """Opens a browser of its own, as a user or a visitor. A console error fails the test.

    A test that expects errors, as when it cuts the network, sets `page.expects_errors`.
    The service worker would hide pages from `page.route`, so it takes `service_workers="allow"`.
    """
    opened = []

    def open_page(path="/", user=None, size=DESKTOP, at=server, **options):
        options.setdefault("service_workers", "block")
        context = chromium.new_context(
            base_url=at.url, viewport={"width": size[0], "height": size[1]}, **options
        )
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


def assert_accessible(page):
    """axe-core with its default rules, in light and in dark."""
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        found = Axe().run(page, options={"resultTypes": ["violations"]}).response["violations"]
        assert not found, [
            (scheme, rule["id"], node["html"], node["failureSummary"])
            for rule in found
            for node in rule["nodes"][:3]
        ]
