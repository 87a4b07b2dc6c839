from games.clubs.services import membership
from games.models import Game
from tests.admin.support import LOG, confirm, list_of, report
from tests.admin.support import page as address
from tests.support import factories as f
from tests.support.browser import PHONE

# Lists scroll inside their own box. Anything else past the edge is cut off, or drags the page.
PAST_THE_EDGE = """() => {
  const found = [], texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  if (document.documentElement.scrollWidth > innerWidth) found.push("scrolls");
  for (let text; (text = texts.nextNode());) {
    const range = new Range();
    range.selectNode(text);
    const isExempt = text.parentElement.closest(".results, .visually-hidden");
    if (range.getBoundingClientRect().right > innerWidth && !isExempt) found.push(text.data.trim());
  }
  return found;
}"""


def test_the_longest_names_fit_every_admin_page_on_a_phone(browse):
    root = f.account("M" * 24, is_staff=True, is_superuser=True)
    wide = f.account("W" * 24, email=f"{'w' * 60}@example.com")
    over, live = f.finished(wide, root, is_public=True), f.playing(wide, root)
    rows = [wide, root, over, live, over.results.first(), report(wide, root)]
    rows.append(membership.create_club(wide, "W" * 40))
    confirm(f.client_of(root), "reset-link", wide)
    page = browse(None, root, PHONE)
    paths = ["/admin/", LOG, address(wide, "history"), f"{list_of(wide)}?q={wide.username}"]
    paths += [f"{list_of(Game)}?player={wide.pk}", *map(list_of, rows), *map(address, rows)]
    found = {}
    for path in dict.fromkeys(paths):
        assert page.goto(path).ok, path
        found[path] = page.evaluate(PAST_THE_EDGE)
        links = page.locator(".operations a, #result_list:has(.field-action_time) tbody a").all()
        for further in [link.get_attribute("href") for link in links]:
            if further in found:
                continue
            page.goto(further)
            found[further] = page.evaluate(PAST_THE_EDGE)
    page.goto(address(wide, "ban"))
    page.get_by_role("button", name="Yes").click()
    page.locator(".messagelist").wait_for()
    found["after a ban"] = page.evaluate(PAST_THE_EDGE)
    assert {path: texts for path, texts in found.items() if texts} == {}
