"""Longer words still fit a small phone, on every page and in every phase of a table."""

from collections import defaultdict
from random import Random

import pytest
from django.conf import settings

from games.accounts import guests
from scripts.catalogues import languages
from tests.security import school
from tests.security.access import RULES
from tests.security.world import ROLES, World
from tests.support import factories as f
from tests.support import scenes
from tests.support.browser import PHONE
from tests.support.fit import MISFITS, RESULT_PARTS, TABLE_PARTS

# Names may be cut short, and what lies in a row that scrolls may be out of sight.
CUT_LABELS = """async () => {
  await document.fonts.ready;
  const found = [], range = document.createRange();
  const isShown = (el) => el.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  if (document.documentElement.scrollWidth > innerWidth) found.push("scrolls sideways");
  const known = new Map();
  const measured = (el) => {
    if (known.has(el)) return known.get(el);
    const { display, overflow, position } = getComputedStyle(el);
    const both = { style: { display, overflow, position }, box: el.getBoundingClientRect() };
    return known.set(el, both), both;
  };
  const fault = (words, parent) => {
    let scrolls = false, hangs = false;  // a pile's caption hangs below it on purpose
    for (let el = parent; el !== document.body; el = el.parentElement) {
      const { style, box } = measured(el);
      if (style.display === "contents" || style.display === "inline") continue;
      if (box.width <= 1 || box.height <= 1) return "";  // for screen readers
      const isWider = words.left < box.left - 1 || words.right > box.right + 1;
      const slack = words.height / 3;  // a typeface may be taller than its line
      const isTaller = words.top < box.top - slack || words.bottom > box.bottom + slack;
      if (/auto|scroll/.test(style.overflow)) {
        if (isWider) return el.matches("[popover], dialog, #result") ? "scrolls sideways" : "";
        scrolls = true;
      }
      const isOutside = isWider || (isTaller && !scrolls);
      if (isOutside && /hidden|clip/.test(style.overflow)) return "is clipped";
      const isLabel = !hangs && el.matches("button, a, label, summary, th, td");
      if (isOutside && isLabel) return "overflows";
      hangs ||= style.position === "absolute";
      if (style.position === "fixed") break;
    }
    return words.left < -1 || words.right > innerWidth + 1 ? "is off the screen" : "";
  };
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode, parent = text.parentElement;
    if (!/\\p{L}/u.test(text.data) || !parent.translate || !isShown(parent)) continue;
    if (parent.closest(".sr, .skip, svg")) continue;
    range.selectNodeContents(text);
    const wrong = [...range.getClientRects()].map((line) => fault(line, parent)).find(Boolean);
    if (wrong) found.push(`“${text.data.trim().replace(/\\s+/g, " ")}” ${wrong}`);
  }
  const ruler = document.createElement("canvas").getContext("2d");
  for (const field of [...document.querySelectorAll("select, [placeholder]")].filter(isShown)) {
    const style = getComputedStyle(field);
    const room = field.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
    const words = field.placeholder ?? field.selectedOptions[0]?.text ?? "";
    ruler.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    if (ruler.measureText(words).width > room + 1) found.push(`“${words}” is clipped`);
  }
  return found;
}"""
# Then with everything unfolded, and with each sheet open.
CUT_ANYWHERE = f"""async () => {{
  const look = {CUT_LABELS}, found = await look();
  const folded = [...document.querySelectorAll("details:not([open])")];
  folded.forEach((part) => {{ part.removeAttribute("name"); part.open = true }});
  if (folded.length) found.push(...await look());
  for (const sheet of document.querySelectorAll("[popover]")) {{
    sheet.togglePopover(true);
    found.push(...await look());
    sheet.togglePopover(false);
  }}
  return found;
}}"""
LANGUAGE_AND_FAULTS = f"""async ([ofResult, ofTable]) => {{
  const has = (id) => document.getElementById(id), misfits = {MISFITS};
  const parts = has("prompt") ? [has("result") ? ofResult : ofTable, ".piles small"] : [];
  return [document.documentElement.lang, [...parts.flatMap(misfits), ...await ({CUT_ANYWHERE})()]];
}}"""


class Phone:
    def __init__(self, browse, server):
        self.page, self.url = browse(None, size=PHONE), server.url
        self.page.expects_errors = True  # a refusal's page is one
        self.places, self.session = defaultdict(list), None

    def look(self, name, path, session, then=lambda page: None):
        if session != self.session:
            # A page that finds someone else's cookie reloads, which would cut the next one off.
            self.page.goto("about:blank")
        self.session = session
        for language in languages():
            cookies = {settings.LANGUAGE_COOKIE_NAME: language}
            cookies[settings.SESSION_COOKIE_NAME] = session
            self.page.context.add_cookies(
                [{"name": key, "value": value, "url": self.url} for key, value in cookies.items()]
            )
            self.page.goto(path)
            then(self.page)
            shown_in, faults = self.page.evaluate(LANGUAGE_AND_FAULTS, [RESULT_PARTS, TABLE_PARTS])
            assert shown_in == language, name
            for fault in dict.fromkeys(faults):
                self.places[f"{language}: {fault}"].append(name)

    def forget_everyone(self):
        self.page.goto("about:blank")
        self.page.context.clear_cookies()

    def assert_all_fitted(self):
        if lines := [f"{fault} at {', '.join(at[:3])}" for fault, at in self.places.items()]:
            pytest.fail("\n".join(lines), pytrace=False)


@pytest.fixture
def phone(browse, server, settings, monkeypatch):
    settings.TRASH_PACE = 100  # so that the server leaves each scene as it was staged
    monkeypatch.setattr(guests, "random", Random(0))  # names differ in width
    return Phone(browse, server)


def is_page(reply):
    is_html = reply.get("Content-Type", "").startswith("text/html")
    return reply.status_code == 200 and is_html and b"<html" in reply.content


def test_every_page_fits(phone):
    world, seen = World(), set()
    for rule in RULES:
        allowed = [role for role in ROLES if role in (rule.seen_by | rule.done_by)]
        role = "host" if "host" in allowed else next(iter(allowed), "visitor")
        path = f"{world.path(rule)}?{world.fill(rule.query)}"
        if rule.route in seen or rule.route.startswith("admin/") or rule in school.RULES:
            continue
        for viewer in (role, "visitor"):
            reply = world.client(viewer).get(path)
            if is_page(reply):
                seen.add(rule.route)
                phone.look(path, path, world.sessions.get(viewer, ""))
                break
    for path in ("/", "/nowhere/", "/join/?code=1"):
        phone.look(path, path, "")
    for role in ("player", "parent", "child", "neighbour"):
        phone.look(f"the {role}'s home", "/", world.sessions[role])
    assert len(seen) > 15
    phone.assert_all_fitted()


def paste_a_list(page):
    page.fill("[name=names]", "Name\tAge\nWilhelmina Featherstone\t6\nBo\t7\nBo\t7\n12")
    page.evaluate("document.querySelector('[name=names]').form.requestSubmit()")
    page.locator("form.preview").wait_for()
    page.wait_for_load_state()


def test_every_page_of_the_school_fits(phone):
    """Each address, since a board or a cup is another page in each state."""
    world, seen = World(), set()
    for rule in school.RULES:
        path = f"{world.path(rule)}?{world.fill(rule.query)}"
        for role in ("teacher", "pupil", "visitor", "parent"):
            is_for_them = role in rule.seen_by | rule.done_by and not path.startswith("/admin/")
            if role == "parent":
                is_for_them = rule.seen_by == {"parent"}
            if is_for_them and (path, role) not in seen and is_page(world.client(role).get(path)):
                seen.add((path, role))
                phone.look(f"{path} for the {role}", path, world.sessions.get(role, ""))
                phone.forget_everyone()  # or it would be a vacant tablet
    for path in ("/in/", "/in/ACDE-3479-HJKM/", "/card/old/"):
        phone.look(path, path, "")
    for path in ("/", "/me/", "/grown-ups/", "/rules/"):
        phone.look(f"{path} for the pupil", path, world.sessions["pupil"])
    players = f"/clubs/{world.classroom.pk}/players/"
    phone.look("a pasted list", players, world.sessions["teacher"], then=paste_a_list)
    assert len(seen) > 25
    phone.assert_all_fitted()


def test_a_pupils_pages_of_a_round_fit(phone):
    world = World()
    # A screen is taken to its table or podium. With no news, it stays where it is put.
    phone.page.route_web_socket("**/ws/clubs/**", lambda socket: None)
    phone.page.route("**/here/", lambda request: request.abort())
    for table in (world.busy_seat.game, world.paused_table, world.won_table):
        pupil = table.seats.exclude(user=None).first().user
        session, path = f.client_of(pupil).session.session_key, table.get_absolute_url()
        cup = table.round.cup
        for each in ("/", path, *([cup.get_absolute_url()] if cup else [])):
            phone.look(f"{each} in {table.club.name}", each, session)
    phone.assert_all_fitted()


@pytest.mark.parametrize("stage", scenes.PHASES)
def test_every_phase_of_a_table_fits(phone, stage):
    for name, path, viewers in stage():
        for viewer in viewers if stage is scenes.waiting_rooms else viewers[:1]:
            phone.look(name, path, f.client_of(viewer).session.session_key if viewer else "")
    phone.assert_all_fitted()


def test_the_check_notices_words_that_do_not_fit(chromium):
    page = chromium.new_page(viewport={"width": PHONE[0], "height": PHONE[1]})
    page.set_content("""<p>Bien</p><button style="width: 30px">Abandonner</button>
      <p style="width: 30px; overflow: hidden">Classement <bdi translate="no">Wilhelmina</bdi></p>
      <p style="margin-left: 340px">Revanche</p>
      <select style="width: 30px"><option>Ordinateur</option></select>
      <div popover><button style="width: 30px">Fermeture</button></div>""")
    assert list(dict.fromkeys(page.evaluate(CUT_ANYWHERE))) == [
        "scrolls sideways",
        "“Abandonner” overflows",
        "“Classement” is clipped",
        "“Revanche” is off the screen",
        "“Ordinateur” is clipped",
        "“Fermeture” overflows",
    ]
    page.close()
