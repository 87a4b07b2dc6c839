// Keeps the lobby's lists fresh while someone is looking at them.
const REFRESH_MS = 2000;

function refresh() {
  if (!document.hidden && navigator.onLine) htmx.trigger("#lists", "refresh");
}

setInterval(refresh, REFRESH_MS);
document.addEventListener("visibilitychange", refresh);
