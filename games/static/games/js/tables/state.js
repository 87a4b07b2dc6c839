// Reads the table as the server has rendered it, and the preferences of whoever is looking.
import { drawnFor, isVisitor, request } from "../site/forms.js";
import { byId, find, inputs, tryStorage } from "../site/page.js";

/**
 * One of the addresses that the page names, as data-move-url and the like.
 * @param {string} name
 * @param {Record<string, string>} [query]
 */
export function addressOf(name, query) {
  const address = new URL(byId("main").dataset[`${name}Url`] ?? "", location.href);
  if (query) address.search = String(new URLSearchParams(query));
  return address;
}

export function state() {
  const data = byId("table-state").dataset;
  return {
    status: data.status,
    version: Number(data.version),
    revision: Number(data.revision),
    isMyTurn: "myTurn" in data,
  };
}

export const openDrawer = () =>
  find("togglePopover" in HTMLElement.prototype ? ":popover-open" : ".drawer[open]");

/** @typedef {{kind: string, seat: string, spot: string, victim: string}} MoveEvent */
/** @returns {MoveEvent[]} */
export function eventsOfLastMove() {
  const events = find("#news")?.dataset.events?.split(";") ?? [];
  return events.filter(Boolean).map((text) => {
    const [kind, seat, , spot, , victim] = text.split(",");
    return { kind, seat, spot, victim };
  });
}

// ---- Preferences
// Sound, speech and the ace are those of the person at the front, and the server keeps them.
// The rest belongs to this browser, as do a visitor's choices.

/** @typedef {Record<string, boolean | undefined>} Choices */
const KEY = "trash.preferences";
const PATIENCE_MS = 20000;
/** @type {Choices} */
const PERSONAL = { sound: true, speech: false, aceAsOne: false };
const OF_DEVICE = { reactions: true, shortcuts: true };

/** @returns {Choices} */
const read = () => ({ ...tryStorage(() => JSON.parse(localStorage.getItem(KEY) ?? "{}")) });
/** @param {Choices} changes A key that is set to undefined is dropped. */
const store = (changes) =>
  tryStorage(() => localStorage.setItem(KEY, JSON.stringify({ ...read(), ...changes })));

const stored = read();
/** @param {Choices} defaults */
const storedOf = (defaults) =>
  Object.fromEntries(
    Object.entries(stored).filter(([name, value]) => name in defaults && value === Boolean(value)),
  );
/** @type {Choices} */
const ofDevice = { ...OF_DEVICE, ...storedOf(OF_DEVICE) };
/** @type {Record<string, Choices>} By person. The socket may not know what was chosen here. */
const chosenHere = {};

const atFront = () => byId("table").dataset.person ?? drawnFor;
const boxes = () => inputs("[data-preference]");
/** @param {HTMLInputElement} box */
const nameOf = (box) => box.dataset.preference ?? "";
/** @param {HTMLInputElement} box */
const ownerOf = ({ form }) => (form && inputs("[name=person]", form)[0]?.value) || drawnFor;
const sayAceIsSaved = () => document.dispatchEvent(new Event("trash:ace-saved"));

/** @param {string} name A waiting room says nothing of them. */
const isDrawn = (name) =>
  byId("table").dataset.preferences?.split(" ").includes(name) ?? Boolean(PERSONAL[name]);

/** @param {string} name */
export const prefers = (name) => ofDevice[name] ?? chosenHere[atFront()]?.[name] ?? isDrawn(name);

/** @param {string} name */
export const anyonePrefers = (name) => boxes().some((box) => nameOf(box) === name && box.checked);

/** @param {string} name */
export function toggle(name) {
  boxes()
    .find((box) => box.name === name && ownerOf(box) === atFront())
    ?.click();
}

export function showPreferences() {
  for (const element of [document.documentElement, byId("table")]) {
    element.classList.toggle("ace-as-one", prefers("aceAsOne"));
  }
  for (const box of boxes()) {
    box.checked = ofDevice[nameOf(box)] ?? chosenHere[ownerOf(box)]?.[nameOf(box)] ?? box.checked;
  }
}

/** @type {(box: HTMLInputElement, isOn: boolean | undefined) => void} */
function choose(box, isOn) {
  const name = nameOf(box);
  const choices = name in ofDevice ? ofDevice : (chosenHere[ownerOf(box)] ??= {});
  choices[name] = isOn;
  if (name in ofDevice || isVisitor) store({ [name]: isOn });
  showPreferences();
}

/** @type {Choices} By person and name: what the server is known to have. */
const saved = {};
/** @param {HTMLInputElement} box */
const keyOf = (box) => `${ownerOf(box)} ${box.name}`;

// It only takes note: a person's box posts itself.
document.addEventListener("change", ({ target: box }) => {
  if (!(box instanceof HTMLInputElement && nameOf(box))) return;
  saved[keyOf(box)] ??= !box.checked;
  choose(box, box.checked);
});

// A box shows what is saved, so after a failure it goes back.
document.addEventListener("htmx:afterRequest", ({ detail: { elt: box, xhr, requestConfig } }) => {
  if (!(box instanceof HTMLInputElement && nameOf(box))) return;
  if (xhr.status !== 204) return queueMicrotask(() => choose(box, saved[keyOf(box)]));
  saved[keyOf(box)] = Boolean(requestConfig.parameters[box.name]);
  if (box.name === "aceAsOne") sayAceIsSaved();
});

/**
 * The choices of a visitor, or from the first release, go to the first grown-up who plays here.
 * @param {Choices} choices
 */
async function handOver(choices) {
  if (byId("main").dataset.browserPreferences === "adopt") {
    const all = (chosenHere[drawnFor] = { ...PERSONAL, ...choices });
    const switchedOn = Object.keys(all).filter((name) => all[name]);
    const fields = [...switchedOn, "from_browser"].map((name) => [name, "on"]);
    const response = await request(addressOf("preferences"), PATIENCE_MS, fields).catch(() => null);
    if (!response?.ok) return;
    if (all.aceAsOne !== isDrawn("aceAsOne")) sayAceIsSaved();
  }
  store(Object.fromEntries(Object.keys(PERSONAL).map((name) => [name, undefined])));
  document.cookie = "ace=; path=/; max-age=0";
}

const left = storedOf(PERSONAL);
if (isVisitor) chosenHere[drawnFor] = left;
else if (byId("main").dataset.browserPreferences && Object.keys(left).length) handOver(left);
if ("nickname" in stored) store({ nickname: undefined });
