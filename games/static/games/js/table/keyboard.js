// Shortcuts, and focus that survives updates.
import { notify } from "../site.js";
import { announce } from "./announce.js";
import { byId, openDrawer } from "./dom.js";
import "./has-keys.js";
import { prefers, toggle } from "./preferences.js";
import { words } from "./words.js";

const all = (selector) => [...document.querySelectorAll(selector)];
let layoutsRead = 0;

function tap(button) {
  button?.focus();
  button?.click();
}

// Where the backs are blank, a number's key would do the counting.
function tapSpot(spot) {
  if (byId("count-by-arrows")) notify(byId("count-by-arrows").textContent.trim());
  else tap(all(".front button.card")[spot - 1]);
}

function step(direction) {
  const isCounting = document.querySelector(".counting-style");
  const cards = all(isCounting ? "button.card" : "[name=move]");
  const at = cards.indexOf(document.activeElement);
  cards.at(at < 0 ? Math.min(direction, 0) : (at + direction) % cards.length)?.focus();
}

function readLayout() {
  const seats = [...all(".front .seat"), ...all(".others .seat")];
  const seat = seats[layoutsRead++ % seats.length];
  const spots = [...seat.querySelectorAll(".card")].map((card) => card.getAttribute("aria-label"));
  announce(`${seat.getAttribute("aria-label")}. ${spots.join(". ")}.`);
}

const SHORTCUTS = {
  d: () => tap(byId("stock")),
  t: () => tap(byId("discard")),
  l: readLayout,
  m() {
    toggle("sound");
    notify(words(prefers("sound") ? "sound-on" : "sound-off"));
  },
  "?"() {
    byId("keys")?.setAttribute("open", "");
    tap(byId("open-menu"));
    byId("keys")?.scrollIntoView({ block: "nearest" });
  },
  arrowright: () => step(1),
  arrowleft: () => step(-1),
};
for (let spot = 1; spot <= 10; spot++) {
  SHORTCUTS[spot % 10] = () => tapSpot(spot);
}

// A key goes by its Latin letter. On a layout that has none there, it goes by its place.
function nameOf({ key = "", code = "", shiftKey }) {
  const typed = key.toLowerCase();
  if (Object.hasOwn(SHORTCUTS, typed)) return typed;
  if (code.startsWith("Digit")) return code.at(-1);
  if (/^[ -~]$/.test(key)) return null;
  if (code === "Slash" && shiftKey) return "?";
  return code.startsWith("Key") ? code.at(-1).toLowerCase() : null;
}

document.addEventListener("keydown", (event) => {
  const name = nameOf(event);
  const isForUs =
    !event.ctrlKey && !event.metaKey && !event.altKey && !event.target.closest("input, select");
  if (!SHORTCUTS[name] || !isForUs || !prefers("shortcuts") || !byId("moves")) return;
  if (openDrawer() && name !== "?") return;
  event.preventDefault();
  if (!event.repeat || name.startsWith("arrow")) SHORTCUTS[name]();
});

// An update may replace the focused card, as when a shared device turns to its next player.
export function restoreFocus(previous) {
  if (previous === document.body || (previous.isConnected && document.activeElement === previous))
    return;
  const candidates = [byId(previous.id), byId("result"), byId("stock"), byId("players")];
  candidates
    .find((element) => element?.matches("button, input, select, [tabindex]"))
    ?.focus({ preventScroll: true });
}
