// Turns on notifications, or shows why this browser cannot have them.
import { fill } from "../site/forms.js";
import { all, byId } from "../site/page.js";

const WORKER_WAIT_MS = 10_000;

const section = byId("push");
const form = document.forms.namedItem("subscribe");
const isKnownToSite = Boolean(document.getElementById("unsubscribe"));
const siteKey = Uint8Array.from(
  atob((section.dataset.key ?? "").replaceAll("-", "+").replaceAll("_", "/")),
  (letter) => letter.charCodeAt(0),
);
let isBusy = false;

/** @param {string} state */
function show(state) {
  for (const part of all("[data-push]", section)) {
    part.hidden = !part.dataset.push?.split(" ").includes(state);
  }
}

// `ready` never settles if the worker could not be registered.
async function pushManager() {
  /** @type {Promise<never>} */
  const late = new Promise((_, reject) => setTimeout(reject, WORKER_WAIT_MS));
  return (await Promise.race([navigator.serviceWorker.ready, late])).pushManager;
}

// One that was made for another key, as before a site was set up afresh, can get nothing.
/** @param {PushSubscription} subscription */
const isForThisSite = ({ options }) =>
  String(new Uint8Array(options.applicationServerKey ?? [])) === String(siteKey);

async function currentState() {
  if (!(navigator.serviceWorker && window.PushManager && window.Notification)) {
    // Only Apple's browsers have `standalone`, and a Mac has no touch screen.
    const needsHomeScreen = navigator.standalone === false && navigator.maxTouchPoints > 0;
    return needsHomeScreen ? "home-screen" : "unsupported";
  }
  if (Notification.permission === "denied") return "blocked";
  if (!isKnownToSite) return "off";
  const subscription = await (await pushManager()).getSubscription();
  return subscription && isForThisSite(subscription) ? "on" : "off";
}

/** @param {HTMLFormElement} form */
async function subscribe(form) {
  // First, while the tap still counts as one.
  const permission = await Notification.requestPermission();
  if (permission !== "granted") return show(permission === "denied" ? "blocked" : "off");
  const manager = await pushManager();
  // The site has none for this browser, so any that is here has expired or was someone else's.
  await (await manager.getSubscription())?.unsubscribe();
  const made = await manager.subscribe({ userVisibleOnly: true, applicationServerKey: siteKey });
  const { endpoint = "", keys } = made.toJSON();
  for (const [name, value] of Object.entries({ endpoint, ...keys })) fill(form, name, value);
  form.submit();
  return true;
}

const refresh = () => isBusy || currentState().then(show, () => show("failed"));

if (form) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isBusy) return;
    const [button] = form.querySelectorAll("button");
    isBusy = button.disabled = true;
    isBusy = button.disabled = Boolean(await subscribe(form).catch(() => show("failed")));
  });
  // They may be back from the browser's settings.
  document.addEventListener("visibilitychange", refresh);
  refresh();
}
