// Draws the game from the controller's state.
import { byId, markChosen, setTexts, showIf } from '../lib/dom.js';
import { counted, duration, ending } from '../lib/words.js';
import { lead, movesLeft, whereabouts } from './commentary.js';
import { LEVELS } from './levels.js';
import { bests } from './records.js';
/** @import { Snapshot } from '../lib/types.js' */
/** @import { Plan } from './plans.js' */
/** @import { Play } from './play.js' */
/** @import { SavedSession } from './records.js' */

/** @param {Play} play */
export function drawTime({ clock }) {
  setTexts({ time: duration(clock.elapsed) });
}

/** @param {Play} play */
export function drawGame(play) {
  const { session, saved, failure, paused } = play;
  const ended = session?.over && !play.resultDismissed;
  showIf({ result: ended, failure, paused });
  setTexts({
    title: saved.plan.title,
    'failure-reason': failure,
    'pause-label': paused ? 'Resume' : 'Pause',
  });
  play.board.canvas.ariaBusy = String(!session && !failure);
  drawTime(play);
  if (!session) {
    return;
  }
  if (saved.plan.mode === 'solo') {
    session.scene.rival = null;
  }
  play.board.show(session.scene);
  drawScore(session.game, saved.plan, play.started);
  if (ended) {
    drawResult(session.game, saved);
  }
}

/** Moves the focus to the button of a card that has just appeared, so that Enter presses it. */
export function presentCard() {
  byId(byId('failure').hidden ? 'again' : 'recover').focus();
}

/**
 * @param {Snapshot} game
 * @param {Plan} plan
 * @param {boolean} started
 */
function drawScore(game, { mode, timeToBeat, pace, kind }, started) {
  const invitation = timeToBeat
    ? `Time to beat: ${duration(timeToBeat)}`
    : 'Move to start the race';
  setTexts({
    steps: game.steps,
    reward: game.totalReward.toFixed(2),
    lead: started ? lead(game, mode === 'solo') : invitation,
    whereabouts: whereabouts(game),
  });
  markChosen({ difficulty: pace || kind === 'daily' ? '' : game.agent?.difficulty });
  byId('hint', HTMLButtonElement).disabled = game.sight !== null;
  showIf({ 'agent-lane': mode !== 'solo' });
  byId('lanes').classList.toggle('fogged', game.shortestRoute === null);
  for (const [ship, left] of Object.entries(movesLeft(game))) {
    const sailed = left === null ? 0 : Math.max(0, 1 - left / (game.shortestRoute ?? left));
    byId(`${ship}-lane`).style.setProperty('--sailed', String(sailed));
  }
}

/**
 * @param {Snapshot} game
 * @param {SavedSession} saved
 */
function drawResult(game, saved) {
  const { plan, award, elapsed = 0 } = saved;
  const best = bests.get()[plan.record]?.time;
  const stars = award?.stars ?? 0;
  setTexts({
    'result-title': ending(game),
    'result-remark': remark(game, saved),
    'result-time': duration(elapsed),
    'result-steps': game.shortestRoute ? `${game.steps} / ${game.shortestRoute}` : game.steps,
    'result-reward': game.totalReward.toFixed(2),
    'result-best': best ? duration(best) : 'none',
    'again-label': againLabel(plan, stars > 0),
  });
  byId('result-stars').dataset.stars = String(stars);
  byId('result-stars').ariaLabel = `${stars} of 3 stars`;
  byId('result-replay', HTMLAnchorElement).hash = `#/replay/${game.watchId}`;
}

/**
 * @param {Snapshot} game
 * @param {SavedSession} saved
 */
function remark(game, { plan, award, helped, elapsed = 0 }) {
  const { player, agent } = movesLeft(game);
  if (game.status !== 'win') {
    return player ? `You were ${counted(player, 'step')} from the treasure.` : '';
  }
  if (helped) {
    return 'You had help, so the time is not kept.';
  }
  if (plan.timeToBeat) {
    const margin = duration(Math.abs(elapsed - plan.timeToBeat));
    return `${margin} ${elapsed < plan.timeToBeat ? 'faster' : 'slower'} than the challenge.`;
  }
  const margin = agent && plan.mode !== 'solo' ? `You won by ${counted(agent, 'step')}.` : '';
  return award?.newBest ? `A personal best! ${margin}` : margin;
}

/**
 * @param {Plan} plan
 * @param {boolean} won
 */
function againLabel({ kind, level = Infinity }, won) {
  if (won && level < LEVELS.length - 1) {
    return 'Next level';
  }
  return kind === 'quick' || won ? 'Play again' : 'Try again';
}
