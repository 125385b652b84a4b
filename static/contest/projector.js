// A contest's live board, and after the close its CSV, seeds and replays.
import { callWithRetry } from '../lib/api.js';
import { byId, element, setTexts, showIf } from '../lib/dom.js';
import { attempt, isolated, tableRow } from '../lib/forms.js';
import { absolute } from '../lib/notice.js';
import { follow } from '../lib/stream.js';
import { counted, duration } from '../lib/words.js';
import { stateOf, termsOf } from './facts.js';
/** @import { Contest, Runs, Standing, Visit } from '../lib/types.js' */

/** More rows than this are too slow to redraw as they change. A closed contest shows them all. */
const LIVE_ROWS = 300;
/** How many rows fit on a projector in large type, and in two columns of smaller type. */
const [ONE_COLUMN_ROWS, TWO_COLUMN_ROWS] = [8, 40];

/** @param {Visit} visit */
export async function mount({ id, signal }) {
  const path = `contests/${id}`;
  let closed = false;
  /** @param {Contest} contest */
  const update = (contest) => {
    drawBoard(contest);
    if (contest.state === 'closed' && !closed) {
      closed = true;
      attempt(async () =>
        drawRuns(contest, await callWithRetry('GET', `${path}/runs`, { signal })),
      );
    }
  };
  setTexts({ 'join-command': `curl ${absolute(`api/${path}/join`)} -d name=YOU` });
  byId('join-link', HTMLAnchorElement).hash = `#/race/${id}`;
  byId('csv', HTMLAnchorElement).href = `api/${path}?format=csv`;
  await follow(path, { contest: update }, signal);
}

/** @param {Contest} contest */
function drawBoard(contest) {
  const { standings, state, entry, rankBy, next } = contest;
  const shown = state === 'closed' ? standings : standings.slice(0, LIVE_ROWS);
  const more = standings.length - shown.length;
  setTexts({
    title: contest.name,
    state: stateOf(contest),
    terms: termsOf(contest),
    more: `And ${more} more.`,
  });
  showIf({
    joining: entry === 'open' && state !== 'closed',
    'join-link': state !== 'closed',
    csv: state === 'closed',
    'time-heading': rankBy === 'time',
    more,
    next,
  });
  byId('next', HTMLAnchorElement).hash = `#/contest/${next}`;
  byId('ranking').classList.toggle(
    'class-sized',
    standings.length > ONE_COLUMN_ROWS && standings.length <= TWO_COLUMN_ROWS,
  );
  byId('ranking').classList.toggle('crowded', standings.length > ONE_COLUMN_ROWS);
  byId('standings').replaceChildren(...shown.map((standing) => standingRow(standing, contest)));
}

/**
 * @param {Standing} standing
 * @param {Contest} contest
 */
function standingRow(standing, contest) {
  const { rank, name, solved, turns, time } = standing;
  const medal = element(
    'span',
    { class: 'rank', 'data-place': solved ? `${rank}` : '' },
    `${rank}`,
  );
  const bar = element('span', { class: 'bar' }, `${solved} / ${contest.mazes}`);
  bar.style.setProperty('--share', String(solved / contest.mazes));
  const times = contest.rankBy === 'time' ? [time === null ? '' : duration(time)] : [];
  return tableRow(
    medal,
    isolated(name),
    bar,
    turns.toLocaleString('en'),
    ...times,
    activity(standing, contest),
  );
}

/**
 * @param {Standing} standing
 * @param {Contest} contest
 */
function activity({ playing, finished, played }, { state }) {
  if (finished) {
    return 'Finished';
  }
  if (state === 'closed') {
    return `Played ${played}`;
  }
  return playing ? element('span', { class: 'live' }, `On maze ${played + 1}`) : 'Waiting';
}

/**
 * @param {Contest} contest
 * @param {Runs} results
 */
function drawRuns({ standings }, { secret, seeds, runs }) {
  const chooser = byId('entrant', HTMLSelectElement);
  const drawReplays = () => {
    const links = runs.filter(({ entrant }) => entrant === chooser.value).map(replayLink);
    byId('replays').replaceChildren(...(links.length > 0 ? links : ['No games were played.']));
  };
  chooser.append(...standings.map(({ name }) => new Option(name, name)));
  chooser.addEventListener('change', drawReplays);
  drawReplays();
  setTexts({ secret, seeds: seeds.join(', ') });
  showIf({ aftermath: true });
}

/** @param {Runs['runs'][number]} run */
function replayLink({ maze, watchId, status, turns }) {
  const outcome = status === 'win' ? counted(turns, 'turn') : 'not solved';
  return element(
    'a',
    { class: 'button', href: `#/replay/${watchId}` },
    `Maze ${maze + 1}: ${outcome}`,
  );
}
