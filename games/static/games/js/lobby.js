// Keeps the lobby's lists fresh while someone is looking at them.
const REFRESH_MS = 2000;

function refresh() {
  if (!document.hidden && navigator.onLine) htmx.trigger("#lists", "refresh");
}

setInterval(refresh, REFRESH_MS);
document.addEventListener("visibilitychange", refresh);

// The filters stand outside the lists, so that a refresh never closes one. One in use stays.
document.addEventListener("htmx:afterSettle", () => {
  const filters = document.querySelector(".filters");
  const isOffered = document.querySelector("#lists[data-offers-filters]");
  filters.hidden = !isOffered && !filters.contains(document.activeElement);
});
