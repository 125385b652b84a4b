// A modelled player for the ladder's simulation: the route that it takes, and the time that costs.
import { ACTIONS, step as beside } from '../support/mazes.mjs';

// Milliseconds for a step straight on, extra for a turn and at a fork, and the chance of taking
// the wrong way at a fork. These are assumptions, not measurements of people.
export const PLAYERS = {
  novice: { step: 400, turn: 200, fork: 250, stray: 0.1 },
  regular: { step: 260, turn: 130, fork: 140, stray: 0.05 },
  expert: { step: 160, turn: 80, fork: 70, stray: 0.02 },
};
const STRAY_STEPS = 2;
/** In fog or on choppy water, a player looks before each step. */
const CAUTION = 1.2;
/** In choosing a route, a cell of shallows is thought worth this many steps more. */
const SHALLOWS_STEPS = 2;

/** A snapshot's cells, or those of a `seen` window, as rows of symbols. */
function symbolsOf(tiles, walls) {
  return tiles?.map((row) => [...row]) ?? walls.map((row) => row.map((cell) => '?#.'[cell + 1]));
}

/**
 * The actions of the cheapest route that passes `wanted` doubloons, or null if there is none.
 * Unseen cells are taken for open.
 */
function planRoute(chart, { player, target, hasKey }, wanted) {
  const coins = chart.flatMap((row, r) =>
    row.flatMap((symbol, c) => (symbol === '$' ? `${r},${c}` : [])),
  );
  const byCost = [[{ at: player, key: !!hasKey, purse: [] }]];
  const settled = new Set();
  for (let cost = 0; cost < byCost.length; cost += 1) {
    for (const state of byCost[cost] ?? []) {
      const { at, key, purse } = state;
      const name = `${at} ${key} ${purse}`;
      const home = `${at}` === `${target}`;
      if (home && purse.length >= wanted) {
        return actionsTo(state);
      }
      if (home || settled.has(name)) {
        continue;
      }
      settled.add(name);
      for (const action of ACTIONS) {
        const next = beside(at, action);
        const symbol = chart[next[0]]?.[next[1]] ?? '#';
        const coin = wanted > 0 ? coins.indexOf(`${next}`) : -1;
        if (!(key ? '#O' : '#OD').includes(symbol)) {
          (byCost[cost + 1 + (symbol === '~' ? SHALLOWS_STEPS : 0)] ??= []).push({
            at: next,
            key: key || symbol === 'K',
            purse: coin < 0 || purse.includes(coin) ? purse : [...purse, coin].sort(),
            action,
            before: state,
          });
        }
      }
    }
  }
  return null;
}

function actionsTo({ before, action }) {
  return before ? [...actionsTo(before), action] : [];
}

/** What decides the time of one step. A whirlpool beside the way is as much a fork as a channel. */
function stepOf(chart, from, to, turned) {
  const symbolAt = ([row, col]) => chart[row]?.[col] ?? '#';
  const ways = ACTIONS.filter((action) => symbolAt(beside(from, action)) !== '#');
  return { turned, fork: ways.length > 2, wades: `${to}` !== `${from}` && symbolAt(to) === '~' };
}

function symbolsAlong(chart, from, actions) {
  let at = from;
  const symbols = actions.map((action) => chart[(at = beside(at, action))[0]]?.[at[1]]);
  return symbols.join('').replace(/[?G]/g, '.');
}

/** On a clear, calm chart the whole route is known at the start. `share` is of the doubloons. */
export function sailByChart(game, share) {
  const chart = symbolsOf(game.tiles, game.maze);
  let reachable = chart.flat().filter((symbol) => symbol === '$').length;
  while (!planRoute(chart, game, reachable)) {
    reachable -= 1;
  }
  const actions = planRoute(chart, game, Math.ceil(reachable * share));
  let at = game.player;
  return actions.map((action, index) =>
    stepOf(chart, at, (at = beside(at, action)), action !== actions[index - 1]),
  );
}

/** In fog or on choppy water the game is played on the server, with a new plan after each surprise. */
export async function sailBySight(api, game) {
  const chart = symbolsOf(game.tiles, game.maze);
  const steps = [];
  let [state, heading, route] = [game, null, null];
  while (state.status === 'not_over') {
    route ??= planRoute(chart, state, 0);
    const action = route.shift();
    const fields = { action, seen: true, observe: false };
    const { seen, ...result } = await api('POST', `games/${game.id}/act`, fields);
    const player = [result.state.row, result.state.col];
    const expected = symbolsAlong(chart, player, route);
    for (const [row, symbols] of (seen ? symbolsOf(seen.tiles, seen.cells) : []).entries()) {
      chart[seen.row + row].splice(seen.col, symbols.length, ...symbols);
    }
    steps.push(stepOf(chart, state.player, player, action !== heading));
    if (result.slipped || symbolsAlong(chart, player, route) !== expected) {
      route = null;
    }
    heading = result.slipped ? null : action;
    state = { ...state, ...result, player };
  }
  return steps;
}

/** The clock starts at the first step. A player's form varies by a tenth either way between races. */
export function timeOf(steps, { step, turn, fork, stray }, { careful, wadeMs, random }) {
  const strayTime = 2 * STRAY_STEPS * step + 3 * turn;
  let time = 0;
  for (const made of steps.slice(1)) {
    time += step + (made.turned ? turn : 0);
    time += made.fork ? fork + (random() < stray ? strayTime : 0) : 0;
  }
  const wading = steps.filter(({ wades }) => wades).length * wadeMs;
  return time * (careful ? CAUTION : 1) * (0.9 + 0.2 * random()) + wading;
}
