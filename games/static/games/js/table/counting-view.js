// Draws the counting help on the player's own cards.
import { byId } from "./dom.js";

const MARKS = ["data-count", "data-lit", "data-place", "data-counting"];

const all = (selector) => [...document.querySelectorAll(selector)];
export const spots = () => all(".front .spots .card");
export const dots = () => all("#held.pips i");

export function clearHelp() {
  for (const mark of MARKS) for (const each of all(`.board [${mark}]`)) each.removeAttribute(mark);
  if (byId("help")) byId("help").hidden = true;
}

function number(elements, count, isLit) {
  elements.slice(0, count).forEach((element, index) => {
    element.dataset.count = index + 1;
    element.toggleAttribute("data-lit", isLit && index + 1 === count);
  });
}

// `dots` and `spots` say how many have been counted, and `now` which of the two is under way.
export function drawHelp(help) {
  number(dots(), help.dots ?? 0, help.now === "dots");
  number(spots(), help.spots ?? 0, help.now === "spots");
  byId("held").toggleAttribute("data-counting", "dots" in help && dots().length > 0);
  byId(help.place)?.toggleAttribute("data-place", true);
  const numeral = Object.assign(document.createElement("b"), { textContent: help[help.now] });
  byId("help").replaceChildren(help.text, ...(help.now ? [numeral] : []));
  byId("help").hidden = false;
}
