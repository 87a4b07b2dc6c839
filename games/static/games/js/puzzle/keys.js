// The keys that a puzzle adds to the table's.
import { byId, openDrawer } from "../table/dom.js";
import "../table/keyboard.js";
import { prefers } from "../table/preferences.js";

const TOOLS = new Map([
  ["u", "undo"],
  ["z", "undo"],
  ["backspace", "undo"],
  ["r", "again"],
  ["h", "hint"],
]);

// As at the table, a key with no Latin letter goes by its place.
const nameOf = ({ key = "", code = "" }) =>
  (/^[ -~]+$/.test(key) ? key : code.replace("Key", "")).toLowerCase();

document.addEventListener("keydown", (event) => {
  const name = nameOf(event);
  const tool = TOOLS.has(name) && byId(TOOLS.get(name));
  const isTheBrowsers = event.altKey || ((event.ctrlKey || event.metaKey) && name !== "z");
  if (!tool || isTheBrowsers || !prefers("shortcuts") || openDrawer()) return;
  event.preventDefault();
  if (!event.repeat) tool.click();
});
