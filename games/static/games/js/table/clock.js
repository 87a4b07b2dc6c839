// Counts the turn clock down. The server keeps the real one.
import { announce } from "./announce.js";
import { byId, state } from "./dom.js";
import { play } from "./sound.js";
import { words } from "./words.js";

const LOW_SECONDS = 10;
// From when the page arrived: on a slow link its scripts run seconds later.
const sinceArrival =
  performance.now() - (performance.getEntriesByType("navigation")[0]?.responseStart ?? 0);
const aheadOfUs = Number(byId("main").dataset.now) - (Date.now() - sinceArrival) / 1000;
let warnedOf;

export function showClock() {
  const clock = byId("clock");
  const deadline = clock?.dataset.deadline;
  if (!deadline) return;
  const left = Math.max(0, Math.ceil(deadline - aheadOfUs - Date.now() / 1000));
  const label = words("clock", left);
  if (clock.textContent !== label) clock.textContent = label;
  clock.classList.toggle("low", left < LOW_SECONDS);
  // The page has a sentence for each of the last few seconds.
  const warning = words(`seconds-left-${left}`);
  if (warning && state().isMyTurn && warnedOf !== deadline) {
    warnedOf = deadline;
    announce(warning);
    play("nudge");
  }
}

setInterval(showClock, 250);
