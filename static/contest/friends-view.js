// Draws a race among friends from its controller's state.
import { Scene, UNSEEN } from '../board/scene.js';
import { byId, element, setTexts, showIf } from '../lib/dom.js';
import { isolated } from '../lib/forms.js';
import { reachWarning } from '../lib/notice.js';
import { counted, duration, ending } from '../lib/words.js';
import { whereabouts } from '../play/commentary.js';
/** @import { Contest, Standing } from '../lib/types.js' */
/** @import { FriendlyRace } from './friends.js' */

/** The lobby's backdrop, while the maze is still secret. */
const UNCHARTED = new Scene({
  maze: Array.from({ length: 15 }, () => Array(15).fill(UNSEEN)),
  start: [0, 0],
  target: [14, 14],
});

/** @param {FriendlyRace} race */
export function drawClock({ contest, sinceStart, standing }) {
  const running = contest?.state === 'running';
  const time = running && !standing?.finished ? sinceStart : standing?.time;
  setTexts({
    time: time && time > 0 ? duration(time) : '',
    countdown: sinceStart < 0 ? Math.ceil(-sinceStart / 1000) : '',
  });
  showIf({ countdown: running && sinceStart < 0 });
}

/** @param {FriendlyRace} race */
export function drawRace(race) {
  const { contest, session, seat, board } = race;
  if (!contest) {
    return;
  }
  if (session) {
    session.scene.friends = contest.standings.flatMap(({ name, position }) =>
      position && name !== seat.name ? [{ name, position }] : [],
    );
    setTexts({ whereabouts: whereabouts(session.game) });
  }
  board.show(session?.scene ?? UNCHARTED);
  setTexts({ title: contest.name });
  byId('crew').replaceChildren(
    ...contest.standings.map((standing) => crewRow(standing, contest, seat.name)),
  );
  drawCard(race, contest);
  drawClock(race);
}

/**
 * @param {Standing} standing
 * @param {Contest} contest
 * @param {string | undefined} ownName
 */
function crewRow(standing, contest, ownName) {
  const own = standing.name === ownName;
  const ship = element('img', {
    src: `static/art/${own ? 'ship' : 'rival'}.svg`,
    alt: own ? 'You:' : '',
  });
  const rank = element(
    'span',
    { class: 'rank', 'data-place': `${standing.rank}` },
    `${standing.rank}`,
  );
  return element(
    'li',
    {},
    standing.solved ? rank : ship,
    isolated(standing.name),
    element('b', {}, progressOf(standing, contest)),
  );
}

/**
 * @param {Standing} standing
 * @param {Contest} contest
 */
function progressOf({ finished, time, turn, turns }, { state, rankBy }) {
  if (!finished && state !== 'closed') {
    return turn === null ? 'Ready' : counted(turn, 'turn');
  }
  if (time === null) {
    return 'Did not finish';
  }
  return rankBy === 'time' ? duration(time) : counted(turns, 'turn');
}

/**
 * @param {FriendlyRace} race
 * @param {Contest} contest
 */
function drawCard(race, contest) {
  const { seat, standing, session } = race;
  const { state, entry, id } = contest;
  const done = state === 'closed' || standing?.finished;
  const [headline, advice] = cardWords(race, contest);
  setTexts({ headline, advice });
  showIf({
    lobby: state === 'waiting' || done || !seat.token || session?.over,
    join: !seat.token && entry === 'open' && !done,
    'sign-in': !seat.token && entry === 'roster' && !done,
    invitation: seat.token && state === 'waiting',
    start: seat.hostKey && state === 'waiting',
    sail: session?.over && !done && contest.mazes > 1,
    rematch: seat.hostKey && done,
    results: done,
  });
  byId('results', HTMLAnchorElement).hash = `#/contest/${id}`;
}

/**
 * @param {FriendlyRace} race
 * @param {Contest} contest
 */
function cardWords({ seat, standing, session }, { state, entry, rankBy, standings }) {
  const warning = state === 'closed' ? '' : 'A rematch ends the race for anyone still sailing.';
  const rematch = seat.hostKey ? warning : 'The host can call a rematch.';
  if (standing?.finished && rankBy === 'turns') {
    const place = `You are number ${standing.rank}${state === 'closed' ? '' : ' so far'}`;
    return [
      place,
      `${counted(standing.solved, 'maze')} solved in ${counted(standing.turns, 'turn')}.`,
    ];
  }
  if (standing?.finished && standing.time !== null) {
    const place = standing.rank === 1 ? 'You won!' : `You came in at number ${standing.rank}`;
    return [place, `${duration(standing.time)} by the server's clock. ${rematch}`];
  }
  if (state === 'closed') {
    return ['The race is over', rematch];
  }
  if (!seat.token) {
    return ['Join the race', entry === 'open' ? '' : 'Your host has a token for each entrant.'];
  }
  if (state === 'waiting') {
    return [
      `${counted(standings.length, 'racer')} aboard`,
      seat.hostKey ? reachWarning() : 'Waiting for the host to start.',
    ];
  }
  return [(session && ending(session.game)) || 'Under way', ''];
}
