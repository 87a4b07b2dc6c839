// The table's page. The server decides everything; this sends taps and shows what comes back.
import { notify } from "../site.js";
import { announce, showReactions, speak } from "./announce.js";
import { showClock } from "./clock.js";
import { connect, send } from "./connection.js";
import { byId, eventsOfLastMove, state } from "./dom.js";
import { restoreFocus } from "./keyboard.js";
import { animate, animateDeal, remember, shake, swapSeats } from "./motion.js";
import { prefer, preferences, showPreferences } from "./preferences.js";
import { play, playEvents } from "./sound.js";

const LOG_LINES = 40;
const DOUBLE_TAP_MS = 300;
const plainTitle = document.title;
let before;

function look() {
  return {
    ...state(),
    isSeated: "seated" in byId("table").dataset,
    next: byId("table").dataset.next,
    prompt: byId("prompt")?.textContent,
    front: document.querySelector(".front .seat")?.id,
    focus: document.activeElement,
  };
}

function beforeUpdate() {
  before = { ...look(), cards: remember() };
}

function afterUpdate() {
  const now = look();
  if (now.next && !before.next && now.isSeated) location.assign(now.next);
  if (before.isSeated && !now.isSeated) notify("You no longer have a seat at this table.");
  document.querySelector(".taken")?.classList.remove("taken");
  byId("log")?.children[LOG_LINES]?.remove();

  const events = now.version === before.version + 1 ? eventsOfLastMove() : [];
  if (before.status === "waiting" && now.status === "playing") {
    scrollTo(0, 0);
    animateDeal();
    play("dealt");
  } else if (events.length) {
    animate(events, before.cards);
    playEvents(events);
  }
  const hasTurned = before.front && now.front !== before.front;
  if (hasTurned) swapSeats(before.front, now.front);
  if (now.isMyTurn && (hasTurned || !before.isMyTurn)) play("turn");
  if (now.version > before.version && before.isMyTurn) byId("notice").replaceChildren();
  if (now.version > before.version) announce(byId("news").textContent);
  if (now.prompt !== before.prompt || now.version > before.version) tell(now);
  restoreFocus(before.focus);
  showReactions();
  dress(now);
}

function tell({ isMyTurn, status, prompt }) {
  if (!isMyTurn && status === "playing") return;
  announce(prompt);
  speak(document.querySelector(".lesson.playing") ? `${byId("recap").textContent} ${prompt}` : prompt);
}

function dress({ isMyTurn }) {
  document.title = isMyTurn ? "Your turn! · Trash" : plainTitle;
  showPreferences();
  showClock();
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (form.id === "moves" && button) {
    event.preventDefault();
    if (document.querySelector(".taken")) return;
    button.classList.add("taken");
    send("move", { move: button.value, version: byId("version").value });
  } else if (form.id === "join" && byId("nickname")) {
    prefer("nickname", byId("nickname").value);
  } else if (form.id === "react") {
    event.preventDefault();
    form.hidePopover?.();
    send("react", { react: button.value });
  }
});

// On a shared device, the second half of a double tap must not make the next player's move.
let lastTap = {};
document.addEventListener("click", (event) => {
  const card = event.target.closest("button.card");
  if (!card) return;
  const tap = { id: card.id, at: event.timeStamp, front: look().front };
  const isDouble = event.detail > 1 || (event.pointerType === "touch" && tap.at - lastTap.at < DOUBLE_TAP_MS);
  if (isDouble && tap.id === lastTap.id && tap.front !== lastTap.front) event.preventDefault();
  lastTap = tap;
});

// A refusal's notice would lie under an open drawer.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.xhr.status >= 400) detail.elt.closest("[popover]")?.hidePopover?.();
});

document.addEventListener("click", ({ target }) => {
  const card = target.closest("button.card:not([name=move])");
  if (!card) return;
  const prompt = byId("prompt");
  const reason = card.dataset.why ?? prompt.dataset.nudge ?? prompt.textContent;
  const words = state().isMyTurn ? reason : "Not your turn yet.";
  notify(words);
  speak(words);
  play("nudge");
  shake(card);
});

connect(beforeUpdate, afterUpdate);
if (byId("nickname")) byId("nickname").value ||= preferences.nickname ?? "";
const first = look();
dress(first);
if (first.status === "playing") {
  if (first.version === 0) animateDeal();
  tell(first);
}
