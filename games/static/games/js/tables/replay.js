// Steps through a finished game. The server renders each position.
import { request } from "../site/forms.js";
import { byId, closest, copyText, find, notify, parse, textOf, word } from "../site/page.js";
import { keepAwake } from "../site/page.js";
import "./controls.js";
import { animate, snapshot } from "./motion.js";
import { announce } from "./sound.js";
import { addressOf, eventsOfLastMove, openDrawer, showPreferences, state } from "./state.js";

const STEP_MS = 950;
const ANSWER_MS = 20000;
// An answer may be older than what the reader has done to these since.
const slider = byId("scrub", HTMLInputElement);
const reveal = byId("reveal", HTMLInputElement);
let wanted = state().version;
let isLoading = false;
let isPlaying = false;
let until = Infinity; // where playing stops, if before the end
let timer = 0;

const last = () => Number(byId("table").dataset.last);
const wantedAddress = () =>
  addressOf("replay", { move: String(wanted), ...(reveal.checked && { reveal: "on" }) });

// One request at a time: steps taken meanwhile become one more, for where they end.
/** @param {number} move */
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

/** @param {number} move */
function want(move) {
  clearTimeout(timer);
  wanted = Math.min(Math.max(move, 0), last());
  slider.value = String(wanted);
  showCount();
}

function showCount() {
  find("#controls .count")?.replaceChildren(`${slider.value}/${last()}`);
}

/** @param {URL} address */
async function load(address) {
  const response = await request(address, ANSWER_MS).catch(() => null);
  const html = (await response?.text().catch(() => "")) ?? "";
  if (response?.headers.has("HX-Refresh")) location.reload();
  else if (response?.status === 429) notify(textOf(parse(html).body));
  else if (!response?.ok || !html) notify(word("not-loaded"));
  else {
    draw(html);
    return true;
  }
  return false;
}

/** @param {string} html */
function draw(html) {
  const [was, cards] = [state().version, snapshot()];
  Idiomorph.morph(byId("table"), html.trim(), {
    callbacks: { beforeNodeMorphed: (node) => node !== slider && node !== reveal },
  });
  showCount();
  if (state().version === was + 1) animate(eventsOfLastMove(), cards);
  announce(byId("prompt").textContent);
}

/** @param {boolean} on */
function setPlaying(on) {
  isPlaying = on;
  clearTimeout(timer);
  document.body.classList.toggle("is-playing", on);
  keepAwake(on);
}

// A moment of several moves, as a chain is, plays itself through.
/** @type {(from: number, to: number) => void} */
function showMoment(from, to) {
  until = to;
  setPlaying(to > from);
  show(from);
}

/** @param {number} move */
function goTo(move) {
  setPlaying(false);
  show(move);
}

/** @type {Record<string, () => number>} */
const STEPS = {
  "to-first": () => 0,
  "to-previous": () => wanted - 1,
  "to-next": () => wanted + 1,
  "to-last": last,
};

document.addEventListener("click", async (event) => {
  const id = closest(event, ".tool")?.id ?? "";
  const moment = closest(event, "[data-until]");
  if (moment && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
    event.preventDefault();
    openDrawer()?.hidePopover?.();
    if (moment.matches(".mark")) notify(moment.getAttribute("aria-label") ?? "");
    showMoment(Number(moment.dataset.from), Number(moment.dataset.until));
  } else if (id in STEPS) {
    event.preventDefault();
    goTo(STEPS[id]());
  } else if (id === "play") {
    until = Infinity;
    setPlaying(!isPlaying);
    if (isPlaying) show(wanted < last() ? wanted + 1 : 0);
  } else if (id === "copy-move") {
    notify(word((await copyText(location.href)) ? "copied" : "copy-address"));
  }
});
// A slider that is being dragged has not changed yet, so only its count follows it.
document.addEventListener("input", ({ target }) => {
  if (target !== slider) return;
  setPlaying(false);
  showCount();
});
document.addEventListener("change", ({ target }) => {
  const isField = target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
  if (target === reveal) show(wanted);
  else if (isField && target.form?.id === "controls") goTo(Number(target.value));
});
document.addEventListener("keydown", (event) => {
  const { key, altKey, metaKey } = event;
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (step && !openDrawer() && !altKey && !metaKey && !closest(event, "#scrub, select"))
    goTo(wanted + step);
});
showPreferences();
const linkedUntil = Number(new URLSearchParams(location.search).get("until"));
if (linkedUntil > wanted) showMoment(wanted, linkedUntil);
