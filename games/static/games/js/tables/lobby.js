// Merges what is pushed into the lobby's lists, while someone is looking at them.
import { connect, merge } from "../site/connection.js";
import { isLeaving, request } from "../site/forms.js";
import { byId, find } from "../site/page.js";

const PATIENCE_MS = 10000;
const { socketUrl } = byId("lists").dataset;

/** @param {string | undefined} lists */
function show(lists) {
  if (!lists) return;
  merge(lists);
  // The filters stand outside the lists, so that a push never closes one. One in use stays.
  const filters = find(".filters");
  if (!(filters instanceof HTMLFormElement)) return;
  const isInUse = filters.matches(":focus-within") || find(':checked:not([value=""])', filters);
  filters.hidden = !isInUse && !find("#open li, #watch li");
}

const connection = connect({
  address: () => socketUrl + location.search,
  quietMs: 30000,
  isWanted: () => !document.hidden,
  hear: (message) => show(JSON.parse(message).lists),
  async poll() {
    const asked = location.search;
    const response = await request(location.href, PATIENCE_MS).catch(() => null);
    if (response?.status === 403) return connection.end();
    const lists = response?.ok ? await response.text().catch(() => "") : "";
    if (!connection.isLive() && asked === location.search) show(lists);
  },
  onEnd: () => isLeaving() || location.reload(),
});

// A filter has changed the address.
document.addEventListener("htmx:replacedInHistory", connection.reconnect);
