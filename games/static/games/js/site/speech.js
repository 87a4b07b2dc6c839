// Reads the page aloud, for a child who cannot read yet.
import { closest, find, textOf } from "./page.js";

// Apple's Eloquence and novelty voices, and eSpeak. Only Safari gives the first two's identifiers.
const ROBOTIC_ID = /eloquence|espeak|com\.apple\.speech\.synthesis\.voice\.(?!Alex)[A-Z]/;
const ROBOTIC_NAME = new RegExp(
  "^(Eddy|Flo|Grandma|Grandpa|Jacques|Reed|Rocko|Sandy|Shelley|Fred|Junior|Kathy|Ralph|Albert" +
    "|Bad News|Bahh|Bells|Boing|Bubbles|Cellos|Good News|Jester|Organ|Superstar|Trinoids" +
    "|Whisper|Wobble|Zarvox|eSpeak)( |$)",
);
// Where a language is spoken as in the Americas, if that differs. The likeliest voices are first.
/** @type {Record<string, string[]>} */
const AMERICAN = {
  es: "MX US 419 CO AR CL PE VE EC GT CU BO DO HN PY SV NI CR PA UY PR BR CA".split(" "),
  en: ["US", "CA"],
  fr: ["CA"],
};
/** @type {Record<string, string>} */
const ELSEWHERE = { es: "ES", en: "GB", fr: "FR" };

/** @param {SpeechSynthesisVoice} voice Android writes es_MX. */
const tagOf = (voice) => voice.lang.replaceAll("_", "-");
/** @param {string} tag */
const languageOf = (tag) => tag.split("-")[0].toLowerCase();
/** @param {string} tag */
const regionOf = (tag) => tag.toUpperCase().match(/-([A-Z]{2}|\d{3})(-|$)/)?.[1] ?? "";
/** @param {SpeechSynthesisVoice} voice */
const isRobotic = ({ voiceURI, name }) => ROBOTIC_ID.test(voiceURI) || ROBOTIC_NAME.test(name);

// The reader's own regions, and then those that sound most like the first.
/** @type {(language: string, own: string[]) => string[]} */
function regionsFor(language, own) {
  if (!own.length) return [];
  const american = AMERICAN[language] ?? [];
  return [...own, ...(american.includes(own[0]) ? american : [ELSEWHERE[language]])];
}

// An utterance's `lang` and `voice`. With no voice to name, the browser does its best by `lang`.
export function speaker() {
  const language = languageOf(document.documentElement.lang);
  const tags = navigator.languages.filter((tag) => languageOf(tag) === language && regionOf(tag));
  const regions = regionsFor(language, tags.map(regionOf));
  const voices = speechSynthesis.getVoices().filter((one) => languageOf(tagOf(one)) === language);
  // The lower the better, and the first matters most. Safari marks every voice as the default.
  /** @param {SpeechSynthesisVoice} voice */
  const ranks = (voice) => {
    const nearness = regions.indexOf(regionOf(tagOf(voice)));
    return [
      isRobotic(voice),
      nearness < 0 ? regions.length : nearness,
      !voice.default,
      !voice.localService,
      !/premium|enhanced/i.test(voice.voiceURI),
    ].map(Number);
  };
  const [voice] = voices.sort((one, other) => {
    const [ones, others] = [ranks(one), ranks(other)];
    return ones.map((rank, at) => rank - others[at]).find(Boolean) ?? 0;
  });
  return voice ? { voice, lang: tagOf(voice) } : { lang: tags[0] ?? document.documentElement.lang };
}

/**
 * Says it, in place of whatever is being said.
 * @param {string} text
 * @param {() => void} onstart
 */
export function utter(text, onstart) {
  const manner = { ...speaker(), rate: 0.95, onstart };
  const utterance = Object.assign(new SpeechSynthesisUtterance(text), manner);
  speechSynthesis.cancel();
  speechSynthesis.speak(utterance);
  return utterance;
}

/** @type {HTMLElement | null} */
let latest = null;
let hasBegun = false;

/** @param {Event} event */
function say(event) {
  // The words may be only a part of the button, beside its picture.
  const control = closest(event, "a, button, label, summary");
  const element = closest(event, ".say") ?? (control && find(".say", control));
  // One tap is a hover, a focus and a click. iOS allows speech only in the last of them.
  const isSaid = event.type === "click" ? hasBegun && speechSynthesis.speaking : true;
  if (element === latest && isSaid) return;
  latest = element;
  const text = textOf(element).replace(/\s+/g, " ");
  if (!text) return;
  hasBegun = false;
  utter(text, () => (hasBegun = true));
}

// From now on, whatever has the class "say" is said as the child comes to it.
export function sayMarked() {
  if (!window.speechSynthesis) return;
  for (const type of ["pointerover", "focusin", "click"]) document.addEventListener(type, say);
}

if (find("script[data-say]")) sayMarked();
