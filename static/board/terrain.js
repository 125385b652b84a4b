// Sea, islands and fog. They are painted in panels and kept, so a frame costs a few copies.
import { art, picture } from './art.js';
import { cellsIn, clamp } from './camera.js';
import { Pen, SQUARE, disc, lines, stamp } from './pen.js';
import { DOOR, OPEN, TILE_NAMES, UNSEEN, WALL } from './tiles.js';
/** @import { Cell } from '../lib/types.js' */
/** @import { Area, Camera } from './camera.js' */
/** @import { Scene } from './scene.js' */

const PANEL_PIXELS = 192;
const DETAILED_FROM_PIXELS = 9;
const DOT = new Path2D('M0 0h.01');
const WAVE = new Path2D('M-.22 0q.055.07.11 0q.055.07.11 0q.055.07.11 0');
const CHOP = new Path2D(
  'M-.3-.1l.15-.15l.15.15l.15-.15l.15.15M-.3.25l.15-.15l.15.15l.15-.15l.15.15',
);
const CLOUD = new Path2D(
  'M-.7.2h1.3a.24.24 0 0 0-.1-.45a.36.36 0 0 0-.66-.13a.26.26 0 0 0-.42.2a.2.2 0 0 0-.12.38',
);
const PEAK = new Path2D('M-.25.16L-.06-.2L.05-.01L.12-.1L.26.16z');
const THICKET = new Path2D('M-.16.13a.1.1 0 0 1 0-.2a.14.14 0 0 1 .27 0a.1.1 0 0 1 .05.2z');
const PALM = new Path2D(
  'M-.04.24Q.04.08 0-.08Q-.14-.16-.23-.02M0-.08Q.15-.15.23 0M0-.08Q-.06-.24-.18-.21M0-.08Q.08-.24.19-.2',
);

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
    pen.fill('fog', stamp(SQUARE, only(UNSEEN)));
  } else {
    pen.stroke('wave', 0.012, stamp(SQUARE, only(OPEN)));
    if (scene.choppy) {
      pen.stroke('chop', 0.06, stamp(CHOP, only(OPEN)));
    } else {
      pen.stroke('wave', 0.035, stamp(WAVE, scatter(only(OPEN), 0, 0.2)));
    }
    paintIslands(pen, scene, only(WALL));
    paintGreenery(
      pen,
      only(WALL).filter((at) => scene.contains(at)),
    );
    paintFog(
      pen,
      near.filter((at) => scene.at(nearestInside(scene, at)) === UNSEEN),
    );
  }
  near.forEach((at) => paintObject(pen, scene, at));
  return panel;
}

/**
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {Cell} at
 */
function paintObject({ context }, scene, [row, col]) {
  const code = scene.at([row, col]);
  const image = code > OPEN && picture(TILE_NAMES[code]);
  if (image) {
    // A boom lies across its channel.
    const upright = code === DOOR && scene.at([row, col - 1]) && scene.at([row, col + 1]);
    context.save();
    context.translate(col, row);
    context.rotate(upright ? Math.PI / 2 : 0);
    context.drawImage(image, -0.5, -0.5, 1, 1);
    context.restore();
  }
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

/**
 * @param {Pen} pen
 * @param {Cell[]} unseen
 */
function paintFog(pen, unseen) {
  pen.fill('fog-edge', stamp(disc(0.76), unseen));
  pen.fill('fog', stamp(disc(0.72), unseen));
  const clouds = stamp(
    CLOUD,
    scatter(
      unseen.filter(([row, col]) => row % 2 && (col + row) % 3 === 0),
      0,
      0.6,
    ),
  );
  pen.stroke('fog-edge', 0.06, clouds);
  pen.fill('cloud', clouds);
}

/**
 * @param {Scene} scene
 * @param {Cell} cell
 * @returns {Cell}
 */
function nearestInside({ rows, cols }, [row, col]) {
  return [clamp(row, 0, rows - 1), clamp(col, 0, cols - 1)];
}

/**
 * A number from 0 to 1 that looks random but is always the same for a cell.
 * @param {Cell} cell
 */
function lot([row, col]) {
  return Math.abs(Math.sin(row * 91.7 + col * 47.3 + 1) * 9871) % 1;
}

/**
 * @param {Cell[]} cells
 * @param {number} from
 * @param {number} to
 */
function scatter(cells, from, to) {
  return cells.filter((cell) => lot(cell) >= from && lot(cell) < to).map(wobbled);
}

/**
 * A point a little off the cell's centre, so that coasts look drawn by hand.
 * @param {Cell} cell
 * @returns {Cell}
 */
function wobbled(cell) {
  const angle = lot(cell) * 100;
  return [cell[0] + Math.sin(angle) * 0.05, cell[1] + Math.cos(angle) * 0.05];
}
