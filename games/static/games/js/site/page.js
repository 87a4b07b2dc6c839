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
