// Help that rises with each wrong tap on one card: first count together, then show the place.
// It is the table's TapHelper, which the table fetches when its HTML names this file.
import { holdOff } from "../site/forms.js";
import { all, byId, create, find, textOf } from "../site/page.js";
import { send } from "../tables/main.js";
import { shake } from "../tables/motion.js";
import { announce, play, speak } from "../tables/sound.js";
import { state } from "../tables/state.js";

/**
 * @typedef {[number, string]} Step Which thing lights up, from 1, and what is said.
 * @typedef {{words: string, on: "card" | "spots", steps: Step[]}} Count
 * @typedef {object} Help
 * @property {string} [text]
 * @property {Step[]} [card] What has been counted.
 * @property {Step[]} [spots]
 * @property {"card" | "spots" | null} [now] Which of the two is under way.
 * @property {string} [place] The id of the right card.
 */

const DOUBLE_TAP_MS = 600;
const SENTENCE_MS = 1300;
const BEAT_MS = 700;
const LONGEST_SPEECH_MS = 3000;
const SCALE = [262, 294, 330, 349, 392, 440, 494, 523, 587, 659];
const TRASH = "0";
const MARKS = ["data-count", "data-lit", "data-place", "data-counting"];

let held = newCard();
/** @type {Help | null} */
let shown = null;
let counts = 0; // a count that is not the latest has been stopped
let lastTap = { id: "", at: -Infinity };

function newCard() {
  return { version: state().version, firstTap: "", isCounted: false, isPlaceShown: false };
}

const spots = () => all(".front .spots .card");
const units = () => [...document.querySelectorAll("#held .unit")];
/** @returns {{counts: Count[], labels: string[]}} */
const plan = () => JSON.parse(byId("help").dataset.plan ?? "");
// The number in hand, or 0 if nothing is being asked.
const number = () => Number(find("#help")?.dataset.number ?? 0);
const rightCard = () => byId("help").dataset.right ?? "";
/** @param {number} ms */
const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @param {string[]} names */
function words(...names) {
  const texts = names.map((name) => textOf(find(`#help-words [data-word="${name}"]`)));
  return texts.join(" ").replaceAll("{number}", () => plan().labels[number() - 1]);
}

/** @type {(elements: Element[], steps: Step[], isLit: boolean) => void} */
function drawCount(elements, steps, isLit) {
  steps.forEach(([place, label], index) => {
    elements[place - 1]?.setAttribute("data-count", label);
    elements[place - 1]?.toggleAttribute("data-lit", isLit && index + 1 === steps.length);
  });
}

// A counted dot wears its number.
function numberDots() {
  for (const old of document.querySelectorAll("#held .counted")) old.remove();
  for (const dot of units()) {
    if (!(dot instanceof SVGCircleElement && dot.dataset.count)) continue;
    const text = document.createElementNS(dot.namespaceURI, "text");
    const [x, y, size] = [dot.cx, dot.cy, dot.r].map((length) => length.baseVal.value);
    const attributes = { class: "counted", x, y: y + 0.5 * size, "font-size": 1.4 * size };
    for (const [name, value] of Object.entries(attributes)) text.setAttribute(name, String(value));
    text.textContent = dot.dataset.count;
    dot.after(text);
  }
}

/** @param {Help} changes */
function show(changes) {
  const help = (shown = { ...shown, ...changes });
  const { labels } = plan();
  /** @type {Step[]} Whatever is said, a spot wears its own label. */
  const onSpots = (help.spots ?? []).map(([place]) => [place, labels[place - 1]]);
  drawCount(units(), help.card ?? [], help.now === "card");
  drawCount(spots(), onSpots, help.now === "spots");
  numberDots();
  byId("held").toggleAttribute("data-counting", "card" in help);
  if (help.place) document.getElementById(help.place)?.toggleAttribute("data-place", true);
  const said = help.now && help[help.now]?.at(-1)?.[1];
  const numeral = said ? [create("b", { textContent: said })] : [];
  byId("help").replaceChildren(help.text ?? "", ...numeral);
  byId("help").hidden = false;
}

/** @type {(text: string, changes?: Help) => void} */
function say(text, changes) {
  show({ text, now: null, ...changes });
  announce(text);
  speak(text);
}

function stop() {
  counts++;
  shown = null;
  for (const mark of MARKS) {
    for (const each of document.querySelectorAll(`.board [${mark}]`)) each.removeAttribute(mark);
  }
  numberDots();
  find("#help")?.toggleAttribute("hidden", true);
}

// Why the trash is right.
const deadWord = () => (number() > spots().length ? "missing" : "filled");
const isDead = () => rightCard() === "discard";

// Each step gives how long it lasts.
function* stepsOfCount() {
  const parts = plan().counts;
  for (const [index, { words: sentence, on, steps }] of parts.entries()) {
    say(index ? sentence : `${words("good-try")} ${sentence}`, { [on]: [] });
    yield SENTENCE_MS;
    for (const [at, [, said]] of steps.entries()) {
      show({ [on]: steps.slice(0, at + 1), now: on });
      speak(said);
      play(SCALE[at % SCALE.length]);
      yield at + 1 < steps.length ? BEAT_MS : SENTENCE_MS;
    }
  }
  // With nothing to count, naming the spot would leave nothing to work out.
  if (parts.at(-1)?.steps.length) say(isDead() ? words(deadWord(), "trash") : words("find"));
}

async function countTogether() {
  held.isCounted = true;
  const count = ++counts;
  for (const ms of stepsOfCount()) {
    await wait(ms);
    // A slow voice keeps in step with the lights, and one that has stuck does not stop them.
    const latest = performance.now() + LONGEST_SPEECH_MS;
    while (window.speechSynthesis?.speaking && performance.now() < latest) await wait(50);
    if (count !== counts) return;
  }
}

/** @param {string[]} praise */
function showPlace(...praise) {
  held.isCounted = held.isPlaceShown = true;
  counts++;
  const choice = find("#discard[name=move]") ? ["may-trash"] : [];
  const text = isDead() ? words(...praise, deadWord(), "trash") : words("here", ...choice);
  const counted = Object.fromEntries(plan().counts.map(({ on, steps }) => [on, steps]));
  say(text, { place: rightCard(), ...counted });
  if (!isDead()) announce(byId(rightCard()).getAttribute("aria-label"));
}

/** @param {HTMLButtonElement} card */
function answerWrongTap(card) {
  if (!held.firstTap && !isDead()) {
    held.firstTap = card.id === "discard" ? TRASH : card.value;
    send("move", { tap: held.firstTap, version: String(held.version) });
  }
  holdOff(card);
  byId("notice").replaceChildren();
  if (card === spots()[number() - 1]) return showPlace("well-counted");
  play("nudge");
  shake(card);
  if (held.isCounted) showPlace();
  else countTogether();
}

/** @type {TapHelper["takeTap"]} */
export function takeTap(card) {
  if (!find("#help")) return false;
  lastTap = { id: card.id, at: performance.now() };
  if (find(".taken")) return true;
  if (!number() || card.id === "stock") return false;
  // The rules may let a card that fits be trashed. Whoever has been shown its place means it.
  if (card.id === rightCard() || (card.name === "move" && held.isPlaceShown)) {
    stop();
    return false;
  }
  answerWrongTap(card);
  return true;
}

// It goes with the move too, which may arrive before the tap's own message does.
/** @type {TapHelper["firstTap"]} */
export const firstTap = () => (held.firstTap ? { first_tap: held.firstTap } : {});

// An update wipes whatever the server did not draw.
export function followTable() {
  const isNewCard = held.version !== state().version;
  if (isNewCard) held = newCard();
  if (isNewCard || !number()) stop();
  else if (shown) show(shown);
  // No sentence names a picture or a word, so a screen reader is given the card's label.
  if (isNewCard && number() && find("#held.of-set"))
    announce(byId("held").getAttribute("aria-label"));
  const sinceTap = performance.now() - lastTap.at;
  if (sinceTap < DOUBLE_TAP_MS)
    holdOff(document.getElementById(lastTap.id), { seenForMs: sinceTap });
}
