// Sends forms with the CSRF token and the page's key, and holds off taps that come too soon.
// The server acts once for a key, so a second tap needs no stopping here.
import { all, byId, closest, submission } from "./page.js";

const TIME_TO_SEE_MS = 600;

const keyField = byId("page-key", HTMLInputElement);
let pageKey = keyField.value;
export const [drawnFor] = pageKey.split(".");
export const isVisitor = drawnFor === "0";
const newKey = () => `${drawnFor}.${crypto.getRandomValues(new Uint32Array(3)).join("")}`;

// Pushed HTML carries no token, and logging in on another tab replaces it.
const csrfCookie = new RegExp(`(?:^|; )${keyField.dataset.csrf}=([^;]*)`);
export const csrfToken = () => document.cookie.match(csrfCookie)?.[1] ?? "";

/**
 * Asks as htmx would, by POST if there are fields.
 * @param {string | URL} address
 * @param {number} patienceMs
 * @param {Record<string, string> | string[][]} [fields]
 */
export const request = (address, patienceMs, fields) =>
  fetch(address, {
    ...(fields && { method: "POST", body: new URLSearchParams(fields) }),
    headers: { "HX-Request": "true", "X-CSRFToken": csrfToken() },
    signal: AbortSignal.timeout(patienceMs),
  });

/** @type {Map<string, string>} By address: a form that stays gets a new key once answered. */
const renewedKeys = new Map();
/** @type {WeakMap<Event, string>} htmx holds a second tap back until the first one's answer. */
const keysSent = new WeakMap();

let leaving = false;
// Whether a form is taking the browser to another page, which nothing else should interrupt.
export const isLeaving = () => leaving;

/** @type {(form: HTMLFormElement, name: string, value: string) => void} */
export function fill(form, name, value) {
  const field = form.elements.namedItem(name) ?? form.appendChild(document.createElement("input"));
  Object.assign(field, { type: "hidden", name, value });
}

/** @param {ParentNode} within */
function release(within) {
  for (const button of all("[data-pressed]", within)) delete button.dataset.pressed;
}

document.addEventListener(
  "submit",
  (event) => {
    const { form } = submission(event);
    if (form.method !== "post" || !csrfToken()) return;
    const key = renewedKeys.get(form.action) ?? pageKey;
    keysSent.set(event, key);
    fill(form, "csrfmiddlewaretoken", csrfToken());
    fill(form, "form_key", key);
  },
  true,
);

// On the window, so that a script which sends a form in its own way has had its say.
addEventListener("submit", (event) => {
  const { defaultPrevented, submitter } = event;
  if (submitter?.matches("[data-downloads]")) return; // the page stays
  if (!defaultPrevented) leaving = true;
  if (!defaultPrevented || submission(event).form.matches("[hx-post]"))
    submitter?.setAttribute("data-pressed", "");
});

document.addEventListener("htmx:configRequest", ({ detail }) => {
  delete detail.parameters.csrfmiddlewaretoken;
  detail.headers["X-CSRFToken"] = csrfToken();
  // A choice that saves itself may go back to an earlier value, and that is no repeat.
  const key = detail.triggeringEvent && keysSent.get(detail.triggeringEvent);
  if (detail.verb === "post") detail.parameters.form_key = key ?? newKey();
});

document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr } }) => {
  // From the request itself, since a push may take the form off the page meanwhile.
  if (elt instanceof HTMLFormElement)
    xhr.addEventListener("load", () => renewedKeys.set(elt.action, newKey()));
  xhr.addEventListener("loadend", () => release(elt));
});

addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  pageKey = newKey();
  leaving = false;
  release(document);
});

// A password is typed only once, so it can be shown to check it.
for (const button of all("[data-reveal]")) {
  const field = byId(button.dataset.reveal ?? "", HTMLInputElement);
  const [showLabel, hideLabel] = button.children;
  /** @param {boolean} isShown */
  const reveal = (isShown) => {
    field.type = isShown ? "text" : "password";
    showLabel.toggleAttribute("hidden", isShown);
    hideLabel.toggleAttribute("hidden", !isShown);
  };
  button.addEventListener("click", () => reveal(field.type === "password"));
  // Password managers offer to save only what is sent from a password field.
  field.form?.addEventListener("submit", () => reveal(false));
}

/** @type {WeakMap<Element, symbol>} */
const holds = new WeakMap();
const frame = () => new Promise(requestAnimationFrame);

/**
 * Holds off a tap, or a key, that was meant for what the screen showed a moment ago.
 * The time counts from when `fadingIn` is really on the screen, which a slow phone puts off.
 * @param {Element | null | undefined} element
 * @param {{fadingIn?: Element | null, seenForMs?: number}} [options]
 */
export async function holdOff(element, { fadingIn, seenForMs = 0 } = {}) {
  if (!element) return;
  const hold = Symbol();
  holds.set(element, hold);
  element.setAttribute("data-too-soon", "");
  if (fadingIn) {
    await frame();
    await Promise.allSettled(fadingIn.getAnimations().map(({ finished }) => finished));
    await frame();
  }
  const end = () => holds.get(element) === hold && element.removeAttribute("data-too-soon");
  setTimeout(end, TIME_TO_SEE_MS - seenForMs);
}

// For a page that uses `holdOff`, whose style stops only a finger or a mouse.
// This stops a key, and a screen reader's double tap.
export function guardTaps() {
  /** @type {Element} */
  let lastTapped;
  /** @param {Event} event */
  function guard(event) {
    const { target } = event;
    if (!(target instanceof Element)) return;
    // Whoever has moved the focus to a new button means it. On a card, it was there already.
    const isMeant = target.matches(":focus-visible:not(.card)") && target !== lastTapped;
    if (!isMeant && target.closest("[data-too-soon]")) {
      event.preventDefault();
      event.stopPropagation();
    } else lastTapped = target;
  }
  document.addEventListener("click", guard, true);
  // A key that is held down presses once.
  document.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter" && closest(event, "button")) event.preventDefault();
  });
}
