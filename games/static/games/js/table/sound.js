// Soft sounds, made on the spot, so that there is nothing to download.
import { byId } from "./dom.js";
import { prefers } from "./preferences.js";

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
let audio;

// Browsers allow sound only after a tap or a key.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => (audio ??= window.AudioContext && new AudioContext())?.resume());
}

export function play(tune) {
  if (!prefers("sound") || audio?.state !== "running") return;
  (TUNES[tune] ?? [tune]).forEach((frequency, index) => {
    if (!frequency) return;
    const start = audio.currentTime + index * 0.09;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setTargetAtTime(0.07, start, 0.005);
    volume.gain.setTargetAtTime(0, start + 0.04, 0.06);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.5);
  });
}

export function playEvents(events) {
  const kinds = events.map((event) => event.kind);
  const chain = Math.min(byId("held").dataset.chain ?? 1, CHAIN.length);
  const kind = kinds.includes("filled") ? "filled" : kinds.find((name) => name !== "reshuffled");
  play(kind === "placed" ? CHAIN[chain - 1] : kind);
}
