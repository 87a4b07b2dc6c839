// Merges what is pushed into the board: the whole of it, or some tiles.
import { merge } from "../listener.js";
import "../site.js";
import { holdOff } from "../table/taps.js";

const controls = () => [...document.querySelectorAll("#club-board :is(form, button, a)[id]")];
const idOf = (control) => control.getAttribute("id");

document.addEventListener("club:board", ({ detail: html }) => {
  const before = new Set(controls().map(idOf));
  merge(html);
  htmx.process(document.getElementById("club-board"));
  for (const control of controls()) if (!before.has(idOf(control))) holdOff(control);
});

document.addEventListener("club:online", ({ detail: isOnline }) => {
  document.getElementById("board-offline").hidden = isOnline;
});
