// Merges what is pushed into the lobby's lists, while someone is looking at them.
import { isLeaving } from "./forms.js";
import { listen, merge } from "./listener.js";
import "./site.js";

const { socketUrl } = document.getElementById("lists").dataset;
const filters = document.querySelector(".filters");

// The filters stand outside the lists, so that a push never closes one. One in use stays.
function offerFilters() {
  const isInUse = [...filters.elements].some((one) => one.value || one === document.activeElement);
  filters.hidden = !isInUse && !document.querySelector("#open li, #watch li");
}

const { reopen } = listen({
  address: () => socketUrl + location.search,
  quietMs: 30000,
  isWanted: () => !document.hidden,
  async ask(signal) {
    const response = await fetch(location.href, { headers: { "HX-Request": "true" }, signal });
    if (response.status === 403) return null;
    return response.ok ? { lists: await response.text() } : {};
  },
  hear({ lists }) {
    if (!lists) return;
    merge(lists);
    offerFilters();
  },
  onShutOut: () => isLeaving() || location.reload(),
});

// A filter has changed the address.
document.addEventListener("htmx:replacedInHistory", reopen);
