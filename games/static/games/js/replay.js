// Steps through a finished game. The server renders each position.
import { copyText, notify } from "./site.js";
import { announce } from "./table/announce.js";
import { keepAwake } from "./table/awake.js";
import { addressOf, byId, eventsOfLastMove, openDrawer, state } from "./table/dom.js";
import { animate, remember } from "./table/motion.js";
import { showPreferences } from "./table/preferences.js";
import { words } from "./table/words.js";

const STEP_MS = 950;
const ANSWER_MS = 20000;
// An answer may be older than what the reader has done to these since.
const READERS_OWN = ["scrub", "reveal"];
let wanted = state().version;
let isLoading = false;
let isPlaying = false;
let until = Infinity; // where playing stops, if before the end
let timer;

const last = () => Number(byId("table").dataset.last);
const wantedAddress = () =>
  addressOf("replay", { move: wanted, ...(byId("reveal").checked && { reveal: "on" }) });

// One request at a time: steps taken meanwhile become one more, for where they end.
async function show(move) {
  want(move);
  if (isLoading) return;
  isLoading = true;
  let address, isShown;
  try {
    do isShown = await load((address = wantedAddress()));
    while (isShown && String(address) !== String(wantedAddress()));
  } finally {
    isLoading = false;
  }
  if (isShown) history.replaceState(null, "", address);
  else want(state().version);
  setPlaying(isShown && isPlaying && wanted < Math.min(until, last()));
  if (isPlaying)
    timer = setTimeout(() => show(wanted + 1), byId("hand-end").hidden ? STEP_MS : 3 * STEP_MS);
}

function want(move) {
  clearTimeout(timer);
  wanted = byId("scrub").value = Math.min(Math.max(move, 0), last());
  showCount();
}

function showCount() {
  document.querySelector("#controls .count").textContent = `${byId("scrub").value}/${last()}`;
}

async function load(address) {
  const request = { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout?.(ANSWER_MS) };
  const response = await fetch(address, request).catch(() => null);
  const html = await response?.text().catch(() => "");
  if (response?.headers.has("HX-Refresh")) location.reload();
  else if (response?.status === 429) notify(textOf(html));
  else if (!response?.ok || !html) notify(words("not-loaded"));
  else {
    draw(html);
    return true;
  }
  return false;
}

const textOf = (html) => new DOMParser().parseFromString(html, "text/html").body.textContent.trim();

function draw(html) {
  const [was, cards] = [state().version, remember()];
  Idiomorph.morph(byId("table"), html.trim(), {
    callbacks: { beforeNodeMorphed: (node) => !READERS_OWN.includes(node.id) },
  });
  showCount();
  if (state().version === was + 1) animate(eventsOfLastMove(), cards);
  announce(byId("prompt").textContent);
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
// A slider that is being dragged has not changed yet, so only its count follows it.
document.addEventListener("input", ({ target }) => {
  if (target.id !== "scrub") return;
  setPlaying(false);
  showCount();
});
document.addEventListener("change", ({ target }) => {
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
