// Draws the game from the controller's state.
import { byId, markChosen, setTexts, showIf } from '../lib/dom.js';
import { duration } from '../lib/words.js';
import { lead, movesLeft, whereabouts } from './commentary.js';
import { bests } from './records.js';
/** @import { Play } from './play.js' */
/** @import { Race } from './race.js' */

/** @param {Play} play */
export function drawGame({ race, saved, failure, needsReload, board, resultDismissed, pending }) {
  const { plan } = saved;
  const over = race?.session.over;
  const toBeat = plan.timeToBeat ?? bests.get()[plan.record]?.time;
  showIf({ failure, paused: race?.paused });
  setTexts({
    title: plan.title,
    time: duration(race?.clock.elapsed ?? 0),
    'to-beat': toBeat ? duration(toBeat) : '–',
    'failure-reason': failure,
    recover: needsReload ? 'Reload' : 'Start a new game',
    'pause-label': over && resultDismissed ? 'See result' : race?.paused ? 'Resume' : 'Pause',
  });
  byId('pause').classList.toggle('primary', resultDismissed);
  board.canvas.ariaBusy = String(pending > 0 || (!race && !failure));
  if (!race) {
    showIf({ result: false });
    return;
  }
  const { scene, game } = race.session;
  if (plan.mode === 'solo') {
    scene.rival = null;
  }
  // The ship is in the middle of the board or in its own half, so the card takes the other half.
  byId('paused').style.alignSelf = scene.player[0] < scene.rows / 2 ? 'end' : 'start';
  showIf({ legend: game.tiles || game.slip, 'agent-lane': plan.mode !== 'solo' });
  board.show(scene);
  drawScore(race);
}

/** Moves the focus to the button that leads on, so that Enter presses it. */
export function presentCard() {
  byId(!byId('failure').hidden ? 'recover' : byId('result').hidden ? 'pause' : 'again').focus();
}

/** @param {Race} race */
function drawScore({ session: { game, scene }, saved: { plan }, started }) {
  const { mode, pace, kind } = plan;
  setTexts({
    steps: game.steps,
    lead: started ? lead(game, mode === 'solo') : 'Move to start the race',
    whereabouts: whereabouts(game, scene),
  });
  const paced = pace || kind === 'daily' || mode === 'solo';
  markChosen({ difficulty: paced ? '' : game.agent?.difficulty });
  byId('lanes').classList.toggle('fogged', game.shortestRoute === null);
  for (const [ship, left] of Object.entries(movesLeft(game))) {
    const sailed = left === null ? 0 : Math.max(0, 1 - left / (game.shortestRoute ?? left));
    byId(`${ship}-lane`).style.setProperty('--sailed', String(sailed));
  }
}
