// Tells the server the player's time zone, since a day and a streak go by their own calendar.
import { find } from "../site/page.js";

const A_YEAR = 31536000;

// Whether the server has something new to learn, and will get it.
export function tellOffset() {
  const cookie = `utc_offset=${-new Date().getTimezoneOffset()}`;
  const isKept = () => document.cookie.split("; ").includes(cookie);
  const wasKept = isKept();
  document.cookie = `${cookie}; path=/; max-age=${A_YEAR}; samesite=lax`;
  return !wasKept && isKept();
}

function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60000).toISOString().slice(0, 10);
}

// The day may have changed under a page: overnight, or because the server did not know the zone.
// One that shows today's puzzle, with nothing under way, goes on to the new day's.
function followDay() {
  const dataset = find("[data-today]")?.dataset;
  if (!dataset || dataset.today === today()) return;
  if (dataset.followsToday !== undefined && wasLeftOpen()) location.replace(dataset.followsToday);
  else location.reload();
}

const openedOn = today();
const wasLeftOpen = () => today() !== openedOn;
if (tellOffset()) followDay();
// Before any link is followed, since the clocks may have changed since the page was opened.
addEventListener("click", tellOffset, true);
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && (tellOffset() || wasLeftOpen())) followDay();
});
