"""The service worker, with a real server that stops and changes."""

import json
import shutil
import time

from playwright.sync_api import expect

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
    with (folder / "games/static/games/css/site.css").open("a") as style:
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
    button(page, "Français").click()
    expect(page.locator("html")).to_have_attribute("lang", "fr")
    wait_for_cache(page, lambda name: name.startswith("offline/fr/"))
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
