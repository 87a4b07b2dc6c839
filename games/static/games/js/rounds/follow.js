// Takes a member's screen to its table, and to the podium, once. Covers a pupil's in a pause.
// What it hears from the club becomes "club:…" events on the document.
import { connect } from "../site/connection.js";
import { drawnFor, isLeaving, request } from "../site/forms.js";
import { byId, find, tryStorage } from "../site/page.js";

const TIME_FOR_RESULT_MS = 5000;
const ASLEEP_MS = 10000;
const PATIENCE_MS = 10000;
const MOST_MARKS = 20;

const { socketUrl, hereUrl = "" } = byId("follow").dataset;
const cover = find("#follow-cover") && byId("follow-cover", HTMLDialogElement);
const hasBoard = Boolean(find("#club-board"));
/** @type {Following | undefined} */
let latest;
let hasHeard = false;
let timer = 0;
let hiddenAt = Infinity;

// A pupil's new tab is a tablet that has been picked up. A grown-up's is only another tab.
const storage = () => (latest?.isPupil ? sessionStorage : localStorage);
/** @param {string} address */
const mark = (address) => `${latest?.login}${address}`;
/** @type {string[]} */
let visited = [];

/** @param {string[]} marks */
function setVisited(marks) {
  visited = marks.slice(-MOST_MARKS);
  tryStorage(() => storage().setItem("followed", visited.join(" ")));
}

const getVisited = () =>
  tryStorage(() => storage().getItem("followed")?.split(" ") ?? []) ?? visited;

/** @param {string} address */
function go(address) {
  if (isLeaving()) return;
  setVisited([...getVisited(), mark(address)]);
  if (location.pathname !== address) location.assign(address);
}

/** @param {Following} following */
function follow({ table, podium, isPupil, isOverDays, isPaused }, isFirstNews = false) {
  const status = find("#table[data-seated]") && find("#table-state")?.dataset.status;
  if (isPaused && location.pathname !== table) cover?.open || cover?.showModal();
  else cover?.close();

  clearTimeout(timer);
  const address = table || podium;
  if (!address || getVisited().includes(mark(address))) return;
  if (location.pathname === address) return go(address);
  // A cup over days is in no hurry: it takes nobody from a game, or from a page they just chose.
  if (table && isOverDays && (status === "playing" || (isFirstNews && !isPupil))) return;
  if (!table && !isPupil && !status) return;
  const showsResult = status && (isOverDays || !table);
  timer = setTimeout(go, showsResult ? TIME_FOR_RESULT_MS : 0, address);
}

document.addEventListener("club:follow", ({ detail }) => {
  if (detail.person !== drawnFor) return connection.end();
  if (JSON.stringify(detail) === JSON.stringify(latest)) return;
  const isFirstNews = !latest;
  latest = detail;
  follow(latest, isFirstNews);
});

document.addEventListener("visibilitychange", () => {
  if (document.hidden) hiddenAt = Date.now();
  else if (latest?.isPupil && latest.table && Date.now() - hiddenAt > ASLEEP_MS) {
    const ofTable = mark(latest.table);
    setVisited(getVisited().filter((one) => one !== ofTable));
    follow(latest);
  }
});

cover?.addEventListener("close", () => latest?.isPaused && follow(latest));

/** @type {(name: string, detail: unknown) => void} */
const emit = (name, detail) => document.dispatchEvent(new CustomEvent(`club:${name}`, { detail }));

/** @param {string} message */
function hear(message) {
  /** @type {{follow?: Following, board?: string}} */
  const news = JSON.parse(message);
  hasHeard = true;
  emit("online", true);
  if (news.board) emit("board", news.board);
  if (news.follow) emit("follow", news.follow);
}

const connection = connect({
  address: () => `${socketUrl}?${hasBoard ? "board" : ""}`,
  quietMs: 10000,
  hear,
  async poll() {
    try {
      const response = await request(hereUrl, PATIENCE_MS, hasBoard ? { board: "" } : {});
      if ([403, 404].includes(response.status)) return connection.end();
      const message = await response.text();
      if (!connection.isLive()) hear(message);
    } catch {
      if (!connection.isLive()) emit("online", false);
    }
  },
  // A page that was refused from the start would be refused again, so it is not reloaded.
  // A pupil's is, once: their pick may have been undone while it was loading.
  onEnd() {
    const [visit] = performance.getEntriesByType("navigation");
    const isFresh = visit instanceof PerformanceNavigationTiming && visit.type === "navigate";
    if ((hasHeard || (cover && isFresh)) && !isLeaving()) location.reload();
  },
});
