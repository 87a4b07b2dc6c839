// A puzzle's page. The server plays each move; this sends taps and shows what comes back.
import { notify } from "../site.js";
import { announce, speak } from "../table/announce.js";
import { byId, eventsOfLastMove } from "../table/dom.js";
import { animate, animateDeal, remember, resultHiddenMs, shake } from "../table/motion.js";
import { showPreferences } from "../table/preferences.js";
import { play, playEvents } from "../table/sound.js";
import { holdOff } from "../table/taps.js";
import "../table/tell.js";
import { words } from "../table/words.js";
import "./keys.js";
import { tellOffset } from "./own-day.js";

const PATIENCE_MS = 15000;
// The id of the button that is being answered, then of those that were tapped meanwhile.
let taps = [];

const textOf = (id) => byId(id).textContent.trim();
const advice = () => `${textOf("coach")} ${textOf("prompt")}`.trim();

async function ask(address, options) {
  tellOffset();
  try {
    const headers = { "HX-Request": "true" };
    const signal = AbortSignal.timeout?.(PATIENCE_MS);
    const response = await fetch(address, { headers, signal, ...options });
    const reply = new DOMParser().parseFromString(await response.text(), "text/html");
    if (response.ok && reply.getElementById("table")) return reply.getElementById("table");
    notify(reply.getElementById("notice")?.textContent.trim() || words("tap-lost"));
  } catch {
    notify(words("tap-lost"));
  }
  return null;
}

// Only a move that may clear the puzzle has anything to store.
function send(form, button) {
  const fields = new URLSearchParams(new FormData(form));
  fields.set(button.name, button.value);
  if (button.name === "move" && "mayClear" in form.dataset)
    return ask(form.action, { method: "POST", body: fields });
  for (const name of ["csrfmiddlewaretoken", "form_key"]) fields.delete(name);
  return ask(`${form.action}?${fields}`);
}

function draw(table) {
  Idiomorph.morph(byId("table"), table.outerHTML);
  // So a reload carries on from here, and Back leaves the puzzle.
  history.replaceState(null, "", byId("table").dataset.address);
  showPreferences();
}

function show(table) {
  const [cards, made] = [remember(), byId("table").dataset.made];
  draw(table);
  byId("notice").replaceChildren();
  const events = eventsOfLastMove();
  animate(events, cards);
  if (events.length && byId("table").classList.contains("stuck")) play("nudge");
  else if (events.length) playEvents(events);
  else play(made === byId("table").dataset.made ? "turn" : "took");
  announce(textOf("news"));
  announce(advice());
  speak(advice());
  if (!byId("result")) return;
  for (const id of ["result", "onwards"]) holdOff(byId(id), resultHiddenMs());
  byId("result").focus({ preventScroll: true });
}

document.addEventListener("submit", async (event) => {
  const { target: form, submitter: button } = event;
  if (form.id !== "moves" || !button) return;
  event.preventDefault();
  taps = [button.id];
  button.classList.add("taken");
  const table = await send(form, button);
  const waiting = taps.slice(1);
  taps = [];
  button.classList.remove("taken");
  if (!table) return;
  show(table);
  for (const id of waiting) byId(id)?.click();
});

// On a slow link, someone who has planned ahead need not wait. A double tap is still one tap.
document.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("button.card, [name=tool]");
    if (!button || !taps.length) return;
    event.preventDefault();
    event.stopPropagation();
    if (button.id !== taps.at(-1)) taps.push(button.id);
  },
  true,
);

document.addEventListener("click", ({ target }) => {
  const card = target.closest("button.card:not([name=move])");
  if (!card) return;
  notify(textOf("nudge"));
  speak(textOf("nudge"));
  play("nudge");
  shake(card);
});

// The server writes the sentences and the small cards.
document.addEventListener("trash:ace-saved", async () => {
  const { address } = byId("table").dataset;
  const table = await ask(address);
  if (table && address === byId("table").dataset.address) draw(table);
});

showPreferences();
if (byId("table").dataset.made === "0") animateDeal();
announce(advice());
speak(advice());
