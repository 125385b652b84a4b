// Ends a race: makes its award, once, and shows the result card.
import { byId, element, showIf } from '../lib/dom.js';
import { counted, duration, ending } from '../lib/words.js';
import { award } from './awards.js';
import { movesLeft } from './commentary.js';
import { countDoubloons } from './doubloons.js';
import { bests } from './records.js';
import { drawSetup } from './setup-view.js';
import { presentCard } from './view.js';
/** @import { Play } from './play.js' */
/** @import { Race } from './race.js' */

/** @param {Race} race */
export function follow(race) {
  let drawn = false;
  return (/** @type {Play} */ play) => {
    const { session, saved } = race;
    showIf({ result: session.over && !play.resultDismissed });
    if (session.over && !drawn) {
      drawn = true;
      saved.award ??= award(race);
      race.save();
      byId('result').replaceChildren(summary(race), ...ways(race));
      drawSetup(saved.plan);
      play.draw();
      presentCard();
    }
  };
}

/** @param {Race} race */
function summary(race) {
  const { game, scene } = race.session;
  const stars = race.saved.award?.stars ?? 0;
  const best = bests.get()[race.saved.plan.record]?.time;
  const { taken, total } = countDoubloons(game, scene);
  const figures = [
    ['time', 'Time', duration(race.clock.elapsed)],
    ['best', 'Your best', best ? duration(best) : 'none'],
    total > 0
      ? ['doubloons', 'Doubloons', `${taken} / ${total}`]
      : ['steps', 'Steps / least', [game.steps, game.shortestRoute ?? []].flat().join(' / ')],
  ].map(([name, label, value]) =>
    element('div', {}, element('dt', {}, label), element('dd', { id: `result-${name}` }, value)),
  );
  const label = `${stars} of 3 stars`;
  return element(
    'div',
    { id: 'result-summary', class: 'stack' },
    element('span', { class: 'stars', role: 'img', 'data-stars': `${stars}`, 'aria-label': label }),
    element('h2', { id: 'result-title' }, ending(game)),
    element('p', { id: 'result-remark' }, remark(race)),
    element('dl', { class: 'figures' }, ...figures),
  );
}

/**
 * The ways on from the card.
 * @param {Race} race
 */
function ways({ saved: { plan, award: earned }, session, clock }) {
  const button = (/** @type {string} */ intent, /** @type {string} */ label) =>
    element('button', { id: intent, 'data-intent': intent }, label);
  const won = !!earned?.stars;
  const again = button('again', againLabel(plan, won));
  again.className = 'primary';
  again.setAttribute('aria-describedby', 'result-summary');
  again.append(element('kbd', {}, 'Enter'));
  const share = plan.kind === 'daily' && won ? [button('share-result', 'Share result')] : [];
  const href = `#/replay/${session.game.watchId}?time=${Math.floor(clock.elapsed)}`;
  return [
    element('div', { class: 'row' }, again, ...share),
    element(
      'div',
      { class: 'links' },
      button('challenge', 'Challenge a friend'),
      element('a', { href }, 'Replay'),
      button('dismiss', 'See map'),
    ),
  ];
}

/** @param {Race} race */
function remark({ session: { game }, saved: { plan, award: earned }, clock }) {
  const { player, agent } = movesLeft(game);
  if (game.reason !== 'treasure') {
    return player ? `You were ${counted(player, 'step')} from the treasure.` : '';
  }
  if (earned?.helped) {
    return 'You had help, so the time is not kept.';
  }
  if (plan.timeToBeat) {
    const margin = clock.elapsed - plan.timeToBeat;
    return Math.abs(margin) < 100
      ? 'A dead heat with the challenge.'
      : `${duration(Math.abs(margin))} ${margin < 0 ? 'faster' : 'slower'} than the challenge.`;
  }
  const margin = agent && plan.mode !== 'solo' ? `You won by ${counted(agent, 'step')}.` : '';
  return earned?.newBest ? `A personal best! ${margin}` : margin;
}

/**
 * @param {Race['saved']['plan']} plan
 * @param {boolean} won
 */
function againLabel({ kind, last }, won) {
  if (won && kind === 'ladder' && !last) {
    return 'Next level';
  }
  return kind === 'quick' || won ? 'Play again' : 'Try again';
}
