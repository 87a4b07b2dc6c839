// Steps through a finished game. The server renders each position.
import { copyText, notify } from "./site.js";
import { announce } from "./table/announce.js";
import { keepAwake } from "./table/awake.js";
import { addressOf, byId, eventsOfLastMove, openDrawer, state } from "./table/dom.js";
import { animate, remember } from "./table/motion.js";
import { showPreferences } from "./table/preferences.js";
import { words } from "./table/words.js";

const STEP_MS = 950;
let wanted = state().version;
let latest = 0;
let isPlaying = false;
let until = Infinity; // where playing stops, if before the end
let timer;

const last = () => Number(byId("table").dataset.last);

async function show(move) {
  const asked = ++latest;
  wanted = Math.min(Math.max(move, 0), last());
  clearTimeout(timer);
  const address = addressOf("replay", {
    move: wanted,
    ...(byId("reveal").checked && { reveal: "on" }),
  });
  const response = await fetch(address, { headers: { "HX-Request": "true" } }).catch(() => null);
  if (response?.headers.has("HX-Refresh")) return location.reload();
  const html = response?.ok && (await response.text());
  if (asked !== latest) return;
  if (!html) {
    notify(words("not-loaded"));
    return setPlaying(false);
  }
  const [was, cards] = [state().version, remember()];
  Idiomorph.morph(byId("table"), html.trim());
  history.replaceState(null, "", address);
  byId("scrub").value = wanted;
  if (wanted === was + 1) animate(eventsOfLastMove(), cards);
  announce(byId("prompt").textContent);
  setPlaying(isPlaying && wanted < Math.min(until, last()));
  if (isPlaying)
    timer = setTimeout(() => show(wanted + 1), byId("hand-end").hidden ? STEP_MS : 3 * STEP_MS);
}

function setPlaying(on) {
  isPlaying = on;
  clearTimeout(timer);
  document.body.classList.toggle("is-playing", on);
  keepAwake(on);
}

// A moment of several moves, as a chain is, plays itself through.
function showMoment(from, to) {
  until = to;
  setPlaying(to > from);
  show(from);
}

function goTo(move) {
  setPlaying(false);
  show(move);
}

const STEPS = {
  "to-first": () => 0,
  "to-previous": () => wanted - 1,
  "to-next": () => wanted + 1,
  "to-last": last,
};

document.addEventListener("click", (event) => {
  const id = event.target.closest(".tool")?.id;
  const moment = event.target.closest("[data-until]");
  if (moment && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
    event.preventDefault();
    openDrawer()?.hidePopover?.();
    if (moment.matches(".mark")) notify(moment.getAttribute("aria-label"));
    showMoment(Number(moment.dataset.from), Number(moment.dataset.until));
  } else if (id in STEPS) {
    event.preventDefault();
    goTo(STEPS[id]());
  } else if (id === "play") {
    until = Infinity;
    setPlaying(!isPlaying);
    if (isPlaying) show(wanted < last() ? wanted + 1 : 0);
  } else if (id === "copy-move") {
    copyText(location.href);
  }
});
document.addEventListener("input", ({ target }) => {
  if (target.id === "reveal") show(wanted);
  else if (target.form?.id === "controls") goTo(Number(target.value));
});
document.addEventListener("keydown", ({ key, target, altKey, metaKey }) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (step && !openDrawer() && !altKey && !metaKey && !target.closest("#scrub, select"))
    goTo(wanted + step);
});
showPreferences();
const linkedUntil = Number(new URLSearchParams(location.search).get("until"));
if (linkedUntil > wanted) showMoment(wanted, linkedUntil);
