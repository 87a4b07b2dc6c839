// "Tell them": by the share sheet, or else the clipboard, or else a message to copy by hand.
import { notify } from "../site.js";
import { byId } from "./dom.js";
import { words } from "./words.js";

function showSheet(isOpen) {
  const sheet = byId("tell-sheet");
  if (sheet.togglePopover) sheet.togglePopover(isOpen);
  else sheet.toggleAttribute("open", isOpen);
}

// Over plain HTTP there is no clipboard, and only what is selected can be copied.
async function copy(field) {
  const copied = await navigator.clipboard?.writeText(field.value).then(
    () => true,
    () => false,
  );
  if (!copied && field.isConnected) {
    showSheet(true);
    field.focus();
    field.select();
  }
  if (copied || document.execCommand("copy")) notify(words("message-copied"));
}

function share(field) {
  if (!navigator.share) return copy(field);
  // It was dismissed, or a double tap found it open already.
  const isNoFailure = ({ name }) => ["AbortError", "InvalidStateError"].includes(name);
  navigator.share({ text: field.value }).catch((error) => isNoFailure(error) || copy(field));
}

const BUTTONS = new Map([
  ["tell-them", share],
  ["tell-copy", copy],
  ["tell-close", () => showSheet(false)],
]);

document.addEventListener("click", (event) => {
  const act = BUTTONS.get(event.target.closest("button")?.id);
  if (!act) return;
  event.preventDefault();
  act(byId("tell-message"));
});
