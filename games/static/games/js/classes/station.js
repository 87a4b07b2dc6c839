// A station looks after itself: it says who is next, and goes back to the faces when left alone.
import { isLeaving } from "../site/forms.js";
import { byId, closest, find, inputs, textOf } from "../site/page.js";
import { utter } from "../site/speech.js";

const LEFT_ALONE_MS = 120000;
const LAST_RESULT_MS = 12000;
const MOST_PLAYERS = 3;

const station = byId("station", HTMLFormElement);
const { facesUrl = "" } = station.dataset;
/** @type {HTMLInputElement[]} In the order of their taps. */
let tapped = [];
let lastSign = Date.now();
let version = find("#table-state")?.dataset.version;

for (const type of ["pointerdown", "keydown"]) {
  addEventListener(type, () => (lastSign = Date.now()), true);
}
// Children who watch the computer's turn have not gone.
addEventListener("table:message", () => {
  const before = version;
  version = find("#table-state")?.dataset.version;
  if (version !== before) lastSign = Date.now();
});

function goBackToFaces() {
  if (find("[name=leave]", station)) station.submit();
  else if (location.pathname !== facesUrl || find("#carry-on")) location.replace(facesUrl);
  else for (const box of tapped.splice(0)) box.checked = false;
}

// By the clock and not by a timer, which stands still while a tablet sleeps.
setInterval(() => {
  const done = find("#turn-is-over");
  const isLeftAlone = Date.now() - lastSign > (done ? LAST_RESULT_MS : LEFT_ALONE_MS);
  if (!isLeftAlone || isLeaving() || !navigator.onLine) return;
  lastSign = Date.now();
  if (done) done.click();
  else goBackToFaces();
}, 1000);

// A fourth face takes the place of the first.
document.addEventListener("change", (event) => {
  if (!closest(event, ".station [name=pupil]")) return;
  tapped = [...new Set([...tapped, ...inputs("[name=pupil]")])].filter((box) => box.checked);
  for (const box of tapped.splice(0, tapped.length - MOST_PLAYERS)) box.checked = false;
});

// A tablet wakes on an old list of faces.
document.addEventListener("visibilitychange", () => {
  const isAwake = !document.hidden && navigator.onLine && !isLeaving();
  if (isAwake && location.pathname === facesUrl) location.replace(facesUrl);
});

// iOS drops speech that no tap on this page has asked for, so there the first tap says it.
let unsaid = textOf(find("#fetch")).replace(/\s+/g, " ");
function sayWhoIsNext() {
  if (unsaid && window.speechSynthesis) utter(unsaid, () => (unsaid = ""));
}
sayWhoIsNext();
addEventListener("click", sayWhoIsNext, { once: true });
