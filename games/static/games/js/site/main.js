// What every page does by itself.
import { csrfToken, drawnFor, isLeaving, isVisitor } from "./forms.js";
import { byId, closest, copyText, create, find, inputs, notify } from "./page.js";
import { submission, textOf, tryStorage, word } from "./page.js";

const NOTICE_MS = 5000;
const READING_MS_A_LETTER = 100;
const PATIENCE_MS = 20000;
const STALE_MS = 10000;

const root = document.documentElement;
const address = () => location.pathname + location.search;

// ---- Morphing

// These are the browser's or a script's, so HTML from the server knows nothing of them.
const LOCAL_ATTRIBUTES = ["open", "data-pressed", "data-too-soon"];

// Idiomorph's own htmx extension claims every swap as inline, which nests the other kinds' wrappers.
htmx.defineExtension("morph", {
  isInlineSwap: (style) => style === "morph",
  handleSwap(style, target, fragment) {
    const morphStyle = { morph: "outerHTML", "morph:innerHTML": "innerHTML" }[style];
    return morphStyle ? Idiomorph.morph(target, fragment.children, { morphStyle }) : false;
  },
});

Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name) => !LOCAL_ATTRIBUTES.includes(name);

// ---- Notices

const notice = byId("notice");
let noticeTimer = 0;
function clearNoticeSoon() {
  clearTimeout(noticeTimer);
  const lasts = Math.max(NOTICE_MS, textOf(notice).length * READING_MS_A_LETTER);
  if (notice.firstChild) noticeTimer = setTimeout(() => notice.replaceChildren(), lasts);
}
new MutationObserver(clearNoticeSoon).observe(notice, { childList: true });
clearNoticeSoon();

/**
 * A change that did not get through is said, and not from under an open drawer.
 * @param {HtmxRequest} request
 * @param {boolean} isUnanswered
 */
function fail({ elt, verb }, isUnanswered) {
  if (verb === "get") return;
  const drawer = elt.closest("[popover]");
  if (drawer instanceof HTMLElement) drawer.hidePopover?.();
  if (isUnanswered) notify(word("no-answer"));
}

htmx.config.timeout = PATIENCE_MS;
for (const type of /** @type {const} */ (["sendError", "timeout", "responseError"])) {
  document.addEventListener(`htmx:${type}`, ({ detail }) => fail(detail.requestConfig, true));
}
// A refusal brings its own notice. One from a proxy, while the site is down, has none.
document.addEventListener("htmx:beforeSwap", ({ detail: { xhr, requestConfig, shouldSwap } }) => {
  if (xhr.status < 400 || !shouldSwap) return;
  fail(requestConfig, xhr.status === 503 && !xhr.responseText.includes('id="notice"'));
});

// ---- Dates, in the reader's own time zone. The server wrote them in the site's.

/** @type {Record<string, Intl.DateTimeFormatOptions>} */
const DATE_STYLES = {
  month: { month: "long", year: "numeric" },
  day: { day: "numeric", month: "short", year: "numeric" },
  moment: { weekday: "long", day: "numeric", month: "long", hour: "2-digit", minute: "2-digit" },
};
// To Intl, plain "en" is American, and the server puts the day before the month.
const LOCALE = root.lang === "en" ? "en-GB" : root.lang;

function showDates() {
  for (const time of document.querySelectorAll("time")) {
    const { style } = time.dataset;
    if (style)
      time.textContent = new Date(time.dateTime).toLocaleString(LOCALE, DATE_STYLES[style]);
  }
}

showDates();
document.addEventListener("htmx:afterSwap", showDates);

// ---- Drafts. Sending one form loads the page again, and what was typed in the others comes back.

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */
/** @typedef {{drawnFor: string, drafts: [string, string | boolean][]}} Drafts */
const DRAFTS = "trash.drafts";
const NEVER_KEPT = "[type=hidden], [type=password], [autocomplete=off], button, fieldset";
/** @type {EventTarget | null} */
let sentForm = null;

/** @param {Field} field */
const asTick = (field) =>
  field instanceof HTMLInputElement && ["checkbox", "radio"].includes(field.type) ? field : null;
/** @param {Field} field */
const valueOf = (field) => asTick(field)?.checked ?? field.value;
/** @param {Field} field */
function drawnValueOf(field) {
  if (!("options" in field)) return asTick(field)?.defaultChecked ?? field.defaultValue;
  return ([...field.options].find((one) => one.defaultSelected) ?? field.options[0])?.value;
}

// With a name that the same field has on the next page. A form that saves itself has no draft.
function draftFields() {
  const kept = "[method=post]:not([hx-post], :has([hx-post]))";
  const forms = [...document.forms].filter((form) => form.matches(kept));
  return forms.flatMap((form) => {
    const own = inputs("[type=hidden]", form).filter(
      ({ name }) => !["next", "csrfmiddlewaretoken", "form_key"].includes(name),
    );
    const place = [form.getAttribute("action") || location.pathname, own.map(valueOf)];
    return /** @type {Field[]} */ ([...form.elements])
      .filter((field) => field.name && !field.matches(NEVER_KEPT))
      .map((field) => {
        const name = JSON.stringify([place, field.name, asTick(field)?.value ?? false]);
        return { name, field, form };
      });
  });
}

function keepDrafts() {
  if (!sentForm) return;
  const drafts = draftFields()
    .filter(({ field, form }) => form !== sentForm && valueOf(field) !== drawnValueOf(field))
    .map(({ name, field }) => [name, valueOf(field)]);
  if (drafts.length) sessionStorage.setItem(DRAFTS, JSON.stringify({ drawnFor, drafts }));
}

function restoreDrafts() {
  /** @type {Drafts | null} */
  const kept = JSON.parse(sessionStorage.getItem(DRAFTS) ?? "null");
  sessionStorage.removeItem(DRAFTS);
  if (kept?.drawnFor !== drawnFor) return;
  const drafts = new Map(kept.drafts);
  const changed = draftFields().filter(
    ({ name, field }) => drafts.has(name) && drafts.get(name) !== drawnValueOf(field),
  );
  for (const { name, field } of changed) {
    Object.assign(field, { [asTick(field) ? "checked" : "value"]: drafts.get(name) });
  }
  for (const form of new Set(changed.map(({ form }) => form))) {
    const note = create("p", { className: "note", role: "status", textContent: word("not-saved") });
    const button = [...form.children].findLast((part) => part.matches("button, :has(button)"));
    form.insertBefore(note, button ?? null);
    for (const fold of document.querySelectorAll("details")) fold.open ||= fold.contains(form);
  }
}

addEventListener("submit", ({ target }) => (sentForm = target));
addEventListener("pagehide", () => tryStorage(keepDrafts));
tryStorage(restoreDrafts);

// ---- Pages that are out of date

// The browser may have become someone else's: in another tab, or before Back.
const PERSON = "trash.person";

/** @param {string | null} person */
function leaveIfSomeoneElses(person) {
  if (isVisitor || person === null || person === drawnFor) return;
  document.body.style.display = "none";
  location.replace(address()); // a reload could send a form again
}

// With no storage, the server still refuses such a page's forms and moves.
tryStorage(() => {
  // An error page may have been drawn without asking who is here.
  if (!find(".error-page")) localStorage.setItem(PERSON, drawnFor);
  addEventListener("storage", ({ key, newValue }) => {
    if (key === PERSON) leaveIfSomeoneElses(newValue);
  });
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted) leaveIfSomeoneElses(localStorage.getItem(PERSON));
  });
});

// A tablet wakes on yesterday's page.
const loadedAt = Date.now();
document.addEventListener("visibilitychange", () => {
  const isStale = find("meta[name=reload-on-return]") && Date.now() - loadedAt > STALE_MS;
  const isTyping = inputs("[type=text]").some((field) => field.value);
  if (!document.hidden && isStale && !isTyping && !isLeaving() && navigator.onLine)
    location.reload();
});

// ---- Buttons

/** @param {string} savedAt */
function toggleTheme(savedAt) {
  const theme = getComputedStyle(root).colorScheme === "dark" ? "light" : "dark";
  root.dataset.theme = theme;
  const body = new URLSearchParams({ theme, csrfmiddlewaretoken: csrfToken() });
  fetch(savedAt, { method: "POST", body, keepalive: true }).catch(() => {});
}

/** @param {HTMLInputElement} field */
async function copy(field) {
  field.focus();
  field.select();
  const isCopied = (await copyText(field.value)) || document.execCommand("copy");
  notify(word(isCopied ? "copied-to-send" : "selected"));
}

/** @param {HTMLInputElement} field */
function share(field) {
  if (!navigator.share) return copy(field);
  navigator
    .share({ title: word("invitation"), url: field.value })
    .catch((error) => (error.name === "AbortError" ? undefined : copy(field)));
}

document.addEventListener("click", (event) => {
  const data = closest(event, "button")?.dataset ?? {};
  if (data.toggleTheme) toggleTheme(data.toggleTheme);
  if (data.copy) copy(byId(data.copy, HTMLInputElement));
  if (data.share) share(byId(data.share, HTMLInputElement));
  if ("print" in data) print();
  // Browsers from before 2024 have no popovers.
  const id = closest(event, "[popovertarget]")?.getAttribute("popovertarget");
  if (id && !HTMLElement.prototype.togglePopover) byId(id).toggleAttribute("open");
});

// A new language leads back to where the reader is now: a filter or a replay may have moved on.
const firstAddress = address();
document.addEventListener("submit", (event) => {
  const { form } = submission(event);
  if (!form.matches(".language-picker")) return;
  const [next] = inputs("[name=next]", form);
  next.value = (address() === firstAddress ? next.value.split("#")[0] : address()) + location.hash;
});

// ---- The service worker

/**
 * Its offline page is in one language, so a new one renews it.
 * @param {string} script
 */
async function installWorker(script) {
  const registration = await navigator.serviceWorker.register(script);
  const prefix = `offline/${root.lang}/`;
  const isInLanguage = (await caches.keys()).some((name) => name.startsWith(prefix));
  if (registration.active && !isInLanguage) await registration.update();
  const today = new Date().toDateString();
  if (window.Notification?.permission !== "granted" || sessionStorage.renewedOn === today) return;
  (await navigator.serviceWorker.ready).active?.postMessage("renew");
  sessionStorage.renewedOn = today;
}

// Only a secure context has one. A browser may refuse, as in a private window.
const workerScript = find("meta[name=service-worker]")?.getAttribute("content");
if (workerScript && navigator.serviceWorker)
  addEventListener("load", () => installWorker(workerScript).catch(() => {}));
