// A glowing spot would answer every card of a set. So picking one ticks counting practice, in
// plain sight, and the grown-up may tick Guided again.
import { closest, find, inputs } from "../site/page.js";

document.addEventListener("change", (event) => {
  const form = closest(event, "[name=card_set]:not([value=numerals])")?.closest("form");
  if (!form || !find("[name=style]:is([value=guided], [value=quick]):checked", form)) return;
  for (const radio of inputs("[name=style][value=counting]", form)) radio.checked = true;
});
