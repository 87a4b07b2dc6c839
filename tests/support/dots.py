"""Counting the dots that a browser draws on Bicycle's cards."""

from .pixels import assert_comes_right, blots, picture

# From the smallest on a phone's table to the largest. Tables give fractions of a pixel too.
WIDTHS = [24.3, 26.2, 28, 30.2, 33.9, 37.5, 41, 44, 46.6, 52, 53.8, 58.1, 63.4, 76, 91.7, 120]

LAY_OUT = """(widths) => {
  document.body.replaceChildren();
  document.body.style.cssText = "display: block; background: #fff";
  const cards = widths.flatMap((width) => Array.from({ length: 10 }, (_, index) => {
    const card = document.body.appendChild(document.createElement("span"));
    card.className = `card dots n${index + 1}`;
    card.style.cssText = `--w: ${width}px; margin: 1.3px; box-shadow: none; color: #000`;
    card.appendChild(document.createElement("b")).textContent = index + 1;
    card.firstChild.style.visibility = "hidden";
    return [width, index + 1, card];
  }));
  return cards.map(([width, number, card]) => {
    const { left, top, right, bottom } = card.getBoundingClientRect();
    return [width, number, [left, top, right, bottom].map((at) => at * devicePixelRatio)];
  });
}"""


def assert_counts(cards, screenshot):
    """No card has too few dots, too many, or a part of one."""

    def wrong():
        screen = picture(screenshot())
        found = [(*card, blots(screen.crop(box), darker_than=120)) for *card, box in cards]
        return [
            (width, number, dots)
            for width, number, dots in found
            if len(dots) != number or min(dots) < 0.6 * max(dots) - 2
        ]

    assert_comes_right(wrong)
