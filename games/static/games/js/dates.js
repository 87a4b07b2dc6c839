// Shows each <time data-style> in the reader's own time zone. The server wrote it in the site's.
const STYLES = {
  month: { month: "long", year: "numeric" },
  day: { day: "numeric", month: "short", year: "numeric" },
  moment: { weekday: "long", day: "numeric", month: "long", hour: "2-digit", minute: "2-digit" },
};

// To Intl, plain "en" is American, and the server puts the day before the month.
const { lang } = document.documentElement;
const LOCALE = lang === "en" ? "en-GB" : lang;

function showDates() {
  for (const time of document.querySelectorAll("time[data-style]")) {
    time.textContent = new Date(time.dateTime).toLocaleString(LOCALE, STYLES[time.dataset.style]);
  }
}

showDates();
document.addEventListener("htmx:afterSwap", showDates);
