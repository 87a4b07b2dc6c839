"""The service worker, with a real server that stops and changes."""

import json
import shutil
from contextlib import suppress

from playwright.sync_api import Error, expect

from tests.support import factories as f
from tests.support.browser import PHONE, assert_accessible, wait_for_worker
from tests.support.servers import ROOT, wait_until
from tests.support.table_page import button

# They are really shown, but not read back: Chromium forgets one that is listed as it appears.
NOTE_SHOWN = """() => {
  const show = registration.showNotification.bind(registration);
  self.shown = [];
  registration.showNotification = async (title, options) => {
    await show(title, options);
    shown.push({ title, ...options });
  };
}"""
SHOWN = "shown.map((n) => [n.title, n.body, n.tag, n.data, (n.actions ?? []).map((a) => a.title)])"
# Only the system can tap a notification, and only that lets a worker focus or open a window.
TAP = """async (action) => {
  const done = [], notification = { ...shown.at(-1), close: () => shown.pop() };
  WindowClient.prototype.focus = async function () { done.push(["focus", this.url]) };
  clients.openWindow = async (url) => done.push(["open", url]);
  self.fetch = async (url, { method }) => (done.push([method, url]), new Response());
  const event = Object.assign(new Event("notificationclick"), { notification, action });
  await new Promise((resolve) => { event.waitUntil = resolve; dispatchEvent(event) });
  return done;
}"""


def installed(browse, path="/", user=None, **options):
    page = browse(path, user, PHONE, service_workers="allow", **options)
    wait_for_worker(page)
    return page


def cache_names(page):
    return page.evaluate("caches.keys()")


def handover_from_this_worker(page):
    """Returns a function that waits until a later worker has left only a wanted cache.

    If a page loads just as a new worker installs, Chromium keeps the old one until it is idle, for
    up to five minutes. So this stops it, as the browser would in the end.
    """
    devtools, versions = page.context.new_cdp_session(page), []
    devtools.on("ServiceWorker.workerVersionUpdated", lambda e: versions.extend(e["versions"]))
    devtools.send("ServiceWorker.enable")
    old = wait_until(lambda: page.title() and versions)[0]["versionId"]

    def has_only(is_wanted):
        if page.evaluate("navigator.serviceWorker.getRegistration().then((it) => !!it.waiting)"):
            with suppress(Error):  # it has just gone
                devtools.send("ServiceWorker.stopWorker", {"versionId": old})
        return list(map(is_wanted, cache_names(page))) == [True]

    return lambda is_wanted: wait_until(lambda: has_only(is_wanted))


def upgrade(server, folder):
    for part in ("games", "templates", "trash_site", "tests"):
        shutil.copytree(ROOT / part, folder / part, ignore=shutil.ignore_patterns("stored"))
    with (folder / "games/static/games/css/site.css").open("a") as style:
        style.write("h1 { opacity: 0.99 }")
    server.folder = folder


def test_the_offline_page_returns_by_itself_to_an_upgraded_site(browse, server, tmp_path):
    page = installed(browse, "/rules/", f.account("Annabel"))
    page.expects_errors = True
    [old_cache] = cache_names(page)
    wait_for_cache = handover_from_this_worker(page)
    server.stop()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.goto("/lobby/")
    expect(page.locator("h1")).to_have_text("We can’t reach the cards")
    assert page.evaluate("document.images[0].naturalWidth")
    assert page.evaluate("document.fonts.load('600 1em Fredoka').then((all) => all.length)") == 1
    assert "Annabel" not in page.content()
    assert_accessible(page)

    upgrade(server, tmp_path)
    server.start()
    expect(page.locator(".site-header")).to_contain_text("Annabel")
    assert page.url.endswith("/lobby/")
    expect(page.locator("h1")).to_have_css("opacity", "0.99")
    wait_for_cache(lambda name: name != old_cache)


def test_it_follows_the_language_and_leaves_forms_downloads_and_errors_alone(browse, server):
    page = installed(browse, "/accounts/settings/", f.account())
    page.expects_errors = True
    with page.expect_download() as download:
        page.click("a[href='/accounts/data.json']")
    assert json.loads(download.value.path().read_text())
    assert page.goto("/nowhere/").status == 404
    wait_for_cache = handover_from_this_worker(page)
    button(page, "Français").click()
    expect(page.locator("html")).to_have_attribute("lang", "fr")
    wait_for_cache(lambda name: name.startswith("offline/fr/"))
    server.stop()
    page.goto("/")
    expect(page.locator("html[lang=fr] #no-connection")).to_be_visible()


def test_a_push_is_shown_and_leads_only_to_this_site(browse, server):
    page = installed(browse, "/rules/", permissions=["notifications"])
    [worker] = page.context.service_workers
    worker.evaluate(NOTE_SHOWN)
    devtools, found = page.context.new_cdp_session(page), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda e: found.extend(e["registrations"])
    )
    devtools.send("ServiceWorker.enable")
    wait_until(lambda: page.title() and found)

    def push(tag, **alert):
        data = json.dumps({"title": "Your turn", "body": "Mia has moved.", "tag": tag, **alert})
        to = {"origin": server.url, "registrationId": found[0]["registrationId"]}
        devtools.send("ServiceWorker.deliverPushMessage", to | {"data": data})
        return wait_until(lambda: [one for one in worker.evaluate(SHOWN) if one[2] == tag])

    here, stop = f"{server.url}/rules/", f"{server.url}/stop/"
    assert push("a", url=here, stop_label="Stop", stop_url="/stop/") == [
        ["Your turn", "Mia has moved.", "a", {"url": here, "stopUrl": stop}, ["Stop"]]
    ]
    assert worker.evaluate(TAP, "stop") == [["POST", stop]]
    elsewhere = server.url.replace("127.0.0.1", "localhost")
    for tag, url, outcome in (
        ("b", "/rules/", ["focus", here]),
        ("c", "/lobby/", ["open", f"{server.url}/lobby/"]),
        ("d", f"{elsewhere}/lobby/", ["open", f"{server.url}/"]),
    ):
        assert not worker.evaluate(SHOWN)
        assert push(tag, url=url, stop_label="Stop", stop_url=elsewhere)[0][4] == []
        assert worker.evaluate(TAP, "") == [outcome]
