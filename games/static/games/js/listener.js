// Listens to a club or the lobby: by socket when it can, and by asking when it cannot.
const TICK_MS = 3000;
const ANSWER_MS = 5000;
const LONGEST_RETRY_MS = 30000;
const CLOSED_AS_SHUT_OUT = 4401;
const CLOSED_FOR_TOO_MANY = 4429;

// `ask(signal)` gives what a socket would have sent, or null to someone who has no right to it.
// It pings after `quietMs` with no news, and keeps no socket while `isWanted()` is false.
export function listen({
  address,
  ask,
  hear,
  onShutOut,
  onFailure,
  quietMs,
  isWanted = () => true,
}) {
  let socket, retryTimer, answerTimer, heardAt;
  let isLive = false;
  let isAsking = false;
  let isShutOut = false;
  let failures = 0;

  function shutOut() {
    isShutOut = true;
    hangUp();
    onShutOut();
  }

  function hangUp() {
    clearTimeout(retryTimer);
    clearTimeout(answerTimer);
    answerTimer = null;
    isLive = false;
    if (!socket) return;
    socket.onclose = socket.onmessage = null;
    socket.close();
    socket = null;
  }

  function lost({ code } = {}) {
    if (code === CLOSED_AS_SHUT_OUT) return shutOut();
    hangUp();
    const backOff = code === CLOSED_FOR_TOO_MANY ? Infinity : 500 * 2 ** failures++;
    retryTimer = setTimeout(open, Math.min(backOff, LONGEST_RETRY_MS) * (0.5 + Math.random()));
  }

  function open() {
    hangUp();
    if (isShutOut || !isWanted()) return;
    socket = new WebSocket(location.origin.replace("http", "ws") + address());
    socket.onclose = lost;
    socket.onmessage = ({ data }) => {
      clearTimeout(answerTimer);
      answerTimer = null;
      isLive = true;
      failures = 0;
      heardAt = Date.now();
      hear(JSON.parse(data));
    };
    answerTimer = setTimeout(lost, 3 * ANSWER_MS);
  }

  function probe() {
    if (!socket) return open();
    if (isLive) socket.send('{"ping":"1"}');
    answerTimer ??= setTimeout(lost, ANSWER_MS);
  }

  async function askInstead() {
    if (isAsking || isShutOut || !isWanted()) return;
    isAsking = true;
    try {
      const asked = address();
      const news = await ask(AbortSignal.timeout(2 * ANSWER_MS));
      if (!news) return shutOut();
      // A live socket sends changes to what it last sent, so nothing else may redraw the page.
      if (!isLive && asked === address()) hear(news);
    } catch {
      if (!isLive) onFailure?.();
    } finally {
      isAsking = false;
    }
  }

  open();
  setInterval(() => {
    if (!isLive) askInstead();
    else if (Date.now() - heardAt > quietMs) probe();
  }, TICK_MS);
  document.addEventListener("visibilitychange", () => {
    if (!isWanted()) hangUp();
    else if (!document.hidden) probe();
  });
  addEventListener("online", probe);
  addEventListener("pagehide", hangUp);
  addEventListener("pageshow", ({ persisted }) => persisted && open());
  return { reopen: open, shutOut };
}

// Each element takes the place of the one with its id, and the focus stays where it is.
export function merge(html) {
  const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
  for (const piece of [...content.children]) {
    const old = document.getElementById(piece.id);
    if (old) Idiomorph.morph(old, piece);
  }
}
