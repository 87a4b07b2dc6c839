// Shows `.needs-keys` on a touch screen, once it turns out to have a keyboard.
const MARK = "has-keys";
const mark = () => document.documentElement.classList.add(MARK);

// A keyboard on the screen types only into fields, and a phone's own buttons have long names.
function isKeyboard({ key = "", target }) {
  const isTyping = target.matches?.("textarea, input:not([type=checkbox], [type=radio])");
  return !isTyping && /^(.|Tab|Enter|Escape|Arrow.+)$/u.test(key);
}

document.addEventListener("keydown", (event) => {
  if (!isKeyboard(event)) return;
  mark();
  try {
    sessionStorage.setItem(MARK, "on");
  } catch {
    // It still holds for this page.
  }
});

try {
  if (sessionStorage.getItem(MARK)) mark();
} catch {
  // Storage is blocked.
}
