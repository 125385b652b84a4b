// Sea, islands and fog. They are painted in panels and kept, so a frame costs a few copies.
import { art, onDemand } from './art.js';
import { cellsIn } from './camera.js';
import { Pen, SQUARE, lines, stamp } from './pen.js';
import { scatter, wobbled } from './scatter.js';
import { OPEN, UNSEEN, WALL } from './tiles.js';
/** @import { Cell } from '../lib/types.js' */
/** @import { Area, Camera } from './camera.js' */
/** @import { Scene } from './scene.js' */

const PANEL_PIXELS = 192;
const DETAILED_FROM_PIXELS = 9;
const DOT = new Path2D('M0 0h.01');
const WAVE = new Path2D('M-.22 0q.055.07.11 0q.055.07.11 0q.055.07.11 0');
const PEAK = new Path2D('M-.25.16L-.06-.2L.05-.01L.12-.1L.26.16z');
const THICKET = new Path2D('M-.16.13a.1.1 0 0 1 0-.2a.14.14 0 0 1 .27 0a.1.1 0 0 1 .05.2z');
const PALM = new Path2D(
  'M-.04.24Q.04.08 0-.08Q-.14-.16-.23-.02M0-.08Q.15-.15.23 0M0-.08Q-.06-.24-.18-.21M0-.08Q.08-.24.19-.2',
);

const features = onDemand(() => import('./features.js'));

export class Terrain {
  /** @type {Map<string, HTMLCanvasElement>} The last frame's panels, by all that decides their look. */
  #panels = new Map();

  /**
   * @param {Pen} pen
   * @param {Scene} scene
   * @param {Camera} camera
   */
  draw({ context, theme }, scene, { cell, x, y, area }) {
    const span = Math.ceil(PANEL_PIXELS / cell);
    const look = [
      cell,
      scene.rows,
      scene.cols,
      scene.choppy,
      art.loaded,
      theme.getPropertyValue('--sea'),
    ].join();
    const kept = this.#panels;
    this.#panels = new Map();
    context.save();
    context.resetTransform();
    for (let top = Math.floor(area.top / span) * span; top <= area.bottom; top += span) {
      for (let left = Math.floor(area.left / span) * span; left <= area.right; left += span) {
        const near = { top: top - 1, left: left - 1, bottom: top + span, right: left + span };
        const key = [look, top, left, digest(scene, near)].join();
        const panel = kept.get(key) ?? paintPanel(theme, scene, cellsIn(near), span, cell);
        this.#panels.set(key, panel);
        context.drawImage(panel, x + left * cell, y + top * cell);
      }
    }
    context.restore();
  }
}

/**
 * A number that changes with the cells in an area.
 * @param {Scene} scene
 * @param {Area} area
 */
function digest(scene, { top, left, bottom, right }) {
  let sum = 0;
  for (let row = top; row <= bottom; row += 1) {
    for (let col = left; col <= right; col += 1) {
      sum = (sum * 11 + scene.at([row, col]) + 2) % 1000000000039;
    }
  }
  return sum;
}

/**
 * @param {CSSStyleDeclaration} theme
 * @param {Scene} scene
 * @param {Cell[]} near The panel's cells and a ring round them, whose shapes spill into it.
 * @param {number} span
 * @param {number} cell
 */
function paintPanel(theme, scene, near, span, cell) {
  const panel = document.createElement('canvas');
  panel.width = panel.height = span * cell;
  const [top, left] = near[0];
  const pen = new Pen(panel, theme, { cell, x: -(left + 1) * cell, y: -(top + 1) * cell });
  const only = (/** @type {number} */ kind) => near.filter((at) => scene.at(at) === kind);
  pen.fill('sea', new Path2D(`M${left} ${top}h${span + 1}v${span + 1}H${left}z`));
  if (cell < DETAILED_FROM_PIXELS) {
    pen.fill('jungle', stamp(SQUARE, only(WALL)));
  } else {
    pen.stroke('wave', 0.012, stamp(SQUARE, only(OPEN)));
    pen.stroke('wave', 0.035, stamp(WAVE, scatter(only(OPEN), 0, scene.choppy ? 0 : 0.2)));
    paintIslands(pen, scene, only(WALL));
    paintGreenery(
      pen,
      only(WALL).filter((at) => scene.contains(at)),
    );
  }
  pen.fill('fog', stamp(SQUARE, only(UNSEEN)));
  if (scene.choppy || near.some((at) => scene.at(at) > OPEN || scene.at(at) === UNSEEN)) {
    features()?.paintFeatures(pen, scene, near, cell >= DETAILED_FROM_PIXELS);
  }
  return panel;
}

/**
 * Joins neighbouring walls with a thin skeleton; ever narrower round strokes of it make the coast.
 * Walls that meet at a corner get a sandbar, since no ship can pass between them.
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {Cell[]} walls
 */
function paintIslands(pen, scene, walls) {
  const isWall = (/** @type {Cell} */ at) => scene.at(at) === WALL;
  /** @type {(down: number, across: number) => Cell[][]} */
  const joints = (down, across) =>
    walls.flatMap(([row, col]) => {
      /** @type {Cell} */
      const next = [row + down, col + across];
      const bridged = down && across && (isWall([row, next[1]]) || isWall([next[0], col]));
      return isWall(next) && !bridged ? [[wobbled([row, col]), wobbled(next)]] : [];
    });
  const skeleton = lines([...joints(0, 1), ...joints(1, 0)]);
  const sandbars = lines([...joints(1, 1), ...joints(1, -1)]);
  const inland = walls.filter(([top, left]) =>
    cellsIn({ top, left, bottom: top + 1, right: left + 1 }).every(isWall),
  );
  skeleton.addPath(stamp(DOT, walls.map(wobbled)));
  for (const [colour, width] of Object.entries({ shallows: 1.2, coast: 0.98, sand: 0.92 })) {
    pen.stroke(colour, width, skeleton);
    pen.stroke(colour, width - 0.55, sandbars);
  }
  pen.stroke('jungle', 0.7, skeleton);
  pen.fill('jungle', stamp(new Path2D('M0 0h1v1H0z'), inland));
}

/**
 * @param {Pen} pen
 * @param {Cell[]} land
 */
function paintGreenery(pen, land) {
  pen.fill('thicket', stamp(THICKET, scatter(land, 0.42, 0.8)));
  pen.stroke('leaf', 0.055, stamp(PALM, scatter(land, 0, 0.24)));
  pen.fill('peak', stamp(PEAK, scatter(land, 0.24, 0.42)));
}
