// Chooses who reads the page aloud.

// Android writes es_MX.
const tagOf = (voice) => voice.lang.replaceAll("_", "-");
const isSame = (one, other) => one.toLowerCase() === other.toLowerCase();
const isPageLanguage = (tag) =>
  isSame(tag.split("-")[0], document.documentElement.lang.split("-")[0]);

// An utterance's `lang` and `voice`. With no voice to name, the browser does its best by `lang`.
export function speaker() {
  const regions = navigator.languages.filter((tag) => tag.includes("-") && isPageLanguage(tag));
  const voices = speechSynthesis.getVoices().filter((voice) => isPageLanguage(tagOf(voice)));
  const best =
    regions
      .map((region) => voices.filter((voice) => isSame(tagOf(voice), region)))
      .find((found) => found.length) ?? voices;
  const voice = best.find((one) => one.default) ?? best.find((one) => one.localService) ?? best[0];
  return voice
    ? { voice, lang: tagOf(voice) }
    : { lang: regions[0] ?? document.documentElement.lang };
}
