// A table on a big screen. It only shows, and never loads again, since sound needs a fresh press.
import { connect } from "../site/connection.js";
import { request } from "../site/forms.js";
import "../site/main.js";
import { all, byId, keepAwake, noteActivity } from "../site/page.js";
import { animate, animateDeal, showReactions, snapshot } from "../tables/motion.js";
import { canPlay, play, playEvents } from "../tables/sound.js";
import { addressOf, eventsOfLastMove, state } from "../tables/state.js";

const PATIENCE_MS = 8000;
const SOUNDING_MS = 4000;
const AWAKE_MS = 60000;
const REST_AFTER_MS = 60 * 60 * 1000; // with no change, so that a forgotten screen can sleep

const soundButton = byId("tv-sound");
const makesSounds = () => soundButton.getAttribute("aria-pressed") === "true";
const look = () => ({ ...state(), code: byId("table").dataset.code });
let changedAt = Date.now();

function showSoundChoice() {
  byId("table").dataset.preferences = makesSounds() ? "sound" : "";
}

/** @param {string} html Out-of-band swaps. */
function update(html) {
  const [before, cards, faces] = [look(), snapshot(), all(".tv-faces li").length];
  htmx.swap(byId("main"), html, { swapStyle: "none" });
  const now = look();
  const isSameTable = now.code === before.code;
  byId("offline").hidden = true;
  showSoundChoice();
  for (const line of all("#log > li").slice(2)) line.remove();
  if (now.status === "playing" && (before.status === "waiting" || !isSameTable)) {
    animateDeal();
    play("dealt");
  } else if (isSameTable && now.version === before.version + 1) {
    animate(eventsOfLastMove(), cards);
    playEvents(eventsOfLastMove());
  } else if (all(".tv-faces li").length > faces) {
    play("reaction");
  }
  showReactions();
  if (!isSameTable || now.revision !== before.revision) changedAt = Date.now();
  stayAwake();
}

const connection = connect({
  address: () => byId("main").dataset.socketUrl ?? "",
  endCode: 0, // whatever closes it, the next poll says whether there is still a table to show
  quietMs: 15000,
  pollMs: 1500,
  longestRetryMs: 10000,
  hear(message, isFirst) {
    if (!message.startsWith("<!--")) update(message);
    if (isFirst) saySounding();
    dispatchEvent(new CustomEvent("table:message", { detail: message }));
  },
  async poll() {
    const { code, revision } = look();
    try {
      const address = addressOf("state", { shown: `${code} ${revision}` });
      const response = await request(address, PATIENCE_MS);
      if (response.headers.has("HX-Refresh")) return connection.end();
      const html = await response.text();
      byId("offline").hidden = response.ok;
      if (response.ok && html && !connection.isLive()) update(html);
    } catch {
      byId("offline").hidden = false;
    }
  },
  onLost: () => connection.poll(),
  onEnd: () => location.reload(),
});

// The phones in this home are quiet for as long as this goes on.
function saySounding() {
  if (makesSounds() && canPlay()) connection.send({ sounding: true });
}

soundButton.addEventListener("click", () => {
  soundButton.setAttribute("aria-pressed", String(!makesSounds()));
  showSoundChoice();
  play("turn");
  saySounding();
});
setInterval(saySounding, SOUNDING_MS);

// Nobody touches a television, and a waiting room or a result may stand for a long while.
function stayAwake() {
  if (Date.now() - changedAt < REST_AFTER_MS) noteActivity();
}

showSoundChoice();
keepAwake(true);
setInterval(stayAwake, AWAKE_MS);
