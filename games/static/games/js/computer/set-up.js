// Keeps the set-up to one that can be dealt, and says how long it takes.
import { all, byId, find, inputs } from "../site/page.js";

const form = byId("set-up", HTMLFormElement);
const faces = inputs("[name=opponents]", form);
/** @type {HTMLInputElement[]} The longest chosen first. */
let chosen = [];

function settle() {
  const most = Number(find("[name=edition]:checked", form)?.dataset.most);
  const ticked = faces.filter((face) => face.checked);
  // The last opponent stays, and one too many takes the place of the earliest.
  if (ticked.length) chosen = [...new Set([...chosen.filter((face) => face.checked), ...ticked])];
  chosen = chosen.slice(-most);
  for (const face of faces) face.checked = chosen.includes(face);
  showDuration();
}

function showDuration() {
  const { edition, length } = Object.fromEntries(new FormData(form));
  const setUp = `${edition} ${length} ${faces.filter((face) => face.checked).length}`;
  for (const words of all("[data-for]", form)) {
    words.hidden = words.dataset.for !== setUp;
  }
}

function begin() {
  chosen = faces.filter((face) => face.checked);
  showDuration();
}

form.addEventListener("change", () => {
  settle();
  find("#problem")?.remove();
});
begin();
// Back puts the earlier choices into the form only after this script has run.
addEventListener("pageshow", () => setTimeout(begin));
