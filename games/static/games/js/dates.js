// Shows each <time data-style> in the reader's own time zone. The server wrote it in the site's.
const STYLES = {
  month: { month: "long", year: "numeric" },
  day: { day: "numeric", month: "short", year: "numeric" },
  moment: { weekday: "long", day: "numeric", month: "long", hour: "2-digit", minute: "2-digit" },
};

function showDates() {
  for (const time of document.querySelectorAll("time[data-style]")) {
    time.textContent = new Date(time.dateTime).toLocaleString("en-GB", STYLES[time.dataset.style]);
  }
}

showDates();
document.addEventListener("htmx:afterSwap", showDates);
