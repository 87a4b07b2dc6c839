// Plays two-seat matches on this site or on boardgame.io, and times each move until the opponent
// sees it. It prints a line of JSON after each load: warming up, paced, and flat out.
// Run as: node driver.js site|boardgame PORT TABLES SECONDS
const { setTimeout: sleep } = require("node:timers/promises");
const WebSocket = require("ws");

const RATE = 100; // moves a second, when paced
const DEALT_AT_ONCE = 25;
const ANSWER_MS = 30_000;

const [kind, port, tableCount, seconds] = process.argv.slice(2);
const host = `127.0.0.1:${Number(port)}`;
const origin = `http://${host}`;
const now = () => performance.now();

// Each stack deals a table, opens a seat's socket, reads a message, and writes the next move.
// What it reads is `{version, turn, next}`, where the last two may be unknown to a waiting seat.
const site = {
  cookies: (jar) =>
    Object.entries(jar)
      .map((pair) => pair.join("="))
      .join("; "),

  async post(jar, path, fields = {}) {
    const reply = await fetch(origin + path, {
      method: "POST",
      redirect: "manual",
      body: new URLSearchParams(fields),
      headers: { cookie: site.cookies(jar), "x-csrftoken": jar.csrftoken, origin },
    });
    if (reply.status !== 302) throw new Error(`${path} answered ${reply.status}`);
    for (const line of reply.headers.getSetCookie()) {
      const [name, value] = line.split(";")[0].split("=");
      jar[name] = value;
    }
    await reply.text();
    return reply.headers.get("location");
  },

  async deal(table) {
    const [host, guest] = (table.jars = [0, 1].map(() => ({ csrftoken: "a".repeat(32) })));
    table.path = await site.post(host, "/friends/");
    await site.post(guest, `${table.path}join/`);
    await site.post(host, `${table.path}start/`, {
      edition: "classic",
      length: "match",
      wild: "J",
      speed: "normal",
      turn_seconds: 0,
      max_seats: 2,
    });
  },

  open: (table, seat) =>
    new WebSocket(`ws://${host}/ws${table.path}`, {
      origin,
      headers: { cookie: site.cookies(table.jars[seat]) },
    }),

  read(table, seat, text) {
    const version = /data-version="(\d+)"/.exec(text)?.[1];
    if (!version) return null;
    table.isOver ||= text.includes('data-status="finished"');
    const moves = [...text.matchAll(/name="move" value="([^"]+)"/g)].map((found) => found[1]);
    const next = moves.includes("take") ? "take" : moves[0];
    return { version: Number(version), turn: seat, next };
  },

  write: (table) => JSON.stringify({ move: table.next, version: String(table.version) }),
};

// It speaks Socket.IO's frames itself, so that both stacks have the same light client.
const boardgame = {
  async post(path, fields) {
    const headers = { "content-type": "application/json" };
    const reply = await fetch(`${origin}/games/trash/${path}`, {
      method: "POST",
      body: JSON.stringify(fields),
      headers,
    });
    return reply.json();
  },

  event: (...words) => `42/trash,${JSON.stringify(words)}`,

  async deal(table) {
    table.match = (await boardgame.post("create", { numPlayers: 2 })).matchID;
    table.credentials = [];
    for (const playerID of ["0", "1"]) {
      const player = await boardgame.post(`${table.match}/join`, {
        playerID,
        playerName: `p${playerID}`,
      });
      table.credentials.push(player.playerCredentials);
    }
  },

  open: () => new WebSocket(`ws://${host}/socket.io/?EIO=4&transport=websocket`),

  read(table, seat, text) {
    const socket = table.sockets[seat];
    if (text.startsWith("0")) socket.send("40/trash,");
    else if (text === "2") socket.send("3");
    else if (text.startsWith("40"))
      socket.send(boardgame.event("sync", table.match, String(seat), table.credentials[seat], 2));
    else if (text.startsWith("42")) {
      const [event, , body] = JSON.parse(text.slice("42/trash,".length));
      const state = event === "sync" ? body.state : event === "update" ? body : null;
      if (state) return { version: state._stateID, turn: state.G.turn, next: state.G.next };
    }
    return null;
  },

  write(table) {
    const playerID = String(table.turn);
    const payload = {
      type: "act",
      args: [table.next],
      playerID,
      credentials: table.credentials[table.turn],
    };
    return boardgame.event(
      "update",
      { type: "MAKE_MOVE", payload },
      table.version,
      table.match,
      playerID,
    );
  },
};

const stack = { site, boardgame }[kind];

function see(table, seat, sight) {
  table.seen[seat] = sight.version;
  if (sight.next && sight.version >= table.version) Object.assign(table, sight);
  const move = table.awaited;
  if (!move || sight.version < move.version) return;
  if (seat !== move.seat) move.latency ??= now() - move.sentAt;
  if (Math.min(...table.seen) >= move.version) {
    table.awaited = null;
    clearTimeout(move.timer);
    move.done(move.latency);
  }
}

async function openTable() {
  const table = { sockets: [], seen: [-1, -1], version: -1 };
  await stack.deal(table);
  for (const seat of [0, 1]) {
    await new Promise((opened) => {
      table.sockets[seat] = stack.open(table, seat).on("message", (data) => {
        const sight = stack.read(table, seat, data.toString());
        if (!sight) return;
        see(table, seat, sight);
        opened();
      });
    });
  }
  return table;
}

function makeMove(table) {
  return new Promise((done, fail) => {
    const timer = setTimeout(() => fail(new Error("A move was not answered")), ANSWER_MS);
    table.awaited = { version: table.version + 1, seat: table.turn, sentAt: now(), done, timer };
    table.sockets[table.turn].send(stack.write(table));
  });
}

// With a gap, each table moves at a random moment in each gap, and lateness counts as latency.
async function play(tables, seconds, gap = 0) {
  const latencies = [];
  const began = now();
  const end = began + seconds * 1000;
  await Promise.all(
    tables.map(async (table) => {
      for (let count = 0; !table.isOver && now() < end; count++) {
        const due = gap ? began + (count + Math.random()) * gap : now();
        if (due > end) break;
        const late = Math.max(0, now() - due);
        if (due > now()) await sleep(due - now());
        latencies.push((late + (await makeMove(table))) / 1000);
      }
    }),
  );
  console.log(JSON.stringify({ latencies, seconds: (now() - began) / 1000 }));
}

async function main() {
  const tables = [];
  while (tables.length < tableCount) {
    const length = Math.min(DEALT_AT_ONCE, tableCount - tables.length);
    tables.push(...(await Promise.all(Array.from({ length }, openTable))));
  }
  await play(tables, seconds / 4);
  await play(tables, seconds, (1000 * tables.length) / RATE);
  await play(tables.slice(0, Math.ceil(tables.length / 2)), seconds);
  for (const table of tables) for (const socket of table.sockets) socket.terminate();
}

main();
