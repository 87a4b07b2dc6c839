// What the scripts say. The page carries it, in its own language.
import { byId } from "./dom.js";

// Undefined if the page has no such words.
export function words(name, number) {
  const text = byId("table-words").content.querySelector(`[data-word="${name}"]`)?.textContent;
  return text?.trim().replace("{number}", number);
}
