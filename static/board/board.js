// Draws a scene on a canvas, and asks for frames only while something moves.
import { byId, reducedMotion } from '../lib/dom.js';
import { art, onDemand } from './art.js';
import { SHORE, aim } from './camera.js';
import { Pen, disc, stamp } from './pen.js';
import { Glide, drawPiece } from './pieces.js';
import { STEPS, sameCell } from './scene.js';
import { Terrain } from './terrain.js';
import { drawTracks } from './tracks.js';
/** @import { Cell } from '../lib/types.js' */
/** @import { Camera } from './camera.js' */
/** @import { Scene } from './scene.js' */

const COINS_MS = 1100;
const FRAME_MS = 16;
const SMALLEST_PIECE = 24;
const dark = matchMedia('(prefers-color-scheme: dark)');
const effects = onDemand(() => import('./effects.js'));

export class Board {
  /** @type {Camera | null} The last frame's. */
  camera = null;
  /** @type {{cell: number, focus: Cell} | null} Where the visitor has zoomed to. */
  lens = null;
  #terrain = new Terrain();
  /** @type {Map<string, Glide>} */
  #glides = new Map();
  /** @type {Scene | null} */
  #scene = null;
  #frameRequested = false;
  #sinceWin = 0;
  #smallestCell;

  /**
   * @param {AbortSignal} signal
   * @param {number} [smallestCell] In CSS pixels. A maze that needs smaller ones scrolls.
   */
  constructor(signal, smallestCell = 14, canvas = byId('board', HTMLCanvasElement)) {
    const redraw = () => this.#requestFrame();
    const resizes = new ResizeObserver(redraw);
    this.canvas = canvas;
    this.#smallestCell = smallestCell;
    resizes.observe(this.canvas);
    signal.addEventListener('abort', () => resizes.disconnect());
    dark.addEventListener('change', redraw, { signal });
    art.addEventListener('load', redraw, { signal });
  }

  /** @param {Scene} scene */
  show(scene) {
    if (scene !== this.#scene) {
      this.#glides.clear();
    }
    if (scene.rows !== this.#scene?.rows || scene.cols !== this.#scene.cols) {
      this.lens = null;
    }
    this.#scene = scene;
    const rival = scene.rival ?? scene.friends[0]?.position ?? '';
    Object.assign(this.canvas.dataset, { player: scene.player, rival, ghost: scene.ghost ?? '' });
    this.#requestFrame();
  }

  /** @param {Board['lens']} lens */
  look(lens) {
    this.lens = lens;
    if (lens && this.#scene) {
      // Both fingers of a pinch move before the next frame.
      this.camera = aim(this.canvas, this.#scene, lens.focus, this.#smallestCell, lens.cell);
    }
    this.#requestFrame();
  }

  /**
   * Knocks the player's ship against a wall.
   * @param {number} action
   */
  bump(action) {
    const glide = this.#glides.get('player');
    if (glide) {
      glide.at = [glide.at[0] + STEPS[action][0] * 0.4, glide.at[1] + STEPS[action][1] * 0.4];
    }
  }

  /**
   * @param {MouseEvent} event
   * @returns {Cell} May lie outside the maze.
   */
  cellAt({ offsetX, offsetY }) {
    const { cell, x, y } = this.camera ?? { cell: 1, x: Infinity, y: Infinity };
    const along = (/** @type {number} */ pixels) => Math.floor(pixels / cell);
    return [along(offsetY * devicePixelRatio - y), along(offsetX * devicePixelRatio - x)];
  }

  /** @param {number} [since] When the frame before was drawn, if things are in motion. */
  #requestFrame(since) {
    if (this.#frameRequested) {
      return;
    }
    this.#frameRequested = true;
    requestAnimationFrame((now) => {
      const elapsed = reducedMotion.matches ? Infinity : since ? now - since : FRAME_MS;
      this.#frameRequested = false;
      if (this.#scene && this.canvas.clientHeight && this.#draw(this.#scene, elapsed)) {
        this.#requestFrame(now);
      }
    });
  }

  /**
   * @param {Scene} scene
   * @param {number} elapsed
   * @returns {boolean} Whether anything is still moving.
   */
  #draw(scene, elapsed) {
    const player = this.#glide('player', scene.player, elapsed);
    const camera = this.#clear(scene, this.lens?.focus ?? scene.cursor ?? player.at);
    const pen = new Pen(this.canvas, getComputedStyle(this.canvas), camera);
    const size = Math.max(1.02, (SMALLEST_PIECE * devicePixelRatio) / camera.cell);
    this.#drawChart(pen, scene, camera);
    this.#drawTreasure(pen, scene.target, camera, size);
    const ghost = scene.ghost && this.#glide('ghost', scene.ghost, elapsed);
    if (ghost) {
      pen.context.globalAlpha = 0.45;
      drawPiece(pen, 'ship', ghost, size);
      pen.context.globalAlpha = 1;
    }
    const rivalsMoving = this.#drawRivals(pen, scene, size, elapsed);
    drawPiece(pen, 'ship', player, size);
    this.#sinceWin = scene.won ? this.#sinceWin + elapsed : 0;
    const cheering = scene.won && this.#sinceWin < COINS_MS;
    if (cheering) {
      effects()?.drawCoins(pen, scene.target, this.#sinceWin / COINS_MS);
    }
    return cheering || rivalsMoving || player.moving || !!ghost?.moving;
  }

  /**
   * Setting a canvas's size also wipes it.
   * @param {Scene} scene
   * @param {Cell} focus
   */
  #clear(scene, focus) {
    this.canvas.width = Math.round(this.canvas.clientWidth * devicePixelRatio);
    this.canvas.height = Math.round(this.canvas.clientHeight * devicePixelRatio);
    this.camera = aim(this.canvas, scene, focus, this.#smallestCell, this.lens?.cell);
    return this.camera;
  }

  /**
   * @param {Pen} pen
   * @param {Cell} at
   * @param {Camera} camera
   * @param {number} size
   */
  #drawTreasure(pen, at, { cell, x, y }, size) {
    const [top, left] = [-y / cell - 0.5, -x / cell - 0.5];
    const [bottom, right] = [top + this.canvas.height / cell, left + this.canvas.width / cell];
    if (at[0] > top && at[0] < bottom && at[1] > left && at[1] < right) {
      pen.fill('glow', stamp(disc(0.72), [at]));
      drawPiece(pen, 'chest', { at }, size);
    } else {
      effects()?.drawPointer(pen, at, { top, left, bottom, right }, size);
    }
  }

  /**
   * @param {Pen} pen
   * @param {Scene} scene
   * @param {Camera} camera
   */
  #drawChart(pen, scene, camera) {
    const border = new Path2D();
    const inset = SHORE - 0.1;
    border.roundRect(
      -0.5 - inset,
      -0.5 - inset,
      scene.cols + 2 * inset,
      scene.rows + 2 * inset,
      0.3,
    );
    pen.context.save();
    pen.context.clip(border);
    this.#terrain.draw(pen, scene, camera);
    pen.context.restore();
    pen.stroke('frame', 0.2, border);
    pen.context.lineCap = 'butt';
    pen.stroke('sand', 0.09, border, [0.5, 0.5]);
    pen.context.lineCap = 'round';
    scene.overlay?.(pen, camera);
    drawTracks(pen, scene, camera);
  }

  /**
   * @param {Pen} pen
   * @param {Scene} scene
   * @param {number} size
   * @param {number} elapsed
   */
  #drawRivals(pen, { rival, friends, player }, size, elapsed) {
    const ships = rival ? [{ name: '', position: rival }] : friends;
    return ships
      .map(({ name, position }) => {
        // A ship on the player's cell draws aside, so that both can be seen.
        const aside = sameCell(position, player) ? 0.3 : 0;
        const glide = this.#glide(
          `rival ${name}`,
          [position[0] - aside, position[1] - aside],
          elapsed,
        );
        drawPiece(pen, 'rival', glide, size * 0.92);
        if (name) {
          effects()?.drawName(pen, name, glide.at);
        }
        return glide.moving;
      })
      .includes(true);
  }

  /**
   * @param {string} piece
   * @param {Cell} goal
   * @param {number} elapsed
   */
  #glide(piece, goal, elapsed) {
    const glide = this.#glides.get(piece) ?? new Glide(goal);
    this.#glides.set(piece, glide);
    glide.approach(goal, elapsed);
    return glide;
  }
}
