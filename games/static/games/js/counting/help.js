// Help that rises with each wrong tap on one card: first count together, then show the place.
// It is the table's TapHelper, which the table fetches when its HTML names this file.
import { holdOff } from "../site/forms.js";
import { all, byId, create, find, textOf } from "../site/page.js";
import { send } from "../tables/main.js";
import { shake } from "../tables/motion.js";
import { announce, play, speak } from "../tables/sound.js";
import { state } from "../tables/state.js";

/**
 * @typedef {object} Help
 * @property {string} [text]
 * @property {number} [dots] How many have been counted.
 * @property {number} [spots]
 * @property {"dots" | "spots" | null} [now] Which of the two is under way.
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
const dots = () => all("#held.pips i");
// The number in hand, or 0 if nothing is being asked.
const number = () => Number(find("#help")?.dataset.number ?? 0);
const rightCard = () => byId("help").dataset.right ?? "";
/** @param {number} ms */
const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @param {string[]} names */
function words(...names) {
  const texts = names.map((name) => textOf(find(`#help-words [data-word="${name}"]`)));
  return texts.join(" ").replaceAll("{number}", String(number()));
}

/** @type {(elements: HTMLElement[], count: number, isLit: boolean) => void} */
function drawCount(elements, count, isLit) {
  elements.slice(0, count).forEach((element, index) => {
    element.dataset.count = String(index + 1);
    element.toggleAttribute("data-lit", isLit && index + 1 === count);
  });
}

/** @param {Help} changes */
function show(changes) {
  const help = (shown = { ...shown, ...changes });
  drawCount(dots(), help.dots ?? 0, help.now === "dots");
  drawCount(spots(), help.spots ?? 0, help.now === "spots");
  byId("held").toggleAttribute("data-counting", "dots" in help && dots().length > 0);
  if (help.place) document.getElementById(help.place)?.toggleAttribute("data-place", true);
  const numeral = help.now ? [create("b", { textContent: String(help[help.now]) })] : [];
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
  for (const mark of MARKS) for (const each of all(`.board [${mark}]`)) each.removeAttribute(mark);
  find("#help")?.toggleAttribute("hidden", true);
}

// Why the trash is right.
const deadWord = () => (number() > spots().length ? "missing" : "filled");
const isDead = () => rightCard() === "discard";

/** @type {(what: "dots" | "spots", last: number) => Generator<number>} */
function* countUp(what, last) {
  for (let count = 1; count <= last; count++) {
    show({ [what]: count, now: what });
    speak(String(count));
    play(SCALE[count - 1]);
    yield count < last ? BEAT_MS : SENTENCE_MS;
  }
}

// Each step gives how long it lasts.
function* stepsOfCount() {
  const hasDots = dots().length > 0;
  if (hasDots) {
    say(words("good-try", "count-dots"), { dots: 0 });
    yield SENTENCE_MS;
    yield* countUp("dots", number());
  }
  say(hasDots ? words("now-spots") : words("good-try", "count-spots"));
  yield SENTENCE_MS;
  yield* countUp("spots", Math.min(number(), spots().length));
  say(isDead() ? words(deadWord(), "trash") : words("find"));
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
  say(text, { place: rightCard(), spots: number(), dots: number() });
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
  // No sentence names a card of dots, so a screen reader is given its picture's label.
  if (isNewCard && number() && dots().length) announce(byId("held").getAttribute("aria-label"));
  const sinceTap = performance.now() - lastTap.at;
  if (sinceTap < DOUBLE_TAP_MS)
    holdOff(document.getElementById(lastTap.id), { seenForMs: sinceTap });
}
