"""Counting the pips that a browser draws on Classic cards."""

from games.rules.cards import NUMBERS
from games.tables.display import cards

from .pixels import assert_comes_right, blots, picture

# A width and how tall: too small for pips, the smallest that has them, and a large screen's.
SHAPES = [(79, 1.34), (80, 1.25), (123.4, 1.34), (180, 1.34)]
CARDS = [f"{rank}{suit}" for suit in "SHDC" for rank in ("A", *range(2, 11))]

LAY_OUT = """([[width, tall], looks]) => {
  document.body.replaceChildren();
  document.body.style.cssText = "display: block; background: #fff";
  const cards = looks.map((classes) => {
    const card = document.body.appendChild(document.createElement("button"));
    card.className = `card ${classes}`;
    card.style.cssText = `--w: ${width}px; --tall: ${tall}; margin: 1.3px; box-shadow: none`;
    card.appendChild(document.createElement("b")).textContent = "10";
    card.firstChild.style.visibility = "hidden";
    return card;
  });
  return cards.map((card) => {
    const { left, top, right, bottom } = card.getBoundingClientRect();
    return [left, top, right, bottom].map((at) => at * devicePixelRatio);
  });
}"""


def assert_counts(lay_out, screenshot):
    """`lay_out` runs LAY_OUT in a window of 1300 by 1000 or more."""
    for shape in SHAPES:
        # Twenty of the largest fill the window.
        for some in (CARDS[:20], CARDS[20:]):
            boxes = lay_out([shape, [cards.face(card).classes for card in some]])
            wanted = {card: NUMBERS[card] if shape[0] >= 80 else 1 for card in some}
            _assert_drawn(wanted, boxes, screenshot, shape)


def _assert_drawn(wanted, boxes, screenshot, shape):
    def wrong():
        screen = picture(screenshot())
        # A pip's sharp tip can leave a speck of its own.
        found = [[n for n in blots(screen.crop(box), darker_than=170) if n > 4] for box in boxes]
        return {
            (shape, card): sizes
            for (card, count), sizes in zip(wanted.items(), found, strict=True)
            if len(sizes) != count or min(sizes) <= 0.8 * max(sizes)
        }

    assert_comes_right(wrong)
