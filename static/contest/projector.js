// A contest's live board, and after the close its CSV, seeds and replays.
import { call } from '../lib/api.js';
import { byId, element, setTexts, showIf } from '../lib/dom.js';
import { attempt, isolated, tableRow } from '../lib/forms.js';
import { absolute } from '../lib/notice.js';
import { drawQrCode } from '../lib/qr-code.js';
import { follow } from '../lib/stream.js';
import { addStyles } from '../lib/view-styles.js';
import { duration } from '../lib/words.js';
import { stateOf, termsOf } from './words.js';
import { replayLinks } from './replay-links.js';
/** @import { Contest, Standing, Visit } from '../lib/types.js' */

await addStyles('contest/projector.css');

/** More rows than this are too slow to redraw as they change. A closed contest shows them all. */
const LIVE_ROWS = 300;
/** The most names that are set in one column, and in two. More go in three. */
const [ONE_COLUMN, TWO_COLUMNS] = [12, 44];
const NARROWEST_COLUMN_PX = 520;

/** @type {Record<string, [string, (standing: Standing) => string][]>} What each ranking shows. */
const FIGURES = {
  turns: [['Turns', ({ turns }) => turns.toLocaleString('en')]],
  time: [
    ['Turns', ({ turns }) => turns.toLocaleString('en')],
    ['Time', ({ time }) => (time === null ? '' : duration(time))],
  ],
  score: [['Score', ({ score = 0 }) => score.toFixed(3)]],
  reward: [['Reward', ({ reward = 0, played }) => (played ? reward.toFixed(2) : '')]],
};

/** @param {Visit} visit */
export async function mount({ id, signal }) {
  const path = `contests/${id}`;
  /** @type {Contest | undefined} */
  let shown;
  /** @param {Contest} contest */
  const update = (contest) => {
    drawBoard(contest);
    if (contest.revealed && !shown?.revealed) {
      offerReplays(contest, signal);
    }
    shown = contest;
  };
  addEventListener('resize', () => shown && drawBoard(shown), { signal });
  setTexts({ 'join-command': `curl ${absolute(`api/${path}/join`)} -d name=YOU` });
  byId('join-link', HTMLAnchorElement).hash = `#/race/${id}`;
  drawQrCode(byId('qr-code', HTMLCanvasElement), absolute(`#/race/${id}`), signal);
  byId('csv', HTMLAnchorElement).href = `api/${path}?format=csv`;
  await follow(path, { contest: update }, signal);
}

/** @param {Contest} contest */
function drawBoard(contest) {
  const { standings, state, entry, next } = contest;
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
    // An entrant may have an extension.
    'join-link': !contest.revealed,
    csv: state === 'closed',
    invitation: state === 'waiting' && entry === 'open',
    more,
    next,
  });
  byId('next', HTMLAnchorElement).hash = `#/contest/${next}`;
  drawColumns(shown, contest);
}

/**
 * The style sheet sizes the type so that this many rows fill the screen.
 * @param {Standing[]} standings
 * @param {Contest} contest
 */
function drawColumns(standings, contest) {
  const wanted = 1 + Number(standings.length > ONE_COLUMN) + Number(standings.length > TWO_COLUMNS);
  const columns = Math.max(1, Math.min(wanted, Math.floor(innerWidth / NARROWEST_COLUMN_PX)));
  const rows = Math.ceil(standings.length / columns);
  const tables = Array.from({ length: columns }, (_, column) =>
    standingsTable(standings.slice(column * rows, (column + 1) * rows), contest),
  );
  byId('standings').style.setProperty('--rows', String(rows + 1));
  byId('standings').style.setProperty('--columns', String(columns));
  byId('standings').replaceChildren(...tables);
}

/**
 * @param {Standing[]} standings
 * @param {Contest} contest
 */
function standingsTable(standings, contest) {
  const figures = FIGURES[contest.rankBy].map(([heading]) => heading);
  const headings = ['Rank', 'Name', 'Solved', ...figures, 'Now'];
  return element(
    'table',
    {},
    element('thead', {}, element('tr', {}, ...headings.map((text) => element('th', {}, text)))),
    element('tbody', {}, ...standings.map((standing) => standingRow(standing, contest))),
  );
}

/**
 * @param {Standing} standing
 * @param {Contest} contest
 */
function standingRow(standing, contest) {
  const { rank, name, solved } = standing;
  const medal = element(
    'span',
    { class: 'rank', 'data-place': solved ? `${rank}` : '' },
    `${rank}`,
  );
  const bar = element('span', { class: 'bar' }, `${solved} / ${contest.mazes}`);
  bar.style.setProperty('--share', String(solved / contest.mazes));
  const figures = FIGURES[contest.rankBy].map(([, write]) => write(standing));
  const who = isolated(name ?? 'Anonymous');
  who.title = name ?? '';
  return tableRow(medal, who, bar, ...figures, activity(standing, contest));
}

/**
 * @param {Standing} standing
 * @param {Contest} contest
 */
function activity({ playing, finished, played, maze }, { state }) {
  if (playing) {
    return element('span', { class: 'live' }, `On maze ${(maze ?? 0) + 1}`);
  }
  if (finished) {
    return 'Finished';
  }
  return state === 'closed' ? `Played ${played}` : 'Waiting';
}

/**
 * Fetches one entrant's runs at a time, since a large contest has very many.
 * @param {Contest} contest
 * @param {AbortSignal} signal
 */
function offerReplays(contest, signal) {
  const chooser = byId('entrant', HTMLSelectElement);
  const drawReplays = async () => {
    const place = chooser.selectedIndex;
    const path = `contests/${contest.id}/runs${place < 0 ? '' : `?place=${place}`}`;
    const { secret, seeds, runs } = await call('GET', path, { signal });
    if (place === chooser.selectedIndex) {
      setTexts({ secret, seeds: seeds.join(', ') });
      byId('replays').replaceChildren(...replayLinks(contest, chooser.value, runs));
    }
  };
  const names = contest.standings.map(({ name }, place) => name ?? `Entrant ${place + 1}`);
  chooser.append(...names.map((name) => new Option(name, name)));
  chooser.addEventListener('change', () => attempt(drawReplays));
  showIf({ aftermath: true });
  attempt(drawReplays);
}
