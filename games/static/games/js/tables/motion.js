// Shows a move's events. The real cards are already in place and can be tapped; only copies fly.
import { all, byId, create, find, word } from "../site/page.js";
import { play } from "./sound.js";
import { prefers } from "./state.js";

/** @typedef {import("./state.js").MoveEvent} MoveEvent */
/** @typedef {ReturnType<typeof copyOf>} Copy */
/** @typedef {ReturnType<typeof snapshot>} Snapshot */

const FLIGHT_MS = { relaxed: 520, normal: 400, fast: 230 };
const FADE_MS = 250;
const LONG_CHAIN = 4;
const HAND_END_MS = 4500;
const REACTION_MS = 3500;
const CONFETTI = ["#ffc83d", "#d6372f", "#fff8ea", "#6fdcc6", "#8fa3d8", "#e4a6ff"];

const effects = byId("effects");
const isStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches || document.hidden;
/** @type {Animation[]} */
let flights = [];
let handEndShownAt = 0;

function flightMs() {
  const { classList } = byId("table");
  const [, ms] = Object.entries(FLIGHT_MS).find(([speed]) => classList.contains(speed)) ?? [];
  return ms ?? FLIGHT_MS.normal;
}

/** @param {string} seat Confetti is for people, and for this viewer's own if they are playing. */
const isCheered = (seat) => byId("news").dataset.cheers?.split(" ").includes(seat);

/** @param {HTMLElement} element */
const clone = (element) => /** @type {HTMLElement} */ (element.cloneNode(true));

/** @param {HTMLElement} element */
function copyOf(element) {
  const box = element.getBoundingClientRect();
  const node = clone(element);
  for (const name of ["id", "name", "role"]) node.removeAttribute(name);
  node.classList.remove("taken");
  node.querySelector(".card > small")?.remove(); // a pile's caption stays on the table
  node.tabIndex = -1;
  node.dataset.back = element.closest("[data-back]")?.getAttribute("data-back") ?? "";
  const [width, height] = [element.offsetWidth, element.offsetHeight];
  return { node, width, height, x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

// How the cards look before an update.
export function snapshot() {
  const shown = isStill() ? [] : all(".card[id]");
  /** @type {Record<string, Copy | undefined>} */
  const cards = Object.fromEntries(shown.map((card) => [card.id, copyOf(card)]));
  const sheet = find("#hand-end:not([hidden])");
  const seats = shown.length ? all(".seat") : [];
  const boxes = new Map(seats.map((seat) => [seat.id, seat.getBoundingClientRect()]));
  return { cards, seats: boxes, handEnd: sheet && copyOf(sheet) };
}

/**
 * @param {HTMLElement} node
 * @param {Keyframe[] | PropertyIndexedKeyframes} keyframes
 * @param {EffectTiming} timing
 */
function run(node, keyframes, timing) {
  const animation = effects.appendChild(node).animate(keyframes, { fill: "both", ...timing });
  animation.onfinish = () => node.remove();
  return animation;
}

/** @type {(look: Copy, from: Copy, to: Copy, turns: number[], timing: EffectTiming) => Element} */
function ghost(look, from, to, turns, timing) {
  const node = clone(look.node);
  node.style.setProperty("--w", `${to.width}px`);
  node.style.setProperty("--tall", String(to.height / to.width));
  node.style.opacity = "0";
  /** @type {(place: Copy, turn: number) => Keyframe} */
  const at = (place, turn) => ({
    opacity: 1,
    transform: `translate(${place.x - to.width / 2}px, ${place.y - to.height / 2}px)
      perspective(600px) scale(${place.width / to.width}) rotateY(${turn}deg)`,
  });
  flights.push(
    run(node, [at(from, turns[0]), at(to, turns[1])], { easing: "ease-in-out", ...timing }),
  );
  return node;
}

/**
 * Until the copy lands, the target is hidden behind how it looked before.
 * @param {Copy | undefined} from
 * @param {string} targetId
 * @param {{covered?: Copy, flip?: boolean, delay?: number, duration?: number, fill?: FillMode}} how
 */
function fly(
  from,
  targetId,
  { covered, flip, delay = 0, duration = flightMs(), fill = "both" } = {},
) {
  const target = document.getElementById(targetId);
  if (!from?.width || !target?.offsetWidth || target.classList.contains("none")) return;
  const to = copyOf(target);
  flights.push(target.animate({ opacity: [0, 0] }, delay + duration));
  if (covered) ghost(covered, to, to, [0, 0], { duration: delay + duration });
  if (flip) ghost(from, from, to, [0, 180], { delay, duration });
  ghost(to, from, to, [flip ? -180 : 0, 0], { delay, duration, fill });
}

export function animateDeal(seats = ".board", after = 0) {
  const cards = isStill() ? [] : all(`${seats} .spots .card`);
  if (!cards.length) return;
  const stock = copyOf(byId("stock"));
  cards.forEach((card, index) => {
    fly(stock, card.id, {
      delay: after + (index * 600) / cards.length,
      duration: 280,
      fill: "forwards",
    });
  });
}

// The next hand is already dealt, so copies of the old one stay until its last card has landed.
/** @type {(events: MoveEvent[], was: Snapshot["cards"]) => void} */
function endHand(events, was) {
  const [last] = events;
  const stays = 3 * flightMs();
  for (const [id, card] of Object.entries(was)) {
    if (/^s\d/.test(id) && card?.width) ghost(card, card, card, [0, 0], { duration: stays });
  }
  const spot = last.kind === "placed" && was[`s${last.seat}-${last.spot}`];
  if (spot && was.held) {
    ghost(was.held, was.held, spot, [0, 0], { duration: flightMs() });
    ghost(was.held, spot, spot, [0, 0], {
      delay: flightMs(),
      duration: stays - flightMs(),
      fill: "forwards",
    });
  }
  flights.push(byId("hand-end").animate({ opacity: [0, 0] }, stays));
  if (events.some(({ kind, seat }) => ["dealt", "filled"].includes(kind) && isCheered(seat)))
    confetti(30);
  animateDeal(".board", stays);
}

// The result has taken its place: seats glide to their new ones, and cards that have none fade.
/** @param {Snapshot} before */
function makeRoom({ cards, seats }) {
  const timing = { duration: flightMs(), easing: "ease-in-out" };
  /** @type {EffectTiming} */
  const fade = { ...timing, fill: "forwards" };
  for (const [id, card] of Object.entries(cards)) {
    if (id === "held" || !card?.width || find(`#${id}`)?.offsetWidth !== 0) continue;
    ghost(card, card, card, [0, 0], timing).animate({ filter: ["none", "opacity(0)"] }, fade);
  }
  for (const [id, from] of seats) {
    const to = find(`#${id}`)?.getBoundingClientRect();
    if (!from.width || !to?.width) continue;
    const transform = `translate(${from.x - to.x}px, ${from.y - to.y}px)
      scale(${from.width / to.width})`;
    byId(id).animate({ transform: [transform, "none"], transformOrigin: ["0 0", "0 0"] }, timing);
  }
}

/** @type {Record<string, (event: MoveEvent, before: Snapshot, events: MoveEvent[]) => void>} */
const MOTIONS = {
  drew: (_, { cards: was }) => fly(was.stock, "held", { flip: true }),
  took: (_, { cards: was }) => fly(was.discard, "held"),
  placed({ seat, spot }, { cards: was }) {
    const id = `s${seat}-${spot}`;
    fly(was[id], "held", {
      flip: was[id]?.node.classList.contains("back"),
      delay: flightMs() * 0.5,
    });
    if (!find(`#${id}.back`)) fly(was.held, id);
    const chain = Number(byId("held").dataset.chain);
    if (chain >= LONG_CHAIN) cheer(word("chain", chain), isCheered(seat) ? 6 * chain : 0);
  },
  stole({ victim, spot }, { cards: was }) {
    const id = `s${victim}-${spot}`;
    fly(was.stock, id, { delay: flightMs() * 0.5 });
    fly(was[id], "held", { duration: flightMs() * 1.5 });
    cheer(word("steal"), 0);
  },
  discarded: (_, { cards: was }, [first]) =>
    fly(first.kind === "placed" ? was[`s${first.seat}-${first.spot}`] : was.held, "discard", {
      covered: was.discard,
    }),
  reshuffled: (_, { cards: was }) => fly(was.discard, "stock"),
  new_layout({ seat }) {
    animateDeal(`#seat${seat}`);
    cheer(word("filled"), isCheered(seat) ? 30 : 0);
  },
  won(_, before) {
    makeRoom(before);
    const result = find("#result");
    const wait = 2 * flightMs();
    result?.animate({ opacity: [0, 1] }, { delay: wait, duration: FADE_MS, fill: "backwards" });
    if (result?.classList.contains("won")) confetti(110);
  },
};

/** @type {(events: MoveEvent[], before: Snapshot) => void} */
export function animate(events, before) {
  keepHandEnd(before.handEnd);
  if (isStill()) return;
  for (const flight of flights) flight.finish();
  flights = [];
  if (events.some((event) => event.kind === "dealt")) endHand(events, before.cards);
  else for (const event of events) MOTIONS[event.kind]?.(event, before, events);
}

// The hand's winner may draw at once; the others still get time to read the standings.
/** @param {Copy | null} sheet */
function keepHandEnd(sheet) {
  if (find("#result") || !byId("hand-end").hidden) effects.querySelector(".hand-end")?.remove();
  if (!byId("hand-end").hidden) {
    handEndShownAt = Date.now();
    return;
  }
  const left = handEndShownAt + HAND_END_MS - Date.now();
  if (!sheet || left <= 0) return;
  sheet.node.classList.add("hand-end");
  Object.assign(sheet.node.style, {
    width: `${sheet.width}px`,
    translate: `${sheet.x - sheet.width / 2}px ${sheet.y - sheet.height / 2}px`,
  });
  setTimeout(() => sheet.node.remove(), left);
  effects.append(sheet.node);
}

/** @type {(text: string, pieces: number) => void} */
function cheer(text, pieces) {
  effects.querySelector(".cheer")?.remove();
  const node = create("p", { className: "cheer", textContent: text });
  const y = byId("stock").getBoundingClientRect().top - 70;
  run(
    node,
    {
      translate: [`0 ${y + 30}px`, `0 ${y}px`, `0 ${y - 6}px`, `0 ${y - 30}px`],
      opacity: [0, 1, 1, 0],
      offset: [0, 0.15, 0.75, 1],
    },
    { duration: 1300 },
  );
  confetti(pieces);
}

/** @param {number} pieces */
function confetti(pieces) {
  for (let index = 0; index < pieces; index++) {
    const node = create("i", { className: "confetti" });
    const x = Math.random() * innerWidth;
    node.style.background = CONFETTI[index % CONFETTI.length];
    run(
      node,
      {
        translate: [`${x}px -20px`, `${x + Math.random() * 160 - 80}px ${innerHeight + 20}px`],
        rotate: ["0deg", `${Math.random() * 1000 - 500}deg`],
      },
      {
        duration: 1400 + Math.random() * 1400,
        delay: Math.random() * pieces * 8,
        easing: "ease-in",
      },
    );
  }
}

/** @param {string[]} ids A shared device has turned to its next player. */
export function swapSeats(...ids) {
  for (const id of isStill() ? [] : ids)
    document.getElementById(id)?.animate({ opacity: [0, 1] }, 600);
}

/** @param {Element} card */
export function shake(card) {
  if (!isStill()) card.animate({ rotate: ["0deg", "-5deg", "5deg", "-3deg", "0deg"] }, 320);
}

export function showReactions() {
  for (const bubble of all(".reaction:not(.shown)")) {
    if (!prefers("reactions")) {
      bubble.remove();
      continue;
    }
    const seat = document.getElementById(`seat${bubble.dataset.seat}`);
    const { left, top } = seat?.getBoundingClientRect() ?? { left: 8, top: 60 };
    bubble.classList.add("shown");
    bubble.style.left = `${Math.min(left + 8, innerWidth - 196)}px`;
    bubble.style.top = `${Math.max(44, top - 14)}px`;
    setTimeout(() => bubble.remove(), REACTION_MS);
    play("reaction");
  }
}
