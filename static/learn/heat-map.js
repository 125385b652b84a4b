// Draws a policy on the water: each cell's number as a tint, and its action as an arrow.
import { cellsIn } from '../board/camera.js';
import { SQUARE, disc, stamp } from '../board/pen.js';
/** @import { Scene } from '../board/scene.js' */
/** @import { Pen } from '../board/pen.js' */
/** @import { Cell } from '../lib/types.js' */
/** @import { Grids } from './types.js' */

const TINTS = 8;
const STRONGEST_TINT = 0.7;
/** In CSS pixels. */
const ARROWS_FROM = 9;
const FIGURES_FROM = 52;
const FONT_SCALE = 100;

const ARROWS = Object.entries({
  L: new Path2D('M.2 0h-.4m.16-.15l-.16.15l.16.15'),
  U: new Path2D('M0 .2v-.4m-.15.16l.15-.16l.15.16'),
  R: new Path2D('M-.2 0h.4m-.16-.15l.16.15l-.16.15'),
  D: new Path2D('M0-.2v.4m-.15-.16l.15.16l.15-.16'),
});
const CROSS = new Path2D('M.22-.42l.2.2m0-.2l-.2.2');

/**
 * @typedef {object} Heat
 * @property {Grids} grids
 * @property {[lowest: number, highest: number]} range
 * @property {boolean} chances The numbers are chances of winning, and a cross marks each 0.
 */

/**
 * @param {Grids} grids
 * @returns {Heat['range']}
 */
export function rangeOf({ values }) {
  const numbers = values.flat().filter((value) => value !== null);
  return [numbers.reduce((a, b) => Math.min(a, b)), numbers.reduce((a, b) => Math.max(a, b))];
}

/**
 * @param {number} value
 * @param {boolean} chance
 */
export function figureOf(value, chance) {
  if (!chance) {
    return value.toFixed(Math.abs(value) < 10 ? 2 : 1);
  }
  // Only a certainty may read as one.
  return `${value % 1 ? Math.min(Math.max(Math.round(value * 100), 1), 99) : value * 100}%`;
}

/**
 * @param {Scene} scene
 * @param {Cell} start
 * @param {Heat | null} heat
 * @returns {Scene['overlay']}
 */
export function overlayOf(scene, start, heat) {
  return (pen, { area, cell }) => {
    const size = cell / devicePixelRatio;
    if (heat) {
      const { values } = heat.grids;
      const cells = cellsIn(area).filter(
        ([row, col]) => scene.contains([row, col]) && values[row][col] !== null,
      );
      drawTints(pen, heat, cells);
      if (size >= ARROWS_FROM) {
        drawArrows(pen, heat, cells, size >= FIGURES_FROM ? -0.12 : 0);
      }
      if (size >= FIGURES_FROM) {
        drawFigures(pen, heat, cells);
      }
    }
    pen.stroke('player', 0.07, stamp(disc(0.45), [start]));
  };
}

/**
 * @param {Pen} pen
 * @param {Heat} heat
 * @param {Cell[]} cells
 */
function drawTints(pen, { grids, range: [lowest, highest] }, cells) {
  /** @type {Cell[][]} From the coldest to the warmest. */
  const bands = Array.from({ length: 2 * TINTS + 1 }, () => []);
  for (const [row, col] of cells) {
    const share = (Number(grids.values[row][col]) - lowest) / (highest - lowest);
    bands[Number.isNaN(share) ? TINTS : Math.round(share * 2 * TINTS)].push([row, col]);
  }
  for (const [index, band] of bands.entries()) {
    pen.context.globalAlpha = (STRONGEST_TINT * Math.abs(index - TINTS)) / TINTS;
    pen.fill(index < TINTS ? 'rival' : 'gold', stamp(SQUARE, band));
  }
  pen.context.globalAlpha = 1;
}

/**
 * A cell whose actions are all worth the same has nothing to say yet, and gets no arrow.
 * @param {Pen} pen
 * @param {Heat} heat
 * @param {Cell[]} cells
 * @param {number} shift Down the cell.
 */
function drawArrows(pen, { grids, chances }, cells, shift) {
  const decided = cells.filter(([row, col]) => new Set(grids.actionValues?.[row][col]).size !== 1);
  const arrows = new Path2D();
  for (const [letter, arrow] of ARROWS) {
    const going = decided.filter(([row, col]) => grids.policy[row][col] === letter);
    arrows.addPath(stamp(arrow, going), { f: shift });
  }
  const lost = stamp(
    CROSS,
    cells.filter(([row, col]) => chances && grids.values[row][col] === 0),
  );
  pen.stroke('card', 0.16, arrows);
  pen.stroke('ink', 0.07, arrows);
  pen.stroke('card', 0.16, lost);
  pen.stroke('player', 0.08, lost);
}

/**
 * Browsers draw a font of less than a pixel badly, so the figures are set large and scaled down.
 * @param {Pen} pen
 * @param {Heat} heat
 * @param {Cell[]} cells
 */
function drawFigures({ context, theme }, { grids, chances }, cells) {
  context.save();
  context.scale(1 / FONT_SCALE, 1 / FONT_SCALE);
  context.setLineDash([]);
  context.font = `600 ${0.21 * FONT_SCALE}px system-ui, sans-serif`;
  context.textAlign = 'center';
  context.lineWidth = 0.06 * FONT_SCALE;
  context.strokeStyle = theme.getPropertyValue('--card');
  context.fillStyle = theme.getPropertyValue('--ink');
  for (const [row, col] of cells) {
    const text = figureOf(Number(grids.values[row][col]), chances);
    context.strokeText(text, col * FONT_SCALE, (row + 0.33) * FONT_SCALE);
    context.fillText(text, col * FONT_SCALE, (row + 0.33) * FONT_SCALE);
  }
  context.restore();
}
