// Draws the panel beside the board, and says which controls do not apply.
import { byId, element, markChosen, setTexts, showIf } from '../lib/dom.js';
import { options } from './records.js';
/** @import { Plan } from './types.js' */

const STYLES = {
  Wild: 'wilson',
  Winding: 'backtracker',
  Tangled: 'kruskal',
  Ragged: 'prim',
  Canals: 'division',
  Harbours: 'rooms',
  Lagoons: 'caves',
  Classic: 'classic',
  Original: 'original',
};
const SEA = {
  Shallows: 'mud',
  Doubloons: 'coins',
  Whirlpools: 'pits',
  'Key and boom': 'door',
  'Choppy water': 'slip',
};
/** A quick race's options: each one's title, its intent, and its buttons' values by their labels. */
const CHOICES = /** @type {const} */ ([
  ['Race', 'mode', { 'Real time': 'race', 'By turns': 'turns', Alone: 'solo' }],
  ['Size', 'size', { 7: 7, 11: 11, 15: 15, 21: 21, 41: 41, 101: 101 }],
  ['Style', 'generator', STYLES],
  ['Loops', 'loops', { None: 0, Some: 0.3, Many: 0.8 }],
  ['Fog', 'sight', { Clear: 0, Mist: 4, Thick: 2 }],
  ['Add', 'sea', SEA],
]);

export function buildChoices() {
  for (const [title, intent, values] of CHOICES) {
    const buttons = Object.entries(values).map(([label, value]) =>
      element('button', { 'data-intent': intent, value }, label),
    );
    const legend = element('legend', {}, title);
    byId('recipe').append(element('fieldset', { class: `choice ${intent}` }, legend, ...buttons));
  }
}

/**
 * Why each intent does not apply to a plan, if it does not.
 * @param {Plan} plan
 * @returns {Record<string, string | false>}
 */
export function whyUnavailable({ kind, mode, game }) {
  const original = kind === 'quick' && !!game.maze && 'The original maze is always the same.';
  return {
    difficulty:
      kind === 'ladder' || kind === 'daily'
        ? `The ${kind} sets the pirate's pace.`
        : mode === 'solo' && 'No pirate when you sail alone.',
    fresh:
      (kind === 'daily' || kind === 'given') && 'This race has one maze. For others, choose Quick.',
    hint: !!game.sight && 'There are no hints in fog.',
    size: original,
    loops: original,
    sea: original,
  };
}

/**
 * @param {Plan} plan
 * @param {AbortSignal} [signal]
 */
export async function drawSetup(plan, signal) {
  const { kind } = plan;
  const listed = kind === 'ladder' || kind === 'daily';
  drawSwitches(plan);
  if (listed) {
    const { drawPanel } = await (kind === 'daily' ? import('./daily.js') : import('./ladder.js'));
    signal?.throwIfAborted();
    showIf({ recipe: false, records: true });
    drawPanel(plan);
  } else {
    showIf({ recipe: true, records: false });
  }
}

/** @param {Plan} plan */
export function drawSwitches(plan) {
  const { kind, mode } = plan;
  const { size, generator, loops, sight, sea = [], muted } = options.get();
  const reasons = whyUnavailable(plan);
  for (const [intent, value] of Object.entries({ size, generator, loops, sight })) {
    markChosen({ [intent]: kind === 'quick' && !reasons[intent] ? value : '' });
  }
  markChosen({ quick: kind, ladder: kind, daily: kind, mode, sound: muted ? '' : 'on' });
  setTexts({ 'recipe-note': reasons.size || '', 'pace-note': reasons.difficulty || '' });
  for (const button of document.querySelectorAll('button')) {
    const { intent = '' } = button.dataset;
    if (intent in reasons) {
      // Unlike a disabled button, this one can be pressed to hear why.
      button.setAttribute('aria-disabled', `${!!reasons[intent]}`);
      button.title = reasons[intent] || '';
    }
    if (intent === 'sea') {
      button.setAttribute(
        'aria-pressed',
        `${kind === 'quick' && !reasons.sea && sea.includes(button.value)}`,
      );
    }
  }
}
