"""The service worker, with a real server that stops and changes."""

import json
import shutil
import time

from playwright.sync_api import expect

from tests.support import factories as f
from tests.support.browser import PHONE, assert_accessible, wait_for_worker
from tests.support.servers import ROOT, wait_until
from tests.support.table_page import button

CHECK_FOR_UPDATE = """navigator.serviceWorker.ready
  .then((registration) => registration.update()).then(() => true, () => false)"""


def installed(browse, path="/", user=None, **options):
    page = browse(path, user, PHONE, service_workers="allow", **options)
    wait_for_worker(page)
    return page


def cache_names(page):
    return page.evaluate("caches.keys()")


def wait_for_cache(page, is_wanted):
    """Until a new worker has taken over, and has left only its own cache."""

    def has_only_that():
        return list(map(is_wanted, cache_names(page))) == [True]

    patience = time.monotonic() + 10
    wait_until(lambda: has_only_that() or time.monotonic() > patience)
    if page.evaluate("navigator.serviceWorker.getRegistration().then((it) => !!it.waiting)"):
        # A request just as it installed makes Chromium keep the old one for up to five minutes.
        devtools = page.context.new_cdp_session(page)
        devtools.send("ServiceWorker.enable")
        devtools.send("ServiceWorker.stopAllWorkers")
        devtools.detach()
    wait_until(has_only_that)


def upgrade(server, folder):
    for part in ("games", "templates", "trash_site", "tests"):
        shutil.copytree(ROOT / part, folder / part, ignore=shutil.ignore_patterns("stored"))
    with (folder / "games/static/games/css/site/base.css").open("a") as style:
        style.write("h1 { opacity: 0.99 }")
    server.folder = folder


def test_the_offline_page_returns_by_itself(browse, server):
    page = installed(browse, "/rules/", f.account("Annabel"))
    page.expects_errors = True
    server.stop()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.goto("/lobby/")
    expect(page.locator("h1")).to_have_text("We can’t reach the cards")
    assert page.evaluate("document.images[0].naturalWidth")
    assert page.evaluate("document.fonts.load('600 1em Fredoka').then((all) => all.length)") == 1
    assert "Annabel" not in page.content()
    assert_accessible(page)

    server.start()
    expect(page.locator(".site-header")).to_contain_text("Annabel")
    assert page.url.endswith("/lobby/")


def test_an_upgrade_renews_the_cache_and_shows_the_new_site(browse, server, tmp_path):
    page = installed(browse, "/rules/")
    page.expects_errors = True
    [old_cache] = cache_names(page)
    server.stop()
    upgrade(server, tmp_path)
    server.start()
    # As the browser does after a visit. Under automation, a visit during the handover can hang.
    wait_until(lambda: page.evaluate(CHECK_FOR_UPDATE))
    wait_for_cache(page, lambda name: name != old_cache)
    page.goto("/lobby/")
    expect(page.locator("h1")).to_have_css("opacity", "0.99")


def test_it_follows_the_language_and_leaves_forms_downloads_and_errors_alone(browse, server):
    page = installed(browse, "/accounts/settings/", f.account())
    page.expects_errors = True
    with page.expect_download() as download:
        page.click("a[href='/accounts/data.json']")
    assert json.loads(download.value.path().read_text())
    assert page.goto("/nowhere/").status == 404
    button(page, "More").click()
    button(page, "Français").click()
    expect(page.locator("html")).to_have_attribute("lang", "fr")
    wait_for_cache(page, lambda name: name.startswith("offline/fr/"))
    server.stop()
    page.goto("/")
    expect(page.locator("html[lang=fr] #no-connection")).to_be_visible()
