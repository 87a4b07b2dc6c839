// The table's page. The server decides everything; this sends taps and shows what comes back.
import { connect } from "../site/connection.js";
import { drawnFor, guardTaps, holdOff, isLeaving, request } from "../site/forms.js";
import "../site/main.js";
import { all, byId, closest, find, notify, submission, textOf, word } from "../site/page.js";
import { keepAwake, noteActivity } from "../site/page.js";
import { sayMarked } from "../site/speech.js";
import { restoreFocus } from "./controls.js";
import { animate, animateDeal, shake, showReactions, snapshot, swapSeats } from "./motion.js";
import { announce, play, playEvents, speak } from "./sound.js";
import { addressOf, eventsOfLastMove, prefers, showPreferences, state } from "./state.js";

const LOG_LINES = 40;
// They appear by themselves, perhaps under a finger that is on its way down.
const OFFERS = ["#result", "#take-back", "#claim-win", "#ready", "#fill"];
const LOW_SECONDS = 10;
const POLL_MS = 1500;
const PATIENCE_MS = 8000;
const REST_AFTER_MS = 60000;

const page = byId("main");
guardTaps();

// ---- Showing an update

let plainTitle = document.title;
let lastCard = "";
/** @type {TapHelper | undefined} */
let helper;

// Only a table that names one fetches it. If that fails, moves still work.
async function loadHelper() {
  const script = find("[data-tap-helper]")?.dataset.tapHelper;
  if (script) helper ??= await import(`../${script}`).catch(() => undefined);
}

/** @typedef {ReturnType<typeof look>} Look */
function look() {
  return {
    ...state(),
    seated: byId("table").dataset.seated,
    offers: OFFERS.filter((offer) => find(offer)),
    rows: all(".players > li").length,
    next: byId("table").dataset.next,
    prompt: find("#prompt")?.textContent,
    front: find(".front .seat")?.id ?? "",
    focus: document.activeElement,
  };
}

/** @param {string} html Out-of-band swaps. */
function update(html) {
  const [before, cards] = [look(), snapshot()];
  htmx.swap(page, html, { swapStyle: "none" });
  const now = look();
  const hasMoved = now.version > before.version;
  if (!isLeaving()) followSeat(before, now);
  for (const offer of now.offers.filter((one) => !before.offers.includes(one))) {
    holdOff(find(offer), { fadingIn: find(offer) });
  }
  if (before.status === "playing" && now.status !== "playing") {
    document.body.dispatchEvent(new Event("result-shown"));
  }
  // The next player's row, and its Remove, has slid to where the last tap fell.
  if (now.rows !== before.rows) for (const list of all("#players, #relatives")) holdOff(list);
  find(".taken")?.classList.remove("taken");
  find("#log")?.children[LOG_LINES]?.remove();

  showPreferences();
  const events = now.version === before.version + 1 ? eventsOfLastMove() : [];
  if (before.status === "waiting" && now.status === "playing") {
    scrollTo(0, 0);
    animateDeal();
    play("dealt");
  } else if (events.length) {
    animate(events, cards);
    playEvents(events);
  }
  const hasTurned = before.front && now.front !== before.front;
  if (hasTurned) swapSeats(before.front, now.front);
  if (now.isMyTurn && (hasTurned || !before.isMyTurn)) play("turn");
  if (hasMoved && before.isMyTurn) byId("notice").replaceChildren();
  if (hasMoved) announce(find("#news")?.textContent);
  if (hasMoved || now.prompt !== before.prompt) sayPrompt(now);
  keepAwake(now.status === "playing");
  if (hasMoved) noteActivity();
  restoreFocus(before.focus);
  if (helper) helper.followTable();
  else loadHelper();
  if (hasTurned) {
    // A shared device has turned to its next player, for whom the same card may be a move too.
    holdOff(document.getElementById(lastCard));
    holdOff(document.activeElement?.closest("button.card"));
  }
  showReactions();
  dress(now);
}

// Go wherever this person's seat has gone. The server knows where, or says why there is none.
/** @type {(before: Look, now: Look) => void} */
function followSeat(before, { seated, next }) {
  if (before.seated && !seated) location.replace(addressOf("unseated"));
  else if (seated && seated !== drawnFor) location.reload();
  else if (seated && next && next !== before.next) location.assign(next);
}

/** @param {Look} now */
function sayPrompt({ isMyTurn, status, prompt }) {
  if (!isMyTurn && status === "playing") return;
  announce(prompt);
  speak(find(".lesson.playing") ? `${find("#recap")?.textContent ?? ""} ${prompt}` : prompt);
}

/** @param {Look} now */
function dress({ isMyTurn }) {
  // A waiting room's rules may change, and its title with them.
  const title = textOf(find("#table-title"));
  if (title) plainTitle = `${title} · Trash`;
  document.title = isMyTurn ? word("my-turn-title") : plainTitle;
  showClock();
  if (find("[data-spoken]") || (find("#result") && prefers("speech"))) sayMarked();
}

// ---- An update must not undo what someone is in the middle of

/** @type {WeakMap<Element, Event>} The last choice in each form, until the server has had it. */
const unsaved = new WeakMap();
/** @param {EventTarget | null} field */
const formOf = (field) =>
  field instanceof HTMLInputElement ||
  field instanceof HTMLSelectElement ||
  field instanceof HTMLOptionElement
    ? field.form
    : null;

/** @param {Event} event */
function noteChoice(event) {
  const form = formOf(closest(event, "select, [type=radio], [type=checkbox]"));
  if (form) unsaved.set(form, event);
}
document.addEventListener("change", noteChoice, true);

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const form = detail.elt.closest("form");
  if (!form || unsaved.get(form) !== detail.requestConfig.triggeringEvent) return;
  unsaved.delete(form);
  if (!detail.successful || detail.xhr.status >= 400) form.reset();
});

// Only what was chosen is held back. The words round it follow the server at once.
const { callbacks } = Idiomorph.defaults;
const mayUpdate = callbacks.beforeAttributeUpdated;
callbacks.beforeAttributeUpdated = (name, node) => {
  const form = ["checked", "selected", "value"].includes(name) && formOf(node);
  return mayUpdate(name, node) && !(form && unsaved.has(form));
};
callbacks.beforeNodeMorphed = (node) =>
  !(node instanceof HTMLInputElement) || node.type !== "text" || node.value === node.defaultValue;

// ---- The turn clock. The server keeps the real one.

// From when the page arrived: on a slow link its scripts run seconds later.
const [visit] = performance.getEntriesByType("navigation");
const arrivedAt = visit instanceof PerformanceNavigationTiming ? visit.responseStart : 0;
const aheadOfUs = Number(page.dataset.now) - (Date.now() - performance.now() + arrivedAt) / 1000;
let warnedOf = 0;

function showClock() {
  const clock = find("#clock");
  const deadline = Number(clock?.dataset.deadline);
  if (!clock || !deadline) return;
  const left = Math.max(0, Math.ceil(deadline - aheadOfUs - Date.now() / 1000));
  const label = word("clock", left);
  if (clock.textContent !== label) clock.textContent = label;
  clock.classList.toggle("low", left < LOW_SECONDS);
  // The page has a sentence for each of the last few seconds.
  const warning = word(`seconds-left-${left}`);
  if (warning && state().isMyTurn && warnedOf !== deadline) {
    warnedOf = deadline;
    announce(warning);
    play("nudge");
  }
}

setInterval(showClock, 250);

// ---- Talking to the server

/** @type {Record<string, string> | null} */
let unansweredMove = null;
/** @type {number | null} Of a move that had no answer, and may or may not have been made. */
let doubtfulVersion = null;
/** @type {string | undefined} The table's status then. */
let saidLookingAt;
let isResting = false;
let restTimer = 0;

// Whether someone else's tap could deal this person into a game with a clock.
const mustLook = () => "mustLook" in byId("table").dataset;
/** @param {string} message */
const isPong = (message) => message.startsWith("<!--");

// Before the connection's own listener, which asks whether the page is resting.
document.addEventListener("visibilitychange", () => {
  restWhileHidden();
  sayIfLooking();
  if (!document.hidden) connection.poll();
});

const connection = connect({
  address: () => `${page.dataset.socketUrl}${document.hidden ? "?hidden" : ""}`,
  endCode: 4404,
  quietMs: 15000,
  pollMs: POLL_MS,
  answerMs: 2500,
  longestRetryMs: 10000,
  isWanted: () => !isResting,
  isAnswer: (message) => !(unansweredMove && isPong(message)),
  hear(message, isFirst) {
    if (!isPong(message)) {
      unansweredMove = null;
      byId("offline").hidden = true;
      update(message);
      settleDoubt();
      if (isFirst || saidLookingAt !== state().status) sayIfLooking();
    }
    dispatchEvent(new CustomEvent("table:message", { detail: message }));
  },
  async poll() {
    if (document.hidden && mustLook()) return;
    await ask(addressOf("state", { revision: String(state().revision) }));
  },
  onLost(retryMs) {
    // The move carries its version, so sending it again is harmless.
    if (unansweredMove) ask(addressOf("move"), unansweredMove);
    else if (retryMs === 0) connection.poll();
    unansweredMove = null;
  },
  // Loaded again, the page says that its table has gone.
  onEnd: () => location.reload(),
});

// Nobody is dealt in behind their back.
function sayIfLooking() {
  if (mustLook() && connection.send({ looking: !document.hidden })) saidLookingAt = state().status;
}

// A forgotten tab would count as being here, and so keep its person from the alerts they asked for.
function restWhileHidden() {
  clearTimeout(restTimer);
  isResting = false;
  if (!document.hidden || !("getsAlerts" in page.dataset)) return;
  restTimer = setTimeout(() => {
    const isOfUse = find("[data-alerts-moment]")?.dataset.alertsMoment;
    isResting = Boolean(isOfUse) && state().status === "playing";
    if (isResting) connection.hangUp();
    else restWhileHidden();
  }, REST_AFTER_MS);
}

// Called on hearing from the server, when the table on the screen is the true one.
function settleDoubt() {
  if (doubtfulVersion === state().version) notify(word("tap-lost"));
  doubtfulVersion = null;
}

/** @type {(address: URL, fields?: Record<string, string>) => Promise<void>} */
async function ask(address, fields) {
  const wasInDoubt = doubtfulVersion !== null;
  try {
    const response = await request(address, PATIENCE_MS, fields);
    if (response.headers.has("HX-Refresh")) return connection.end();
    const html = await response.text();
    if (response.status >= 500 && !html.includes("hx-swap-oob")) throw new Error("server down");
    byId("offline").hidden = true;
    const revision = html.match(/data-revision="(\d+)"/)?.[1];
    const isOvertaken = revision && (connection.isLive() || Number(revision) < state().revision);
    if (html && !isOvertaken) update(html);
    if (response.ok && wasInDoubt) settleDoubt();
  } catch {
    byId("offline").hidden = false;
    if (fields?.move) doubtfulVersion = Number(fields.version);
  }
  if (fields && !fields.tap) find(".taken")?.classList.remove("taken");
}

/** @type {(kind: "move" | "react", fields: Record<string, string>) => void} */
export function send(kind, fields) {
  if (!connection.send(fields)) ask(addressOf(kind), fields);
  else if (fields.move) unansweredMove = fields;
}

setInterval(() => !document.hidden && state().status === "waiting" && sayIfLooking(), POLL_MS);
page.addEventListener("htmx:afterRequest", connection.poll);
// The server writes the sentences, and a socket learns what to call an ace as it connects.
document.addEventListener("trash:ace-saved", connection.reconnect);

// ---- Taps

const needsHelper = () => !helper && find("[data-tap-helper]");

document.addEventListener("submit", async (event) => {
  const { form, button } = submission(event);
  if (form.id === "moves" && button) {
    event.preventDefault();
    lastCard = button.id;
    const move = { move: button.value, version: byId("version", HTMLInputElement).value };
    if (needsHelper()) await loadHelper();
    if (find(".taken") || helper?.takeTap(button)) return;
    button.classList.add("taken");
    send("move", { ...move, ...helper?.firstTap() });
  } else if (form.id === "react" && button) {
    event.preventDefault();
    form.hidePopover?.();
    send("react", { react: button.value });
  } else if (form.id === "claim-win") {
    byId("menu").hidePopover?.();
  }
});

document.addEventListener("click", async (event) => {
  const card = closest(event, "button.card:not([name=move])");
  if (!(card instanceof HTMLButtonElement)) return;
  event.preventDefault();
  lastCard = card.id;
  if (needsHelper()) await loadHelper();
  if (helper?.takeTap(card)) return;
  const whyNot = card.id === "discard" && textOf(find("#why-not"));
  const reason = whyNot || textOf(find("#nudge")) || textOf(find("#prompt"));
  const answer = state().isMyTurn ? reason : word("not-my-turn");
  notify(answer);
  speak(answer);
  play("nudge");
  shake(card);
});

restWhileHidden();
showPreferences();
loadHelper();
const first = look();
dress(first);
if (first.status === "playing") {
  keepAwake(true);
  if (first.version === 0) animateDeal();
  sayPrompt(first);
}
