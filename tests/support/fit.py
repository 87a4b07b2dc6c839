"""Whether a table fits its screen."""

from .browser import DESKTOP, PHONE

SIZES = [PHONE, (390, 844), (844, 390), (820, 1180), DESKTOP]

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
TABLE_PARTS = ".spots .card, .piles .card, #prompt, #recap, .who, .bar > *, #side"


def misfits(page, sizes=SIZES, parts=TABLE_PARTS):
    found = {}
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        found[width, height] = page.evaluate(MISFITS, parts)
    return {size: problems for size, problems in found.items() if problems}
