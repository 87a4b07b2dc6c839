// Tells the server the player's time zone, since a day and a streak go by their own calendar.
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
  return new Date(now - now.getTimezoneOffset() * 60000).toISOString().slice(0, 10);
}

const drawnOn = document.querySelector("[data-today]")?.dataset.today;
if (tellOffset() && drawnOn && drawnOn !== today()) location.reload();

// A tab that was left open overnight. One with a puzzle under way has its moves in the address.
const openedOn = today();
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && drawnOn && !location.search && today() !== openedOn) location.reload();
});
