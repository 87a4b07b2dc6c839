// Ticks everyone who has one card set, or unticks them if they all are.
import { closest, inputs } from "../site/page.js";

document.addEventListener("click", (event) => {
  const group = closest(event, "[data-tick-all]")?.closest("fieldset");
  const boxes = group ? inputs("[name=child]", group) : [];
  const isOn = boxes.some((box) => !box.checked);
  for (const box of boxes) box.checked = isOn;
});
