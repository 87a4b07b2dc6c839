// Says things: to a screen reader, aloud for a child who cannot read yet, and in reaction bubbles.
import { byId } from "./dom.js";
import { anyonePrefers, prefers } from "./preferences.js";
import { play } from "./sound.js";
import { speaker } from "./voice.js";

const KEPT_LINES = 8;
const REACTION_MS = 3500;

export function announce(text) {
  if (!text) return;
  const log = byId("announcer");
  log.append(Object.assign(document.createElement("p"), { textContent: text }));
  if (log.children.length > KEPT_LINES) log.firstChild.remove();
}

// iOS drops all speech until some has been asked for inside a tap on this very page.
let hasBeenTapped = false;
let unheard = "";
let hadVoice = false;

export function speak(text) {
  if (!text || !prefers("speech") || !window.speechSynthesis) return;
  const utterance = Object.assign(new SpeechSynthesisUtterance(text), speaker(), { rate: 0.95 });
  unheard = text;
  hadVoice = Boolean(utterance.voice);
  utterance.onstart = () => (unheard = "");
  speechSynthesis.cancel();
  speechSynthesis.speak(utterance);
}

// Voices may load after the first prompt. What has begun is left to finish.
window.speechSynthesis?.addEventListener?.("voiceschanged", () => {
  if (unheard && !hadVoice && speaker().voice) speak(unheard);
});

for (const gesture of ["click", "touchend", "keydown"]) {
  addEventListener(
    gesture,
    () => {
      // The end of a scroll is no tap.
      if (hasBeenTapped || !anyonePrefers("speech") || navigator.userActivation?.isActive === false)
        return;
      hasBeenTapped = true;
      if (unheard && prefers("speech")) speak(unheard);
      else window.speechSynthesis?.speak(new SpeechSynthesisUtterance(""));
    },
    true,
  );
}

export function showReactions() {
  for (const bubble of document.querySelectorAll(".reaction:not(.shown)")) {
    if (!prefers("reactions")) {
      bubble.remove();
      continue;
    }
    const seat = byId(`seat${bubble.dataset.seat}`)?.getBoundingClientRect() ?? {
      left: 8,
      top: 60,
    };
    bubble.classList.add("shown");
    bubble.style.left = `${Math.min(seat.left + 8, innerWidth - 196)}px`;
    bubble.style.top = `${Math.max(44, seat.top - 14)}px`;
    setTimeout(() => bubble.remove(), REACTION_MS);
    play("reaction");
  }
}

document.addEventListener("change", ({ target }) => {
  if (target.dataset.preference === "speech") speak(byId("prompt").textContent);
});
