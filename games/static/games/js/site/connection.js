// Stays in touch with the server: by socket when it can, and by polling when it cannot.
const FIRST_RETRY_MS = 400;
const OPENING_MS = 15000;
const TOO_MANY_RETRY_MS = 30000;
const CLOSED_FOR_TOO_MANY = 4429;

/**
 * @typedef {object} Options
 * @property {() => string} address
 * @property {(message: string, isFirst: boolean) => void} hear
 * @property {() => Promise<unknown>} poll Fetches and shows what a socket would have sent.
 * @property {() => void} onEnd The page has no more right to this, and nothing more is tried.
 * @property {number} [endCode] The close code that says so.
 * @property {number} quietMs It pings after this long with no message.
 * @property {number} [pollMs]
 * @property {number} [answerMs] A socket that leaves a message unanswered this long is dead.
 * @property {number} [longestRetryMs]
 * @property {() => boolean} [isWanted] Asked again when the tab is hidden or shown.
 * @property {(message: string) => boolean} [isAnswer]
 * @property {(retryMs: number) => void} [onLost]
 */

/** @param {Options} options */
export function connect({
  address,
  hear,
  poll,
  onEnd,
  endCode = 4401,
  quietMs,
  pollMs = 3000,
  answerMs = 5000,
  longestRetryMs = 30000,
  isWanted = () => true,
  isAnswer = () => true,
  onLost,
}) {
  /** @type {WebSocket | undefined} */
  let socket;
  let [retryTimer, answerTimer, heardAt, failures] = [0, 0, 0, 0];
  let [isLive, isPolling, hasEnded] = [false, false, false];

  function stopWaiting() {
    clearTimeout(answerTimer);
    answerTimer = 0;
  }

  function hangUp() {
    clearTimeout(retryTimer);
    stopWaiting();
    isLive = false;
    if (!socket) return;
    socket.onclose = socket.onmessage = null;
    socket.close();
    socket = undefined;
  }

  function end() {
    hasEnded = true;
    hangUp();
    onEnd();
  }

  /** @param {number} retryMs */
  function lost(retryMs) {
    hangUp();
    if (hasEnded || !isWanted()) return;
    // Spread out, so that a server which comes back does not meet everyone at once.
    retryTimer = setTimeout(open, retryMs * (0.5 + Math.random()));
    onLost?.(retryMs);
  }

  const reconnect = () => lost(0);
  const backOff = () => lost(Math.min(FIRST_RETRY_MS * 2 ** failures++, longestRetryMs));

  function open() {
    hangUp();
    if (hasEnded || !isWanted()) return;
    socket = new WebSocket(location.origin.replace("http", "ws") + address());
    socket.onclose = ({ code }) => {
      if (code === endCode) end();
      else if (code === CLOSED_FOR_TOO_MANY) lost(TOO_MANY_RETRY_MS);
      else backOff();
    };
    socket.onmessage = ({ data }) => {
      const isFirst = !isLive;
      if (isFirst || isAnswer(data)) stopWaiting();
      [isLive, failures, heardAt] = [true, 0, Date.now()];
      hear(data, isFirst);
    };
    answerTimer = setTimeout(backOff, OPENING_MS);
  }

  /**
   * False if there is no live socket to send it by.
   * @param {object} message
   */
  function send(message) {
    if (!isLive) return false;
    socket?.send(JSON.stringify(message));
    answerTimer ||= setTimeout(reconnect, answerMs);
    return true;
  }

  // A socket can die with no word, as when a phone sleeps.
  function probe() {
    if (socket) send({ ping: "1" });
    else open();
  }

  async function pollUnlessLive() {
    if (isLive || isPolling || hasEnded || !isWanted()) return;
    isPolling = true;
    await poll().finally(() => (isPolling = false));
  }

  open();
  setInterval(() => {
    if (!isLive) pollUnlessLive();
    else if (Date.now() - heardAt > quietMs) probe();
  }, pollMs);
  document.addEventListener("visibilitychange", () => {
    if (!isWanted()) hangUp();
    else if (!document.hidden) probe();
  });
  addEventListener("online", probe);
  addEventListener("offline", reconnect);
  addEventListener("pagehide", hangUp);
  addEventListener("pageshow", ({ persisted }) => persisted && probe());
  // A live socket sends changes to what it last sent, so meanwhile nothing else may redraw the page.
  return { isLive: () => isLive, send, poll: pollUnlessLive, reconnect, hangUp, end };
}

/**
 * Each element takes the place of the one with its id, and the focus stays where it is.
 * @param {string} html
 */
export function merge(html) {
  const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
  for (const piece of [...content.children]) {
    const old = document.getElementById(piece.id);
    if (old) Idiomorph.morph(old, piece);
  }
}
