// A new site's first pages.
import { byId, find } from "../site/page.js";

const LOOK_MS = 500;

const zones = find("[data-suggest-zone] select:enabled");
if (zones instanceof HTMLSelectElement) {
  const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if ([...zones.options].some(({ value }) => value === own)) zones.value = own;
}

// The server cuts off a file that is too large, and a browser may then show no reason.
const backup = find("#backup");
if (backup instanceof HTMLInputElement) {
  backup.addEventListener("change", () => {
    const isTooLarge = (backup.files?.[0]?.size ?? 0) > Number(backup.dataset.mostBytes);
    backup.setCustomValidity(isTooLarge ? (backup.dataset.tooLarge ?? "") : "");
    if (isTooLarge) backup.reportValidity();
  });
  backup.form?.addEventListener("submit", () => (byId("sending").hidden = false));
}

// The site has started again once its pages name another cookie.
const restarting = find("#restarting");
if (restarting) {
  const onwards = byId("onwards", HTMLAnchorElement);
  const oldName = `data-csrf="${byId("page-key").dataset.csrf}"`;
  onwards.hidden = true;
  const look = async () => {
    const page = await fetch(onwards.href).then(
      (reply) => reply.text(),
      () => "",
    );
    if (!page.includes("data-csrf=") || page.includes(oldName)) return setTimeout(look, LOOK_MS);
    restarting.hidden = true;
    onwards.hidden = false;
    onwards.focus();
  };
  look();
}
