// What a table says and sounds like: to a screen reader, aloud, and in tunes.
import { byId, closest, create, find, textOf } from "../site/page.js";
import { speaker, utter } from "../site/speech.js";
import { anyonePrefers, prefers } from "./state.js";

const KEPT_LINES = 8;

/** @param {string | null | undefined} text */
export function announce(text) {
  if (!text) return;
  const log = byId("announcer");
  log.append(create("p", { textContent: text }));
  if (log.children.length > KEPT_LINES) log.firstChild?.remove();
}

// iOS drops all speech until some has been asked for inside a tap on this very page.
let hasBeenTapped = false;
let unheard = "";
let hadVoice = false;

/** @param {string | undefined} text */
export function speak(text) {
  if (!text || !prefers("speech") || !window.speechSynthesis) return;
  unheard = text;
  hadVoice = Boolean(utter(text, () => (unheard = "")).voice);
}

// News that comes after a result is said as its form tells the server that it has been shown.
document.addEventListener("htmx:beforeSend", ({ detail: { elt } }) => {
  if (elt.matches("[data-read-out]")) speak(elt.textContent.replace(/\s+/g, " ").trim());
});

// Voices may load after the first prompt. What has begun is left to finish.
window.speechSynthesis?.addEventListener?.("voiceschanged", () => {
  if (unheard && !hadVoice && speaker().voice) speak(unheard);
});

function unlockSpeech() {
  // The end of a scroll is no tap.
  if (hasBeenTapped || !anyonePrefers("speech") || navigator.userActivation?.isActive === false)
    return;
  hasBeenTapped = true;
  if (unheard && prefers("speech")) speak(unheard);
  else window.speechSynthesis?.speak(new SpeechSynthesisUtterance(""));
}

for (const type of ["click", "touchend", "keydown"]) addEventListener(type, unlockSpeech, true);

document.addEventListener("change", (event) => {
  if (closest(event, "[data-preference=speech]")) speak(textOf(find("#prompt")));
});

// Soft sounds, made on the spot, so that there is nothing to download.
/** @type {Record<string, number[] | undefined>} */
const TUNES = {
  drew: [392],
  took: [440],
  discarded: [220],
  stole: [587, 466, 349],
  dealt: [330, 392, 330, 392],
  filled: [523, 659, 784, 1047],
  turn: [0, 0, 659, 880],
  nudge: [311, 294],
  reaction: [784, 988],
};
const CHAIN = [523, 587, 659, 784, 880, 1047, 1175, 1319];
/** @type {AudioContext | undefined} */
let audio;

// Browsers allow sound only after a tap or a key.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => (audio ??= window.AudioContext && new AudioContext())?.resume());
}

// A big screen in the same home says so every few seconds, for as long as it makes the sounds.
const HUSH_MS = 12000;
let hushedUntil = 0;
addEventListener("table:message", (event) => {
  const isHush = event instanceof CustomEvent && event.detail === "<!--sounds-nearby-->";
  if (isHush) hushedUntil = Date.now() + HUSH_MS;
});

export const canPlay = () => audio?.state === "running";

/** @param {string | number} tune A name, or one note's frequency. */
export function play(tune) {
  if (!prefers("sound") || audio?.state !== "running") return;
  if (Date.now() < hushedUntil && tune !== "nudge") return;
  const notes = typeof tune === "number" ? [tune] : (TUNES[tune] ?? []);
  for (const [index, frequency] of notes.entries()) {
    if (!frequency) continue;
    const start = audio.currentTime + index * 0.09;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setTargetAtTime(0.07, start, 0.005);
    volume.gain.setTargetAtTime(0, start + 0.04, 0.06);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.5);
  }
}

/** @param {import("./state.js").MoveEvent[]} events */
export function playEvents(events) {
  const kinds = events.map((event) => event.kind);
  const chain = Math.min(Number(find("#held")?.dataset.chain ?? 1), CHAIN.length);
  const kind = kinds.includes("filled") ? "filled" : kinds.find((name) => name !== "reshuffled");
  if (kind) play(kind === "placed" ? CHAIN[chain - 1] : kind);
}
