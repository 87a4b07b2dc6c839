// Reads what the server has rendered.
export const byId = (id) => document.getElementById(id);

// One of the addresses that the page names, as data-move-url and the like.
export function addressOf(name, query) {
  const address = new URL(byId("main").dataset[`${name}Url`], location.href);
  if (query) address.search = new URLSearchParams(query);
  return address;
}

export function state() {
  const data = byId("table-state").dataset;
  return {
    status: data.status,
    version: Number(data.version),
    revision: Number(data.revision),
    isMyTurn: "myTurn" in data,
  };
}

// Whether someone else's tap could deal this person into a game with a clock.
export const mustLook = () => "mustLook" in byId("table").dataset;

export const openDrawer = () =>
  document.querySelector(HTMLElement.prototype.togglePopover ? ":popover-open" : ".drawer[open]");

export function eventsOfLastMove() {
  return byId("news")
    .dataset.events.split(";")
    .filter(Boolean)
    .map((text) => {
      const [kind, seat, , spot, , victim] = text.split(",");
      return { kind, seat, spot, victim };
    });
}
