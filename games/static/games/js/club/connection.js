// Stays in touch with a club: by socket when it can, and by asking when it cannot.
// What it hears becomes "club:follow" and "club:board" events on the document.
import { csrfToken, isLeaving } from "../forms.js";

const TICK_MS = 3000;
const ANSWER_MS = 5000;
const QUIET_MS = 10000;
const LONGEST_RETRY_MS = 30000;
const CLOSED_AS_SHUT_OUT = 4401;
const CLOSED_FOR_TOO_MANY = 4429;

const { socketUrl, hereUrl } = document.getElementById("follow").dataset;
const query = document.getElementById("club-board") ? "board" : "";
let socket, retryTimer, answerTimer, heardAt;
let isLive = false;
let isAsking = false;
let isShutOut = false;
let failures = 0;

const emit = (name, detail) => document.dispatchEvent(new CustomEvent(`club:${name}`, { detail }));

function hear({ follow, board }) {
  heardAt = Date.now();
  emit("online", true);
  if (board) emit("board", board);
  if (follow) emit("follow", follow);
}

// A page that was refused from the start would be refused again, so it is not reloaded.
// A pupil's is, once: their pick may have been undone while it was loading.
export function shutOut() {
  isShutOut = true;
  hangUp();
  const wasReloaded = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
  const mayBeUndone = document.getElementById("follow-cover") && !wasReloaded;
  if ((heardAt || mayBeUndone) && !isLeaving()) location.reload();
}

function hangUp() {
  clearTimeout(retryTimer);
  clearTimeout(answerTimer);
  answerTimer = null;
  isLive = false;
  if (!socket) return;
  socket.onclose = socket.onmessage = null;
  socket.close();
  socket = null;
}

function lost({ code } = {}) {
  if (code === CLOSED_AS_SHUT_OUT) return shutOut();
  hangUp();
  const backOff = code === CLOSED_FOR_TOO_MANY ? Infinity : 500 * 2 ** failures++;
  retryTimer = setTimeout(open, Math.min(backOff, LONGEST_RETRY_MS) * (0.5 + Math.random()));
}

function open() {
  hangUp();
  if (isShutOut) return;
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${socketUrl}?${query}`);
  socket.onclose = lost;
  socket.onmessage = ({ data }) => {
    clearTimeout(answerTimer);
    answerTimer = null;
    isLive = true;
    failures = 0;
    hear(JSON.parse(data));
  };
  answerTimer = setTimeout(lost, 3 * ANSWER_MS);
}

function probe() {
  if (!socket) return open();
  if (isLive) socket.send('{"ping":"1"}');
  answerTimer ??= setTimeout(lost, ANSWER_MS);
}

async function ask() {
  if (isAsking || isShutOut) return;
  isAsking = true;
  try {
    const response = await fetch(hereUrl, {
      method: "POST",
      body: new URLSearchParams(query),
      headers: { "HX-Request": "true", "X-CSRFToken": csrfToken() },
      signal: AbortSignal.timeout(2 * ANSWER_MS),
    });
    if ([403, 404].includes(response.status)) return shutOut();
    const news = await response.json();
    // A live socket sends changes to what it last sent, so nothing else may redraw the board.
    if (!isLive) hear(news);
  } catch {
    emit("online", isLive);
  } finally {
    isAsking = false;
  }
}

open();
setInterval(() => {
  if (!isLive) ask();
  else if (Date.now() - heardAt > QUIET_MS) probe();
}, TICK_MS);
document.addEventListener("visibilitychange", () => document.hidden || probe());
addEventListener("online", probe);
addEventListener("pagehide", hangUp);
addEventListener("pageshow", ({ persisted }) => persisted && open());
