// Turns on notifications, or shows why this browser cannot have them.
const WORKER_WAIT_MS = 10_000;

const section = document.getElementById("push");
const form = document.getElementById("subscribe");
const isKnownToSite = Boolean(document.getElementById("unsubscribe"));
const siteKey = Uint8Array.from(
  atob(section.dataset.key.replaceAll("-", "+").replaceAll("_", "/")),
  (letter) => letter.charCodeAt(0),
);
let isBusy = false;

function show(state) {
  for (const part of section.querySelectorAll("[data-push]")) {
    part.hidden = !part.dataset.push.split(" ").includes(state);
  }
}

// `ready` never settles if the worker could not be registered.
async function pushManager() {
  const late = new Promise((_, reject) => setTimeout(reject, WORKER_WAIT_MS));
  return (await Promise.race([navigator.serviceWorker.ready, late])).pushManager;
}

// One that was made for another key, as before a site was set up afresh, can get nothing.
const isForThisSite = (subscription) =>
  String(new Uint8Array(subscription.options.applicationServerKey)) === String(siteKey);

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

async function subscribe() {
  // First, while the tap still counts as one.
  const permission = await Notification.requestPermission();
  if (permission !== "granted") return show(permission === "denied" ? "blocked" : "off");
  const manager = await pushManager();
  // The site has none for this browser, so any that is here has expired or was someone else's.
  await (await manager.getSubscription())?.unsubscribe();
  const made = await manager.subscribe({ userVisibleOnly: true, applicationServerKey: siteKey });
  const { endpoint, keys } = made.toJSON();
  for (const [name, value] of Object.entries({ endpoint, ...keys })) {
    form.elements[name].value = value;
  }
  form.submit();
  return true;
}

const refresh = () => isBusy || currentState().then(show, () => show("failed"));

if (form) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isBusy) return;
    const button = form.querySelector("button");
    isBusy = button.disabled = true;
    isBusy = button.disabled = Boolean(await subscribe().catch(() => show("failed")));
  });
  // They may be back from the browser's settings.
  document.addEventListener("visibilitychange", refresh);
  refresh();
}
