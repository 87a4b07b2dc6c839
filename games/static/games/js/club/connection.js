// Stays in touch with a club. What it hears becomes "club:…" events on the document.
import { csrfToken, isLeaving } from "../forms.js";
import { listen } from "../listener.js";

const { socketUrl, hereUrl } = document.getElementById("follow").dataset;
const query = document.getElementById("club-board") ? "board" : "";
let hasHeard = false;

const emit = (name, detail) => document.dispatchEvent(new CustomEvent(`club:${name}`, { detail }));

function hear({ follow, board }) {
  hasHeard = true;
  emit("online", true);
  if (board) emit("board", board);
  if (follow) emit("follow", follow);
}

async function ask(signal) {
  const response = await fetch(hereUrl, {
    method: "POST",
    body: new URLSearchParams(query),
    headers: { "HX-Request": "true", "X-CSRFToken": csrfToken() },
    signal,
  });
  return [403, 404].includes(response.status) ? null : response.json();
}

// A page that was refused from the start would be refused again, so it is not reloaded.
// A pupil's is, once: their pick may have been undone while it was loading.
function onShutOut() {
  const wasReloaded = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
  const mayBeUndone = document.getElementById("follow-cover") && !wasReloaded;
  if ((hasHeard || mayBeUndone) && !isLeaving()) location.reload();
}

export const { shutOut } = listen({
  address: () => `${socketUrl}?${query}`,
  quietMs: 10000,
  ask,
  hear,
  onShutOut,
  onFailure: () => emit("online", false),
});
