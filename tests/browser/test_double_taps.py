"""Every form's button, tapped twice on a slow link, does what one tap does.

The forms come from tests/security/access.py, which must have every route, and every POST that
changes anything. So a new form is tapped here without anyone having to think of it.
"""

import re
from datetime import timedelta
from pathlib import PurePosixPath

import pytest
from django.apps import apps
from django.conf import settings
from django.db import connection, transaction
from django.db.models import F
from django.utils import timezone
from playwright.sync_api import Error, expect

from games.models import FirstTap, Game, Membership, Presence
from games.people.queries.sessions import login_by_cookie
from games.tools.write_locks import writing_alone
from tests.security import school
from tests.security.access import RULES
from tests.security.rule import club
from tests.security.school.door import CARD
from tests.security.world import World
from tests.support.servers import ready_server, wait_until
from tests.support.slow_link import SlowLink
from tests.support.table_page import go_live


def form_of(rule):
    """In a class, a club's own forms delete pupils, and a move is a tap that is counted."""
    differs = rule.route.startswith(club("")) or "tap" in rule.form
    return rule.route, differs and rule in school.RULES, "for" in rule.form  # set-up has two


FORMS = list({form_of(rule): rule for rule in reversed(RULES) if rule.done_by}.values())
# These are shown only by a site that can push or send mail.
NOT_SHOWN = ("alerts/push/", "alerts/mail/off/", "alerts/no-thanks/")
FORMS = [rule for rule in FORMS if rule.route not in NOT_SHOWN]
ADD_PUPILS = club("players/add/")
SHARES = 2
TABS = ("board", "players", "about", "report")
ROLES = (
    "visitor",
    "host",
    "player",
    "outsider",
    "superuser",
    "parent",
    "guest",
    "neighbour",
    "child",
    "childs_device",
    "teacher",
    "pupil",
    "other_teacher",
)
COUNTED = (
    *("accounts.User", "sessions.Session", "auth.Group", "admin.LogEntry", "games.Game"),
    *("games.Seat", "games.Move", "games.Result", "games.Club", "games.Membership", "games.Report"),
    *("games.Block", "games.Round", "games.Cup", "games.PupilLogin", "games.FirstTap"),
    *("games.OwnSet", "games.Station", "games.Handover"),
)
REFUSALS = (
    ".note.error:not([hidden]), .errorlist, .errornote, .messagelist :is(.error, .warning),"
    " #notice p"
)

FIRST_TAP = """([address, answers]) => {
  const leadsThere = (url) => new URL(url, location).pathname === address;
  const saver = [...document.querySelectorAll("[hx-trigger=change]")]
    .find((part) => leadsThere(part.getAttribute("hx-post")));
  const buttons = [...document.querySelectorAll("button, [type=submit]")].filter(
    (b) => b.type === "submit" && b.form?.method === "post"
      && leadsThere(b.getAttribute("formaction") ?? b.form.getAttribute("action") ?? ""));
  const asks = (b) => Object.keys(answers).some((name) => b.form.elements.namedItem(name));
  const button = buttons.find((b) => answers[b.name] === b.value) ?? buttons.find(asks)
    ?? buttons[0];
  for (const field of (button?.form ?? saver.closest("form")).elements) {
    // The gate's answer is right only for the question that comes with it.
    const isFixed = ["hidden", "submit"].includes(field.type) && field.name !== "question";
    if (!(field.name in answers) || isFixed) continue;
    const answer = answers[field.name];
    if (["radio", "checkbox"].includes(field.type)) field.checked = field.value === answer;
    else field.value = answer;
    // As after a person's choice, no push may undo it. Without bubbling, it saves nothing.
    field.dispatchEvent(new Event("change"));
  }
  addEventListener("submit", (event) => { window.isLeaving = !event.defaultPrevented });
  window.unanswered = 0;
  addEventListener("htmx:beforeSend", ({ detail }) => {
    unanswered++;
    detail.xhr.addEventListener("loadend", () => unanswered--);
  });
  const tap = () => {
    window.taps = (window.taps ?? 0) + 1;
    button ? button.click() : saver.dispatchEvent(new Event("change", { bubbles: true }));
  };
  tap();
  // A page that is on its way out takes no script from a test, but still takes keys.
  addEventListener("keydown", tap, { once: true, capture: true });
  const looksPressed = !button || button.matches("[data-pressed], .taken");
  return { leaves: !!window.isLeaving, looksPressed };
}"""
SETTLED = """() => document.readyState === "complete" && (!window.taps
  || window.taps === 2 && !window.isLeaving && !unanswered && !document.querySelector(".taken"))"""


@pytest.fixture
def server(transactional_db, settings):
    """Its bots wait, and so do those that the test sets going: only the taps change anything."""
    settings.TRASH_PACE = 100
    with ready_server(TRASH_PACE="100") as running:
        yield running


@pytest.fixture
def link(server):
    """Ask for it before `browse`, so that it outlasts the pages."""
    with SlowLink(server) as running:
        yield running


class Rewind:
    """Puts the world back as it was, under a running server."""

    def __init__(self, world):
        self.world, self.times, self.rows = world, 0, {}
        # However long the test takes, whoever is at a club stays there.
        here = Membership.objects.exclude(here_until=None)
        here.update(here_until=timezone.now() + timedelta(days=1))
        with connection.cursor() as cursor:
            for model in apps.get_models(include_auto_created=True):
                cursor.execute(f'SELECT * FROM "{model._meta.db_table}"')
                self.rows[model._meta.db_table] = cursor.fetchall()

    def __call__(self):
        self.times += 1
        with writing_alone(), connection.cursor() as cursor:
            for table, rows in self.rows.items():
                cursor.execute(f'DELETE FROM "{table}"')
                if rows:
                    blanks = ", ".join(["%s"] * len(rows[0]))
                    cursor.executemany(f'INSERT INTO "{table}" VALUES ({blanks})', rows)
            Game.objects.update(revision=F("revision") + 1000 * self.times)
            Game.objects.exclude(due_at=None).update(due_at=timezone.now() + timedelta(minutes=2))
            Presence.objects.filter(user=self.world.grandma).delete()
            Presence.objects.update(expires_at=timezone.now() + timedelta(seconds=50))


def has_settled(page):
    try:
        return page.evaluate(SETTLED)
    except Error:  # between two pages
        return False


def tap_twice(page, link, address, answers):
    """Both taps come before any answer. Chromium would fold them if the first were still unsent."""
    with link.holding_replies():
        tapped = page.evaluate(FIRST_TAP, [address, answers])
        wait_until(lambda: not tapped["leaves"] or len(link.posts) == 1)
        page.keyboard.press("Shift")
        wait_until(lambda: len(link.posts) == 2 if tapped["leaves"] else page.evaluate("taps") == 2)
    return tapped


def counts():
    return {label: apps.get_model(label).objects.count() for label in COUNTED}


def page_with_form(world, rule):
    """Who can send this form, and from where: its own address, one above it, or a hub."""
    address = world.path(rule)
    above = [f"{path}/".replace("//", "/") for path in PurePosixPath(address).parents]
    if rule.route.startswith(club("")):
        above += [f"/clubs/{world.fill(rule.at[0])}/{tab}/" for tab in TABS]
    if rule.route == ADD_PUPILS:
        return "teacher", above[0]  # where the list is pasted first
    if address == "/quick/":
        above = []  # the home page's form asks for someone else's game
    if rule.route == CARD:
        return next(role for role in ROLES if role in rule.done_by), address
    for role in (role for role in ROLES if role in rule.done_by):
        own = f"{address}?{world.fill(rule.query)}" if rule.query else address
        for path in (own, f"{address}confirm/", *above, "/lobby/"):
            reply = world.client(role).get(path)
            forms = re.findall('<form[^>]*method="post"[^>]*>', reply.text)
            posts_to_itself = path == own and any("action=" not in form for form in forms)
            names_it = re.search(f'(action|hx-post)="{re.escape(address)}["?]', reply.text)
            if reply.status_code == 200 and (posts_to_itself or names_it):
                return role, path
    raise AssertionError(f"no page has the form for {address}")


def open_page(page, path, html):
    """With its socket live, so that it neither asks for news nor is redrawn between the taps."""
    if 'id="follow"' in html:
        page.add_init_script(
            "document.addEventListener('club:follow', () => window.hasNews = true)"
        )
    if "data-state-url" in html:
        go_live(page, path)
    else:
        page.goto(path)
    if 'id="follow"' in html:
        wait_until(lambda: page.evaluate("window.hasNews"))


def paste(page, names):
    page.fill("[name=names]", names)
    page.evaluate("document.querySelector('[name=names]').form.requestSubmit()")
    page.locator("form.preview").wait_for()
    page.wait_for_load_state()


def is_someones(page):
    cookies = {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
    return login_by_cookie(cookies.get(settings.SESSION_COOKIE_NAME, "")) is not None


def after_one_tap(world, rule, role):
    with transaction.atomic():
        reply = world.client(role).post(world.path(rule), world.form(rule))
        found = counts(), reply.wsgi_request.user.is_authenticated
        transaction.set_rollback(True)
    return found


@pytest.mark.parametrize("share", range(SHARES))
def test_every_form_tapped_twice_acts_once(link, browse, share):
    world = World()
    rewind = Rewind(world)
    link.round_trip = 0  # it holds back the answers for just as long as the taps take
    page, failed = browse(None, at=link), []
    page.on("response", lambda reply: reply.status >= 400 and failed.append(reply.url))
    for rule in FORMS[share::SHARES]:
        rewind()
        address, (role, path) = world.path(rule), page_with_form(world, rule)
        wanted, is_logged_in = after_one_tap(world, rule, role)
        page.context.clear_cookies()
        if key := world.sessions.get(role):
            page.context.add_cookies(
                [{"name": settings.SESSION_COOKIE_NAME, "value": key, "url": link.url}]
            )
        open_page(page, path, world.client(role).get(path).text)
        if rule.route == ADD_PUPILS:
            paste(page, rule.form["name"])
        if rule.route == CARD:
            address = "/card/"  # where its link has led
        link.posts = []
        tapped = tap_twice(page, link, address, world.form(rule))
        wait_until(lambda: has_settled(page))
        if is_wrong_card := "tap" in rule.form:
            # It is shaken instead of pressed, and the page waits for no answer to it.
            wait_until(FirstTap.objects.filter(game=world.counting_table).exists)

        assert counts() == wanted, address
        assert (failed, page.locator(REFUSALS).all_inner_texts()) == ([], []), address
        assert tapped["looksPressed"] or is_wrong_card, address
        page.goto("about:blank")
        assert is_someones(page) == is_logged_in, address


def test_a_second_tap_after_the_answer_is_a_second_wish(link, browse):
    page = browse("/", at=link)
    page.get_by_role("button", name="Play with friends").click()
    page.wait_for_url("**/t/*/")
    for seats in (2, 3):
        page.locator("#add-bot-button:not([data-pressed])").wait_for()
        with link.holding_replies():
            page.locator("#add-bot-button").dblclick()
        page.locator("#players li").nth(seats - 1).wait_for()
    page.get_by_role("button", name="Start game").click()
    expect(page.locator(".seat")).to_have_count(3)


def test_with_scripts_off_a_new_visitors_double_tap_makes_one_guest(link, browse):
    page = browse("/", at=link, java_script_enabled=False)
    box = page.get_by_role("button", name="Play with friends").bounding_box()
    page.mouse.move(box["x"] + 20, box["y"] + 20)
    with link.holding_replies():
        for taps in (1, 2):
            page.mouse.down()
            page.mouse.up()
            wait_until(lambda taps=taps: len(link.posts) == taps)
    expect(page.locator("h1")).to_have_text("Your table")
    assert (counts()["accounts.User"], Game.objects.count()) == (1, 1)
