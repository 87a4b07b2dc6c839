"""Whether a table fits its screen."""

from django.conf import settings

from .browser import DESKTOP, PHONE

SIZES = [PHONE, (390, 844), (844, 390), (820, 1180), DESKTOP, (1920, 1080)]

MISFITS = """(parts) => {
  const found = [], page = document.documentElement;
  const shown = (selector) => [...document.querySelectorAll(selector)]
    .filter((el) => el.checkVisibility({ visibilityProperty: true }) && !el.closest(".sr"))
    .map((el) => [el.id || el.className || el.textContent, el.getBoundingClientRect(), el]);
  if (page.scrollWidth > innerWidth || page.scrollHeight > innerHeight) found.push("scrolls");
  const boxes = shown(parts);
  for (const [name, a, el] of boxes) {
    if (a.left < -1 || a.top < -1 || a.right > innerWidth + 1 || a.bottom > innerHeight + 1)
      found.push(`${name} is off the screen`);
    if (el.id === "result" && el.scrollHeight > el.clientHeight + 1) found.push("result scrolls");
    for (const [other, b] of boxes)
      if (name < other && Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2
          && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2)
        found.push(`${name} covers ${other}`);
  }
  for (const [name, box, el] of shown("button, a[href]")) {
    if (Math.min(box.width, box.height) < 43.9 && !el.closest(".verdict"))
      found.push(`${name} is ${box.width} by ${box.height}`);
    const onTop = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    if (el.name === "move" && !el.contains(onTop)) found.push(`${name} cannot be tapped`);
  }
  return found;
}"""
OUT_OF_SIGHT = """(selector) => {
  const all = [...document.querySelectorAll(selector)];
  const isInSight = (el) => {
    const box = el.getBoundingClientRect();
    return [[0.2, 0.2], [0.8, 0.2], [0.2, 0.8], [0.8, 0.8]].every(([x, y]) =>
      el.contains(document.elementFromPoint(box.x + box.width * x, box.y + box.height * y)));
  };
  if (!all.length) return ["nothing matches"];
  return all.filter((el) => !isInSight(el)).map((el) => el.id || el.textContent);
}"""
TABLE_PARTS = ".spots .card, .piles .card, #prompt, #recap, .who, .bar > *, #side"
RESULT_PARTS = ".spots .card, .who, .bar > *, #side, #result"


def in_each_language(page, server):
    for language, _name in settings.LANGUAGES:
        cookie = {"name": settings.LANGUAGE_COOKIE_NAME, "value": language, "url": server.url}
        page.context.add_cookies([cookie])
        page.reload()
        yield language


def at_each_size(page, sizes):
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        yield width, height


def misfits(page, sizes=SIZES, parts=TABLE_PARTS):
    found = {size: page.evaluate(MISFITS, parts) for size in at_each_size(page, sizes)}
    return {size: problems for size, problems in found.items() if problems}


def out_of_sight(page, selector, sizes=SIZES):
    """Whatever matches and is hidden, off the screen or under something else, at each size."""
    found = {size: page.evaluate(OUT_OF_SIGHT, selector) for size in at_each_size(page, sizes)}
    return {size: names for size, names in found.items() if names}
