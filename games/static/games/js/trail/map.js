// The map opens where its walker stands, and reads each step's card to a child.
import { byId, find, textOf } from "../site/page.js";
import { sayMarked, utter } from "../site/speech.js";

const map = byId("map");
const speaks = "speaks" in map.dataset && window.speechSynthesis;

function sayStep() {
  if (speaks) utter(textOf(find("#step .about")).replace(/\s+/g, " "), () => {});
}

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!detail.successful) return;
  find("[aria-current]", map)?.removeAttribute("aria-current");
  detail.elt.setAttribute("aria-current", "step");
  byId("step").focus({ preventScroll: true });
  sayStep();
});

// The card would go on showing another step.
for (const type of /** @type {const} */ (["htmx:sendError", "htmx:timeout"])) {
  document.addEventListener(type, ({ detail: { elt } }) => {
    if (elt instanceof HTMLAnchorElement) location.assign(elt.href);
  });
}

// A message or an offer at the top of the page stays in sight.
const current = find(".messages, .keep-offer") ? null : find("[aria-current]", map);
if (current && !location.hash && current.getBoundingClientRect().bottom > innerHeight / 2) {
  current.scrollIntoView();
}
if (speaks) sayMarked();
sayStep();
