// A station looks after itself: it says who is next, and goes back to the faces when left alone.
import { isLeaving } from "../site/forms.js";
import { byId, closest, find, inputs, textOf } from "../site/page.js";
import { utter } from "../site/speech.js";

const LEFT_ALONE_MS = 120000;
const LAST_RESULT_MS = 12000;
const MOST_PLAYERS = 3;

const { facesUrl = "" } = byId("station").dataset;
/** @type {HTMLInputElement[]} In the order of their taps. */
let tapped = [];
let lastSign = Date.now();

for (const type of ["pointerdown", "keydown", "table:message"]) {
  addEventListener(
    type,
    (event) => {
      const isPong = event instanceof CustomEvent && event.detail.startsWith("<!--");
      if (!isPong && (event.type !== "table:message" || hasMoved())) lastSign = Date.now();
    },
    true,
  );
}

let version = find("#table-state")?.dataset.version;
function hasMoved() {
  const before = version;
  version = find("#table-state")?.dataset.version;
  return version !== before;
}

// By the clock and not by a timer, which stands still while a tablet sleeps.
setInterval(() => {
  const idle = Date.now() - lastSign;
  if (isLeaving() || !navigator.onLine) return;
  const done = find("#turn-is-over");
  if (done && idle > LAST_RESULT_MS) done.click();
  else if (idle < LEFT_ALONE_MS) return;
  else if (location.pathname !== facesUrl) location.replace(facesUrl);
  else for (const box of tapped.splice(0)) box.checked = false;
  lastSign = Date.now();
}, 1000);

// A fourth face takes the place of the first.
document.addEventListener("change", (event) => {
  if (!closest(event, "[name=pupil]")) return;
  tapped = [...new Set([...tapped, ...inputs("[name=pupil]")])].filter((box) => box.checked);
  for (const box of tapped.splice(0, tapped.length - MOST_PLAYERS)) box.checked = false;
});

// A tablet wakes on an old list of faces.
document.addEventListener("visibilitychange", () => {
  const isAwake = !document.hidden && navigator.onLine && !isLeaving();
  if (isAwake && location.pathname === facesUrl) location.replace(facesUrl);
});

const call = textOf(find("#fetch"));
if (call && window.speechSynthesis) utter(call.replace(/\s+/g, " "), () => {});
