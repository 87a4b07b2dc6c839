// A table's keys, and its "Tell them" buttons.
import { all, byId, closest, copyText, find, notify } from "../site/page.js";
import { textOf, tryStorage, word } from "../site/page.js";
import { announce } from "./sound.js";
import { openDrawer, prefers, toggle } from "./state.js";

// ---- Shortcuts, and focus that survives updates

let layoutsRead = 0;

/** @param {HTMLElement | null | undefined} button */
function tap(button) {
  button?.focus();
  button?.click();
}

/** @param {number} spot Where the backs are blank, a number's key would do the counting. */
function tapSpot(spot) {
  const advice = textOf(find("#count-by-arrows"));
  if (advice) notify(advice);
  else tap(all(".front button.card")[spot - 1]);
}

/** @param {number} direction */
function step(direction) {
  const cards = all(find(".counting-style") ? "button.card" : "[name=move]");
  const at = cards.findIndex((card) => card === document.activeElement);
  cards.at(at < 0 ? Math.min(direction, 0) : (at + direction) % cards.length)?.focus();
}

function readLayout() {
  const seats = [...all(".front .seat"), ...all(".others .seat")];
  const seat = seats[layoutsRead++ % seats.length];
  const spots = all(".card", seat).map((card) => card.getAttribute("aria-label"));
  announce(`${seat.getAttribute("aria-label")}. ${spots.join(". ")}.`);
}

/** @type {Record<string, () => void>} */
const SHORTCUTS = {
  d: () => tap(find("#stock")),
  t: () => tap(find("#discard")),
  l: readLayout,
  m() {
    toggle("sound");
    notify(word(prefers("sound") ? "sound-on" : "sound-off"));
  },
  "?"() {
    find("#keys")?.setAttribute("open", "");
    tap(find("#open-menu"));
    find("#keys")?.scrollIntoView({ block: "nearest" });
  },
  arrowright: () => step(1),
  arrowleft: () => step(-1),
};
for (let spot = 1; spot <= 10; spot++) {
  SHORTCUTS[spot % 10] = () => tapSpot(spot);
}

/**
 * A key goes by its Latin letter. On a layout that has none there, it goes by its place.
 * @param {KeyboardEvent} event
 */
function nameOf({ key = "", code = "", shiftKey }) {
  const typed = key.toLowerCase();
  if (Object.hasOwn(SHORTCUTS, typed)) return typed;
  if (code.startsWith("Digit")) return code.slice(-1);
  if (/^[ -~]$/.test(key)) return "";
  if (code === "Slash" && shiftKey) return "?";
  return code.startsWith("Key") ? code.slice(-1).toLowerCase() : "";
}

document.addEventListener("keydown", (event) => {
  const name = nameOf(event);
  const isForUs =
    !event.ctrlKey && !event.metaKey && !event.altKey && !closest(event, "input, select");
  if (!(name in SHORTCUTS) || !isForUs || !prefers("shortcuts") || !find("#moves")) return;
  if (openDrawer() && name !== "?") return;
  event.preventDefault();
  if (!event.repeat || name.startsWith("arrow")) SHORTCUTS[name]();
});

/**
 * An update may replace the focused card, as when a shared device turns to its next player.
 * @param {Element | null} previous
 */
export function restoreFocus(previous) {
  if (!previous || previous === document.body || previous === document.activeElement) return;
  [previous.id, "result", "stock", "players"]
    .map((id) => document.getElementById(id))
    .find((element) => element?.matches("button, input, select, [tabindex]"))
    ?.focus({ preventScroll: true });
}

// A touch screen shows `.needs-keys` once it turns out to have a keyboard.
const HAS_KEYS = "has-keys";
const { classList } = document.documentElement;
if (tryStorage(() => sessionStorage.getItem(HAS_KEYS))) classList.add(HAS_KEYS);

document.addEventListener("keydown", (event) => {
  // A keyboard on the screen types only into fields, and a phone's own buttons have long names.
  const isTyping = closest(event, "textarea, input:not([type=checkbox], [type=radio])");
  if (isTyping || !/^(.|Tab|Enter|Escape|Arrow.+)$/u.test(event.key)) return;
  classList.add(HAS_KEYS);
  tryStorage(() => sessionStorage.setItem(HAS_KEYS, "on"));
});

// ---- "Tell them": by the share sheet, or else the clipboard, or else a message to copy by hand

/** @param {boolean} isOpen */
function showSheet(isOpen) {
  const sheet = byId("tell-sheet");
  if (sheet.togglePopover) sheet.togglePopover(isOpen);
  else sheet.toggleAttribute("open", isOpen);
}

/** @param {HTMLTextAreaElement} field With no clipboard, only what is selected can be copied. */
async function copy(field) {
  const isCopied = await copyText(field.value);
  if (!isCopied && field.isConnected) {
    showSheet(true);
    field.focus();
    field.select();
  }
  if (isCopied || document.execCommand("copy")) notify(word("message-copied"));
}

/** @param {HTMLTextAreaElement} field */
function share(field) {
  if (!navigator.share) return copy(field);
  navigator.share({ text: field.value }).catch((error) => {
    // It was dismissed, or a double tap found it open already.
    if (!["AbortError", "InvalidStateError"].includes(error.name)) copy(field);
  });
}

const TELL_BUTTONS = new Map([
  ["tell-them", share],
  ["tell-copy", copy],
  ["tell-close", () => void showSheet(false)],
]);

document.addEventListener("click", (event) => {
  const act = TELL_BUTTONS.get(closest(event, "button")?.id ?? "");
  if (!act) return;
  event.preventDefault();
  act(byId("tell-message", HTMLTextAreaElement));
});
