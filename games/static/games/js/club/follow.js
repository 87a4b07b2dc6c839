// Takes a member's screen to its table, and to the podium, once. Covers a pupil's in a pause.
import { drawnFor, isLeaving } from "../forms.js";
import { shutOut } from "./connection.js";

const TIME_FOR_RESULT_MS = 5000;
const ASLEEP_MS = 10000;
const REMEMBERED = 20;

const cover = document.getElementById("follow-cover");
let latest, timer, hiddenAt;

// A pupil's new tab is a tablet that has been picked up. A grown-up's is only another tab.
const storage = () => (latest.isPupil ? sessionStorage : localStorage);
const mark = (address) => `${latest.login}${address}`;
let visited;

function remember(marks) {
  visited = marks.slice(-REMEMBERED);
  try {
    storage().setItem("followed", visited.join(" "));
  } catch {}
}

function recall() {
  try {
    return storage().getItem("followed")?.split(" ") ?? [];
  } catch {
    return visited ?? [];
  }
}

function go(address) {
  if (isLeaving()) return;
  remember([...recall(), mark(address)]);
  if (location.pathname !== address) location.assign(address);
}

function follow(isFirstNews) {
  const { table, podium, isPupil, isOverDays, isPaused } = latest;
  const status = document.querySelector("#table[data-seated]")
    ? document.getElementById("table-state")?.dataset.status
    : null;
  if (isPaused && location.pathname !== table) cover?.open || cover?.showModal();
  else cover?.close();

  clearTimeout(timer);
  const address = table || podium;
  if (!address || recall().includes(mark(address))) return;
  if (location.pathname === address) return go(address);
  // A cup over days is in no hurry: it takes nobody from a game, or from a page they just chose.
  if (table && isOverDays && (status === "playing" || (isFirstNews && !isPupil))) return;
  if (!table && !isPupil && !status) return;
  const showsResult = status && (isOverDays || !table);
  timer = setTimeout(go, showsResult ? TIME_FOR_RESULT_MS : 0, address);
}

document.addEventListener("club:follow", ({ detail }) => {
  if (detail.person !== drawnFor) return shutOut();
  if (JSON.stringify(detail) === JSON.stringify(latest)) return;
  const isFirstNews = !latest;
  latest = detail;
  follow(isFirstNews);
});

document.addEventListener("visibilitychange", () => {
  if (document.hidden) hiddenAt = Date.now();
  else if (latest?.isPupil && latest.table && Date.now() - hiddenAt > ASLEEP_MS) {
    remember(recall().filter((one) => one !== mark(latest.table)));
    follow(false);
  }
});

cover?.addEventListener("close", () => latest.isPaused && follow(false));
