// The same Rolls on boardgame.io. Usage: node boardgame.js PORT PLAN.json [FOLDER for FlatFile]
// The plan holds the sheets, and the matches that are to begin with some moves already made.
const { readFileSync } = require("node:fs");
const { INVALID_MOVE, ActivePlayers } = require("boardgame.io/core");
const { CreateGameReducer, ProcessGameConfig, createMatch } = require("boardgame.io/internal");
const { FlatFile, Server } = require("boardgame.io/server");

const [port, planFile, folder] = process.argv.slice(2);
const plan = JSON.parse(readFileSync(planFile));

const sideOf = (G, character) => G.roll.sides.find((side) => side.roller === character);
const side = ({ character, stakes }) => ({ roller: character, stakes, justifications: [], ready: false });

/** Only a character's own seat may move for it. */
const owned = (move) => (context, command) =>
  String(context.G.characters[command.character].seat) === context.playerID ? move(context, command) : INVALID_MOVE;

function throwDice(G, random) {
  for (const one of G.roll.sides) {
    one.dice = random.D6(2);
    one.total = one.justifications.reduce((sum, given) => sum + given.modifier, one.dice[0] + one.dice[1]);
    G.characters[one.roller].stamina -= 1;
  }
  const [winner, loser] = [...G.roll.sides].sort((a, b) => b.total - a.total);
  G.characters[loser.roller].stamina -= winner.total - loser.total;
  G.lastRoll = G.roll;
  G.roll = null;
  G.turn = (G.turn + 1) % G.characters.length;
}

const game = {
  name: "rolls",
  disableUndo: true, // its undo would add a copy of the state to every push
  setup: () => ({ characters: plan.sheets, turn: 0, roll: null, lastRoll: null }),
  turn: { activePlayers: ActivePlayers.ALL },
  moves: {
    "roll.declare": owned(({ G }, command) => {
      if (G.roll || command.character !== String(G.turn)) return INVALID_MOVE;
      G.roll = { target: command.target, violent: command.violent, sides: [side(command)] };
    }),
    "roll.oppose": owned(({ G }, command) => {
      G.roll.sides.push(side(command));
    }),
    "roll.justify": owned(({ G }, { character, trait, item }) => {
      const sheet = G.characters[character];
      const { name, grade, load = 0 } = trait ? sheet.traits[trait] : sheet.items[item];
      sideOf(G, character).justifications.push({ label: name, modifier: grade + load });
    }),
    "roll.ready": owned(({ G, random }, { character }) => {
      sideOf(G, character).ready = true;
      if (G.roll.sides.every((one) => one.ready)) throwDice(G, random);
    }),
  },
};

async function age(db, processed) {
  const reduce = CreateGameReducer({ game: processed });
  const { initialState, metadata } = createMatch({ game: processed, numPlayers: 6, unlisted: true });
  const log = [];
  let state = initialState;
  for (const { seat, command } of plan.moves) {
    state = reduce(state, { type: "MAKE_MOVE", payload: { type: command.type, args: [command], playerID: String(seat) } });
    log.push(...state.deltalog);
  }
  for (const match of plan.aged) {
    await db.createMatch(match, { initialState, metadata });
    await db.setState(match, { ...state, deltalog: undefined }, log);
  }
}

async function main() {
  const server = Server({ games: [game], origins: [], db: folder && new FlatFile({ dir: folder }) });
  await server.db.connect();
  await age(server.db, ProcessGameConfig(game));
  await server.run({ port: { port: Number(port), host: "127.0.0.1" } });
}

main();
