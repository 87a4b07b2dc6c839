// A tablet wakes on yesterday's page, so the home page is loaded afresh when it comes back into view.
import { isLeaving } from "./forms.js";

const STALE_MS = 10_000;
const loadedAt = Date.now();

document.addEventListener("visibilitychange", () => {
  const isTyping = [...document.querySelectorAll("input[type=text]")].some((field) => field.value);
  const isStale = Date.now() - loadedAt > STALE_MS;
  if (!document.hidden && isStale && !isTyping && !isLeaving() && navigator.onLine)
    location.reload();
});
