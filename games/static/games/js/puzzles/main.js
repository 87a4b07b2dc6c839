// A puzzle's page. The server plays each move; this sends taps and shows what comes back.
import { guardTaps, holdOff, request } from "../site/forms.js";
import { byId, closest, find, notify, parse } from "../site/page.js";
import { submission, textOf, word } from "../site/page.js";
import "../tables/controls.js";
import { animate, animateDeal, shake, snapshot } from "../tables/motion.js";
import { announce, play, playEvents, speak } from "../tables/sound.js";
import { eventsOfLastMove, openDrawer, prefers, showPreferences } from "../tables/state.js";
import { tellOffset } from "./own-day.js";

const PATIENCE_MS = 15000;
const TOOL_KEYS = new Map([
  ["u", "#undo"],
  ["z", "#undo"],
  ["backspace", "#undo"],
  ["r", "#again"],
  ["h", "#hint"],
]);

/** @type {string[]} The button that is being answered, then those that were tapped meanwhile. */
let taps = [];
let tapsSent = 0;

guardTaps();

function sayAdvice() {
  const advice = `${textOf(byId("coach"))} ${textOf(byId("prompt"))}`.trim();
  announce(advice);
  speak(advice);
}

/**
 * The table in the answer, or else what to say.
 * @param {string} address
 * @param {string[][]} [fields]
 */
async function ask(address, fields) {
  tellOffset();
  try {
    const response = await request(address, PATIENCE_MS, fields);
    const reply = parse(await response.text());
    const table = response.ok && find("#table", reply);
    return table || textOf(find("#notice", reply)) || word("tap-lost");
  } catch {
    return word("tap-lost");
  }
}

/** @param {HTMLElement} table */
function draw(table) {
  Idiomorph.morph(byId("table"), table.outerHTML);
  // So a reload shows this puzzle, whatever the day is by then.
  history.replaceState(null, "", byId("table").dataset.address);
  showPreferences();
}

/** @param {HTMLElement} table */
function show(table) {
  const [cards, made] = [snapshot(), byId("table").dataset.made];
  draw(table);
  byId("notice").replaceChildren();
  const events = eventsOfLastMove();
  animate(events, cards);
  if (events.length && byId("table").classList.contains("stuck")) play("nudge");
  else if (events.length) playEvents(events);
  else play(made === byId("table").dataset.made ? "turn" : "took");
  announce(textOf(byId("news")));
  sayAdvice();
  const result = find("#result");
  if (!result) return;
  for (const part of [result, find("#onwards")]) holdOff(part, { fadingIn: result });
  result.focus({ preventScroll: true });
  document.body.dispatchEvent(new Event("result-shown"));
}

document.addEventListener("submit", async (event) => {
  const { form, button } = submission(event);
  if (form.id !== "moves" || !button) return;
  event.preventDefault();
  taps = [button.id];
  tapsSent += 1;
  button.classList.add("taken");
  const fields = [...new FormData(form)].map(([name, value]) => [name, String(value)]);
  const answer = await ask(form.action, [...fields, [button.name, button.value]]);
  const [answered, ...waiting] = taps;
  taps = [];
  button.classList.remove("taken");
  if (typeof answer === "string") return notify(answer);
  show(answer);
  // A second tap on a spot was planned if it is now a move. Otherwise it was a double tap.
  const isMove = document.getElementById(answered)?.matches("[name=move]");
  while (waiting[0] === answered && !isMove) waiting.shift();
  for (const id of waiting) document.getElementById(id)?.click();
});

/** @param {Event} event On a slow link, someone who has planned ahead need not wait. */
function queueTap(event) {
  const button = closest(event, "button.card, [name=tool]");
  if (!button || !taps.length) return;
  event.preventDefault();
  event.stopPropagation();
  taps.push(button.id);
}
document.addEventListener("click", queueTap, true);

document.addEventListener("click", (event) => {
  const card = closest(event, "button.card:not([name=move])");
  if (!card) return;
  notify(textOf(byId("nudge")));
  speak(textOf(byId("nudge")));
  play("nudge");
  shake(card);
});

document.addEventListener("keydown", (event) => {
  // As at the table, a key with no Latin letter goes by its place.
  const { key = "", code = "" } = event;
  const name = (/^[ -~]+$/.test(key) ? key : code.replace("Key", "")).toLowerCase();
  const selector = TOOL_KEYS.get(name);
  const tool = selector && find(selector);
  const isTheBrowsers = event.altKey || ((event.ctrlKey || event.metaKey) && name !== "z");
  if (!tool || isTheBrowsers || !prefers("shortcuts") || openDrawer()) return;
  event.preventDefault();
  if (!event.repeat) tool.click();
});

// Another tab or device may have played on, or someone else may have this one now.
async function catchUp() {
  if (document.hidden || taps.length) return;
  const [{ address = "", player }, sent] = [byId("table").dataset, tapsSent];
  const answer = await ask(address);
  if (typeof answer === "string" || sent !== tapsSent) return;
  if (answer.dataset.player === player) draw(answer);
  else location.reload();
}

document.addEventListener("visibilitychange", catchUp);
addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
// The server writes the sentences and the small cards.
document.addEventListener("trash:ace-saved", catchUp);

showPreferences();
if (byId("table").dataset.made === "0") animateDeal();
sayAdvice();
