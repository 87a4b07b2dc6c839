// Keeps the screen on during a game. A browser may lack the means or refuse, and nothing is said.
const IDLE_MS = 10 * 60 * 1000; // with no move and no touch, so that a forgotten tablet can sleep
let isWanted = false;
let isIdle = false;
let idleTimer;
let lock = null;
let queue = Promise.resolve();

async function settle() {
  const shouldHold = isWanted && !isIdle && !document.hidden;
  // The browser lets go by itself when the page is hidden.
  const holds = lock && !lock.released;
  if (shouldHold && !holds) lock = await navigator.wakeLock.request("screen");
  else if (holds && !shouldHold) await lock.release();
}

// One at a time, so that two quick calls cannot take two locks.
function update() {
  if (navigator.wakeLock) queue = queue.then(settle).catch(() => {});
}

export function stir() {
  isIdle = false;
  clearTimeout(idleTimer);
  idleTimer = setTimeout(() => {
    isIdle = true;
    update();
  }, IDLE_MS);
  update();
}

export function keepAwake(on) {
  if (on === isWanted) return;
  isWanted = on;
  stir();
}

// Safari grants it only after a tap, so each one is a chance to ask again.
for (const type of ["visibilitychange", "click", "keydown"]) document.addEventListener(type, stir);
