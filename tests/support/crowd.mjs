// Players who make every kind of change at random and remember what they were told. Afterwards
// they make the same changes on a twin, a server that is never troubled, and the two must agree.
import assert from 'node:assert/strict';
import { isDeepStrictEqual } from 'node:util';
import { Refusal } from './client.mjs';
import { randomSource, range } from './mazes.mjs';
import { metric } from './probes.mjs';

const PLAYERS = 8;
const MOST_GAMES = 6;

// The treasure is walled off and every move pays, so play lasts a million turns, and the total
// reward serves as a checksum of them.
export const ENDLESS_GAME = {
  maze: ['.....#', '.#.#..', '...#.#', '.#..##', '...##G'],
  rewards: { wall: 0.0001, revisit: 0.0007, step: 0.0031 },
  maxTurns: 1_000_000,
};

export const randomLetters = (random, count) =>
  range(count)
    .map(() => 'LURD'[random(4)])
    .join('');

// Long runs are cut from this, which is quicker than drawing each anew.
const LETTERS = randomLetters(randomSource(1), 200_000);

function gameOptions(random) {
  const generated = { rows: 4 + random(12), cols: 4 + random(12) };
  return {
    ...(random(2) ? ENDLESS_GAME : generated),
    seed: random(1_000_000),
    difficulty: ['easy', 'medium', 'hard'][random(3)],
    ...(random(2) && { sight: 1 + random(2) }),
  };
}

const KINDS = {
  'new game': {
    weight: 2,
    fields: gameOptions,
    send: (api, _, fields) => api.newGame(fields),
  },
  act: {
    weight: 5,
    fields: (random) => ({ action: random(4) }),
    send: (api, [game], fields) => api.act(game, fields),
  },
  'long act': {
    weight: 4,
    fields: (random) => ({ actions: LETTERS.slice(random(LETTERS.length)) }),
    send: (api, [game], fields) => api.act(game, fields),
  },
  'agent move': {
    weight: 5,
    fields: () => ({}),
    send: (api, [game]) => api.agentMove(game),
  },
  reset: {
    weight: 1,
    fields: (random) => (random(2) ? { start: 'random' } : {}),
    send: (api, [game], fields) => api.reset(game, fields),
  },
  delete: {
    weight: 1,
    fields: () => ({}),
    send: async (api, [game]) => ({ status: (await api.remove(game)).status }),
  },
  batch: {
    weight: 2,
    fields: (random, games) => ({ actions: games.map(() => random(4)), autoReset: true }),
    send: (api, games, fields) => api.batch({ ids: games.map(({ id }) => id), ...fields }),
  },
};

const WEIGHTED_KINDS = Object.entries(KINDS).flatMap(([kind, { weight }]) =>
  Array(weight).fill(kind),
);

/** A call's reply, or the problem if it was refused. */
export const outcomeOf = (call) =>
  call.catch((error) => (error instanceof Refusal ? error.problem : Promise.reject(error)));

const withoutIds = ({ id, watchId, ...rest }) => rest;
const isHangUp = ({ code }) => ['ECONNRESET', 'ECONNREFUSED', 'EPIPE'].includes(code);

// A game is {real, twin}, its first snapshot on each server, and `side` picks one of the two.
async function send(api, side, { kind, games, fields }) {
  const targets = games.map((game) => game[side]);
  const outcome = await outcomeOf(KINDS[kind].send(api, targets, fields));
  if (kind === 'new game') {
    games[0][side] = outcome;
  }
  return withoutIds(outcome);
}

const snapshots = (api, side, games) =>
  Promise.all(games.map((game) => outcomeOf(api.snapshot(game[side])).then(withoutIds)));

export class Player {
  #random;
  games = [];
  told = [];
  unanswered;

  constructor(random) {
    this.#random = random;
  }

  #choose() {
    const random = this.#random;
    let kind = this.games.length > 0 ? WEIGHTED_KINDS[random(WEIGHTED_KINDS.length)] : 'new game';
    kind = kind === 'new game' && this.games.length === MOST_GAMES ? 'delete' : kind;
    const games = { 'new game': [{}], batch: [...this.games] }[kind] ?? [
      this.games[random(this.games.length)],
    ];
    return { kind, games, fields: KINDS[kind].fields(random, games) };
  }

  #note({ kind, games: [game] }) {
    if (kind === 'new game') {
      this.games.push(game);
    } else if (kind === 'delete') {
      this.games.splice(this.games.indexOf(game), 1);
    }
  }

  /** Asks for one change, and gives it with its outcome. One that was not stored must not count. */
  async change(api) {
    this.unanswered = this.#choose();
    const change = { ...this.unanswered, outcome: await send(api, 'real', this.unanswered) };
    this.unanswered = undefined;
    if (change.outcome.code !== 'storage_failed') {
      this.#note(change);
    }
    return change;
  }

  // A change that had no reply may have been made or not, but never in part.
  async #settleUnanswered(api, twin) {
    const change = this.unanswered;
    this.unanswered = undefined;
    if (!change || change.kind === 'new game') {
      return;
    }
    const restored = await snapshots(api, 'real', change.games);
    if (!isDeepStrictEqual(restored, await snapshots(twin, 'twin', change.games))) {
      await send(twin, 'twin', change);
      assert.deepEqual(restored, await snapshots(twin, 'twin', change.games));
      this.#note(change);
    }
  }

  async compare(api, twin) {
    const told = this.told.splice(0);
    for (const change of told) {
      assert.deepEqual(change.outcome, await send(twin, 'twin', change));
    }
    await this.#settleUnanswered(api, twin);
    const games = [...new Set([...this.games, ...told.flatMap((change) => change.games)])];
    assert.deepEqual(await snapshots(api, 'real', games), await snapshots(twin, 'twin', games));
  }
}

export class Crowd {
  #twin;
  #players;
  #unclaimedGames = 0;
  made = Object.fromEntries(Object.keys(KINDS).map((kind) => [kind, 0]));
  notStored = 0;

  constructor(twin, random) {
    this.#twin = twin;
    this.#players = range(PLAYERS).map(() => new Player(randomSource(random(1_000_000))));
  }

  get hasMadeEveryKind() {
    return Object.values(this.made).every((count) => count > 0);
  }

  get changesMade() {
    return Object.values(this.made).reduce((sum, count) => sum + count);
  }

  async #takeTurn(player, api) {
    const change = await player.change(api);
    if (change.outcome.code === 'storage_failed') {
      this.notStored++;
    } else {
      player.told.push(change);
      this.made[change.kind] += change.outcome.code ? 0 : 1;
    }
  }

  /** Plays until `isDone`, or until the server hangs up. */
  async play(api, isDone = () => false) {
    const playOne = async (player) => {
      while (!isDone()) {
        await this.#takeTurn(player, api);
      }
    };
    const endings = await Promise.allSettled(this.#players.map(playOne));
    for (const { reason } of endings.filter(({ status }) => status === 'rejected')) {
      assert.ifError(isHangUp(reason) ? undefined : reason);
    }
  }

  /** Asserts that the server holds all that the players were told, and nothing else. */
  async compare(api) {
    const players = this.#players;
    const unsure = players.filter(({ unanswered }) => unanswered?.kind === 'new game').length;
    await Promise.all(players.map((player) => player.compare(api, this.#twin)));
    const known = players.flatMap(({ games }) => games).length + this.#unclaimedGames;
    const extra = (await metric(api.server, 'games')) - known;
    assert.ok(extra >= 0 && extra <= unsure, `${extra} games that nobody was told of`);
    this.#unclaimedGames += extra;
  }
}

/** A source of random numbers that differs from run to run. Its seed is printed, to repeat one. */
export function randomForTest(t) {
  const seed = Number(process.env.TREASURE_MAZE_SEED ?? Date.now() % 1_000_000);
  t.diagnostic(`TREASURE_MAZE_SEED=${seed}`);
  return randomSource(seed);
}
