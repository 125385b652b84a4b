// Draws a race among friends, or a contest played by hand, from its controller's state.
import { Scene } from '../board/scene.js';
import { byId, element, setTexts, showIf } from '../lib/dom.js';
import { isolated } from '../lib/forms.js';
import { duration } from '../lib/words.js';
import { whereabouts } from '../play/commentary.js';
import { drawRacers } from './friends-racers.js';
import { cardWords, termsFor } from './friends-words.js';
import { namesUsedHere } from './seats.js';
/** @import { Contest } from '../lib/types.js' */
/** @import { FriendlyRace } from './friends-race.js' */

/** The lobby's backdrop, while the maze is still secret. */
const UNCHARTED = new Scene({
  tiles: Array(15).fill('?'.repeat(15)),
  start: [0, 0],
  target: [14, 14],
});

/** @param {FriendlyRace} race */
export function drawClock({ contest, state, sinceStart, standing }) {
  const running = state === 'running';
  const time = running && !standing?.finished ? sinceStart : standing?.time;
  setTexts({
    time: contest?.rankBy === 'time' && time && time > 0 ? duration(time) : '',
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
      position && name && name !== seat?.name ? [{ name, position }] : [],
    );
  }
  board.show(session?.scene ?? UNCHARTED);
  setTexts({
    title: contest.name,
    terms: termsFor(race, contest),
    whereabouts: session ? whereabouts(session.game, session.scene) : '',
    'own-name': seat?.name ?? '',
  });
  drawRacers(race, contest);
  drawCard(race, contest);
  drawRejoins(race, contest);
  drawClock(race);
}

/**
 * @param {FriendlyRace} race
 * @param {Contest} contest
 */
function drawCard(race, contest) {
  const { seat, standing, session, hostKey, underWay, state } = race;
  const { entry, id, attempts, revealed } = contest;
  const done = state === 'closed' || (standing?.finished && !underWay);
  const byToken = entry === 'roster' || race.hasToken;
  const begun = standing?.attempts ?? 0;
  const [headline, advice] = cardWords(race, contest);
  setTexts({
    headline,
    advice,
    sail: session ? 'Next maze' : 'Set sail',
    retry: `Begin attempt ${begun + 1} of ${attempts}`,
  });
  showIf({
    lobby: done || !underWay,
    join: !seat && !byToken && !done,
    'have-token': !seat && !byToken && !done && !race.amongFriends,
    // Until the mazes are revealed, someone may have an extension.
    'sign-in': !seat && byToken && !revealed,
    invitation: seat && entry === 'open' && state === 'waiting',
    start: hostKey && state === 'waiting',
    sail: seat && state === 'running' && !done,
    retry: state === 'running' && done && begun < attempts,
    close: hostKey && state === 'running',
    rematch: hostKey && done,
    results: done,
    leave: seat && (seat.guarded || state === 'waiting'),
  });
  byId('results', HTMLAnchorElement).hash = `#/contest/${id}`;
}

/**
 * Offers a newcomer the racers who joined from this browser. Classmates are offered nobody.
 * @param {FriendlyRace} race
 * @param {Contest} contest
 */
function drawRejoins({ seat, amongFriends }, { standings }) {
  const usedHere = !seat && amongFriends ? namesUsedHere() : [];
  const names = usedHere.filter((used) => standings.some(({ name }) => name === used));
  const list = byId('rejoins');
  if (list.dataset.names !== String(names)) {
    list.dataset.names = String(names);
    list.replaceChildren(
      ...names.map((value) =>
        element(
          'button',
          { class: 'primary', 'data-intent': 'rejoin', value },
          element('span', {}, 'Rejoin as ', isolated(value)),
        ),
      ),
    );
  }
}
