// What every script needs of its page: elements, words, the notice and storage.

/**
 * An element that the page must have.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof (type ?? HTMLElement))) throw new TypeError(`#${id}`);
  return /** @type {T} */ (element);
}

/** @type {(selector: string, within?: ParentNode) => HTMLElement | null} */
export const find = (selector, within = document) => within.querySelector(selector);

/** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
export const all = (selector, within = document) => Array.from(within.querySelectorAll(selector));

/** @type {(selector: string, within?: ParentNode) => HTMLInputElement[]} */
export const inputs = (selector, within) =>
  all(selector, within).filter((one) => one instanceof HTMLInputElement);

/** @type {(event: Event, selector: string) => HTMLElement | null} */
export const closest = ({ target }, selector) =>
  target instanceof Element ? target.closest(selector) : null;

/** @param {SubmitEvent} event */
export const submission = ({ target, submitter }) => ({
  form: /** @type {HTMLFormElement} */ (target),
  button: submitter instanceof HTMLButtonElement ? submitter : null,
});

/** @type {(tag: string, properties: Partial<HTMLElement>) => HTMLElement} */
export const create = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** @param {string} html */
export const parse = (html) => new DOMParser().parseFromString(html, "text/html");

/** @param {Element | null} element */
export const textOf = (element) => element?.textContent.trim() ?? "";

/**
 * The page carries what its scripts say, in its own language. Empty if it has no such words.
 * @param {string} name
 * @param {number} [number]
 */
export function word(name, number) {
  const templates = [...document.querySelectorAll("template")];
  const words = templates.map(({ content }) => find(`[data-word="${name}"]`, content));
  return textOf(words.find(Boolean) ?? null).replace("{number}", String(number));
}

/** @param {string} text */
export function notify(text) {
  byId("notice").replaceChildren(create("p", { textContent: text }));
}

/**
 * Whether it was copied. Over plain HTTP, as with --lan, there is no clipboard.
 * @param {string} text
 */
export const copyText = async (text) =>
  navigator.clipboard?.writeText(text).then(
    () => true,
    () => false,
  );

/**
 * Storage may be blocked or damaged, and the site works without.
 * @template T
 * @param {() => T} work
 */
export function tryStorage(work) {
  try {
    return work();
  } catch {
    return undefined;
  }
}

// ---- The screen stays on during a game. A browser may lack the means or refuse.

const IDLE_MS = 10 * 60 * 1000; // with no move and no touch, so that a forgotten tablet can sleep
let isLockWanted = false;
let isIdle = false;
let idleTimer = 0;
/** @type {WakeLockSentinel | undefined} */
let lock;
let lockQueue = Promise.resolve();

async function settleLock() {
  const shouldHold = isLockWanted && !isIdle && !document.hidden;
  // The browser lets go by itself when the page is hidden.
  const holds = lock && !lock.released;
  if (shouldHold && !holds) lock = await navigator.wakeLock.request("screen");
  else if (holds && !shouldHold) await lock?.release();
}

/** @param {boolean} isNowIdle */
function setIdle(isNowIdle) {
  isIdle = isNowIdle;
  // One at a time, so that two quick calls cannot take two locks.
  if (navigator.wakeLock) lockQueue = lockQueue.then(settleLock).catch(() => {});
}

export function noteActivity() {
  clearTimeout(idleTimer);
  idleTimer = setTimeout(() => setIdle(true), IDLE_MS);
  setIdle(false);
}

/** @param {boolean} isOn */
export function keepAwake(isOn) {
  if (isOn === isLockWanted) return;
  isLockWanted = isOn;
  // Safari grants it only after a tap, so each one is a chance to ask again.
  for (const type of ["visibilitychange", "click", "keydown"]) {
    document.addEventListener(type, noteActivity);
  }
  noteActivity();
}
