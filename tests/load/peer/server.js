// Two-seat Classic on boardgame.io, with undo off and hidden cards kept from the players.
// It stores in PostgreSQL if DATABASE_URL is set. Run as: node server.js PORT FOLDER
const { PostgresStore } = require("bgio-postgres");
const { INVALID_MOVE } = require("boardgame.io/core");
const { FlatFile, Server } = require("boardgame.io/server");

const JACK = 10;

function deal(random) {
  const deck = random.Shuffle([...Array(52).keys()]);
  return {
    spots: [deck.slice(0, 10), deck.slice(10, 20)],
    up: [Array(10).fill(0), Array(10).fill(0)],
    stock: deck.slice(20),
    discard: [],
    held: null,
    turn: 0,
  };
}

function spotFor(G, card) {
  const rank = card % 13;
  const up = G.up[G.turn];
  if (rank === JACK) return up.indexOf(0);
  return rank < JACK && !up[rank] ? rank : null;
}

function nextMove(G) {
  if (G.held !== null) return spotFor(G, G.held) === null ? "discard" : "place";
  return G.discard.length && spotFor(G, G.discard.at(-1)) !== null ? "take" : "draw";
}

function act({ G, playerID, events, random }, move) {
  const seat = Number(playerID);
  if (seat !== G.turn || move !== nextMove(G)) return INVALID_MOVE;
  if (move === "draw") {
    if (!G.stock.length) {
      G.stock = random.Shuffle(G.discard.slice(0, -1));
      G.discard = G.discard.slice(-1);
    }
    G.held = G.stock.pop();
  } else if (move === "take") {
    G.held = G.discard.pop();
  } else if (move === "discard") {
    G.discard.push(G.held);
    G.held = null;
    G.turn = 1 - seat;
    events.endTurn();
  } else {
    const spot = spotFor(G, G.held);
    [G.held, G.spots[seat][spot]] = [G.spots[seat][spot], G.held];
    G.up[seat][spot] = 1;
    if (G.up[seat].every(Boolean)) {
      Object.assign(G, deal(random));
      if (seat) events.endTurn();
    }
  }
}

const game = {
  name: "trash",
  disableUndo: true,
  setup: ({ random }) => deal(random),
  playerView: ({ G }) => ({
    spots: G.spots.map((row, seat) => row.map((card, spot) => (G.up[seat][spot] ? card : null))),
    stock: G.stock.length,
    top: G.discard.at(-1) ?? null,
    held: G.held,
    turn: G.turn,
    next: nextMove(G),
  }),
  moves: { act: { client: false, move: act } },
};

const [port, dir] = process.argv.slice(2);
const url = process.env.DATABASE_URL;
const db = url ? new PostgresStore(url, { logging: false }) : new FlatFile({ dir });
Server({ games: [game], db, origins: [] }).run({ port: { port: Number(port), host: "127.0.0.1" } });
