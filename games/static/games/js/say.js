// For a child who cannot read yet: says whatever has the class "say" as they come to it.
import { speaker } from "./table/voice.js";

const CONTROLS = "a, button, label, summary";
let latest = null;
let hasBegun = false;

// The words may be only a part of the button, beside its picture.
const wordsAt = (target) =>
  target.closest?.(".say") ?? target.closest?.(CONTROLS)?.querySelector(".say") ?? null;

function say({ target, type }) {
  const element = wordsAt(target);
  // One tap is a hover, a focus and a click. iOS allows speech only in the last of them.
  const isSaid = type === "click" ? hasBegun && speechSynthesis.speaking : true;
  if (element === latest && isSaid) return;
  latest = element;
  const text = element?.textContent.trim().replace(/\s+/g, " ");
  if (!text) return;
  const utterance = Object.assign(new SpeechSynthesisUtterance(text), speaker(), { rate: 0.95 });
  hasBegun = false;
  utterance.onstart = () => (hasBegun = true);
  speechSynthesis.cancel();
  speechSynthesis.speak(utterance);
}

if (window.speechSynthesis) {
  for (const type of ["pointerover", "focusin", "click"]) document.addEventListener(type, say);
}
