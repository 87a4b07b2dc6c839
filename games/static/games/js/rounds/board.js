// Merges what is pushed into the board: the whole of it, or some tiles.
import { merge } from "../site/connection.js";
import { guardTaps, holdOff } from "../site/forms.js";
import { all, byId } from "../site/page.js";

const controls = () => all("#club-board :is(form, button, a)[id]");
/** @param {Element} control */
const idOf = (control) => control.getAttribute("id");

guardTaps();

document.addEventListener("club:board", ({ detail: html }) => {
  const before = new Set(controls().map(idOf));
  merge(html);
  htmx.process(byId("club-board"));
  for (const control of controls()) if (!before.has(idOf(control))) holdOff(control);
});

document.addEventListener("club:online", ({ detail: isOnline }) => {
  byId("board-offline").hidden = isOnline;
});
