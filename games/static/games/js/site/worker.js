// The service worker: an offline page, and alerts. Its view defines SITE.
const worker = /** @type {ServiceWorkerGlobalScope & typeof self} */ (self);
const { clients, registration } = worker;
const OFFLINE_HEADERS = {
  "Content-Type": "text/html; charset=utf-8",
  "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
};
const RENEW_BEFORE_MS = 7 * 24 * 3600 * 1000;
const offlineFiles = SITE.files.map((file) => new URL(file, location.href).href);

async function keepOfflineFiles() {
  const cache = await caches.open(SITE.cache);
  for (const file of offlineFiles) {
    // By its usual address, under which the browser may have it already.
    const response = await fetch(file.split("?")[0]);
    if (!response.ok) throw new Error(file);
    await cache.put(file, response);
  }
  await worker.skipWaiting();
}

async function takeOver() {
  // A page is then asked for while the worker is still waking up.
  await registration.navigationPreload?.enable();
  for (const name of await caches.keys()) if (name !== SITE.cache) await caches.delete(name);
  await clients.claim();
}

/** @param {FetchEvent} event */
async function pageOrOffline({ preloadResponse, request }) {
  try {
    const response = (await preloadResponse) ?? (await fetch(request));
    if (response.type !== "error") return response;
  } catch {
    // There was no answer at all. An error page is an answer, and is shown as it is.
  }
  return new Response(SITE.page, { status: 503, headers: OFFLINE_HEADERS });
}

/** @param {Request} request */
async function offlineFile(request) {
  const kept = await caches.match(request.url, { cacheName: SITE.cache, ignoreVary: true });
  return kept ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(keepOfflineFiles()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));

// Whatever is not answered here goes to the network, as if there were no worker.
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(pageOrOffline(event));
  else if (offlineFiles.includes(request.url)) event.respondWith(offlineFile(request));
});

function ownAddress(address = "") {
  try {
    const url = new URL(address, location.href);
    return address && url.origin === location.origin ? url.href : null;
  } catch {
    return null;
  }
}

/** @type {(data: PushMessageData | null) => Record<string, string | undefined>} */
function alertIn(data) {
  try {
    return data?.json() ?? {};
  } catch {
    return {}; // A browser withdraws its permission from a site whose push shows nothing.
  }
}

/** @param {Record<string, string | undefined>} alert */
async function showAlert({ title, body, url, tag, stop_label: stopLabel, stop_url: stopUrl }) {
  const data = { url: ownAddress(url) ?? registration.scope, stopUrl: ownAddress(stopUrl) };
  // Safari replaces no notification by its tag.
  const earlier = tag ? await registration.getNotifications({ tag }).catch(() => []) : [];
  for (const notification of earlier) notification.close();
  const options = {
    body: body ?? "",
    icon: SITE.icon,
    data,
    ...(tag && { tag, renotify: true }),
    actions: stopLabel && data.stopUrl ? [{ action: "stop", title: stopLabel }] : [],
  };
  return registration.showNotification(title || "Trash", options);
}

/** @param {string} url */
async function goTo(url) {
  const windows = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const there = windows.find((one) => new URL(one.url).pathname === new URL(url).pathname);
  return there ? there.focus() : clients.openWindow(url);
}

// If that fails, the person must not be left believing that alerts have stopped.
/** @param {string} url */
async function stopAlerts(url) {
  const response = await fetch(url, { method: "POST" }).catch(() => null);
  if (!response?.ok) await goTo(url);
}

// A browser may drop or replace a subscription. Only one that the site still has is renewed.
async function renewSubscription() {
  const reply = await fetch(SITE.alerts, { headers: { Accept: "application/json" } });
  /** @type {Record<string, string>} */
  const { endpoint: known, key, token } = reply.redirected ? {} : await reply.json();
  if (!known) return;
  const { pushManager } = registration;
  let held = await pushManager.getSubscription();
  if (held?.expirationTime && held.expirationTime < Date.now() + RENEW_BEFORE_MS) {
    await held.unsubscribe();
    held = null;
  }
  held ??= await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  const { endpoint = "", keys } = held.toJSON();
  if (endpoint === known) return;
  const body = new URLSearchParams({ endpoint, ...keys, csrfmiddlewaretoken: token });
  await fetch(SITE.subscribe, { method: "POST", body, redirect: "manual" });
}

// Not every browser says that it has changed, so pages ask too. The next day's will ask again.
/** @param {ExtendableEvent} event */
const renew = (event) => event.waitUntil(renewSubscription().catch(() => {}));
worker.addEventListener("pushsubscriptionchange", renew);
worker.addEventListener("message", (event) => event.data === "renew" && renew(event));
worker.addEventListener("push", (event) => event.waitUntil(showAlert(alertIn(event.data))));
worker.addEventListener("notificationclick", (event) => {
  const { url, stopUrl } = event.notification.data;
  event.notification.close();
  event.waitUntil(event.action === "stop" ? stopAlerts(stopUrl) : goTo(url));
});
