/** @import {Scene} from '../types.js' */
/** @import {Area} from './geometry.js' */
/** @import {Stage} from './stage.js' */
import { find, make } from '../dom.js';
import { Camera } from './camera.js';
import { isSlab } from './floors.js';
import { dotColor } from './paint.js';
import { COLOR, Pen } from './pen.js';

const LONGEST_SIDE = 200;
const BORDER = 6;

/** The small picture of the whole map, which is there whenever the stage shows only a part. */
export class Overview {
  #canvas = find('overview', HTMLCanvasElement);
  #camera = new Camera();
  #pen = new Pen(this.#canvas, this.#camera);
  /** Holds the objects, so that they are not drawn again for each frame. */
  #backdrop = new Pen(make('canvas'), this.#camera);
  /** @type {Area | undefined} What the backdrop was drawn for. */
  #bounds;

  /** @param {Stage} stage */
  constructor(stage) {
    const look = (/** @type {PointerEvent} */ { offsetX, offsetY }) => {
      [stage.camera.x, , stage.camera.z] = this.#camera.toGround(offsetX, offsetY);
      stage.redraw();
    };
    this.#canvas.addEventListener('pointerdown', (event) => {
      this.#canvas.setPointerCapture(event.pointerId);
      look(event);
    });
    this.#canvas.addEventListener('pointermove', (event) => this.#canvas.hasPointerCapture(event.pointerId) && look(event));
  }

  /**
   * @param {Scene} scene
   * @param {Area} bounds Of the map. It is another object whenever the things in the scene are others.
   * @param {Camera} main
   */
  show({ things, actors, you }, bounds, main) {
    this.#canvas.hidden = main.shows(bounds);
    if (this.#canvas.hidden) return;
    if (bounds !== this.#bounds) this.#drawBackdrop(things, bounds, Math.min(LONGEST_SIDE, main.width / 4, main.height / 3.5));
    const [pen, camera] = [this.#pen, this.#camera];
    pen.clear();
    pen.context.drawImage(this.#backdrop.context.canvas, 0, 0, camera.width, camera.height);
    for (const { id, at, class: kind } of actors) pen.disc({ fill: id === you ? COLOR.good : COLOR[kind] }, id === you ? 3 : 2, ...camera.toScreen(at));
    const [width = 0, height = 0] = [main.width, main.height].map((pixels) => Math.max(6, (pixels * camera.scale) / main.scale));
    pen.box({ fill: `${COLOR.ink}14`, stroke: COLOR.ink }, width, height, ...camera.toScreen([main.x, 0, main.z]));
  }

  /**
   * @param {Scene['things']} things
   * @param {Area} bounds
   * @param {number} side The longest, in pixels.
   */
  #drawBackdrop(things, bounds, side) {
    const [pen, camera] = [this.#backdrop, this.#camera];
    const aspect = (bounds.east - bounds.west) / (bounds.south - bounds.north);
    camera.width = Math.round(side * Math.min(aspect, 1)) + 2 * BORDER;
    camera.height = Math.round(side / Math.max(aspect, 1)) + 2 * BORDER;
    camera.fit(bounds, BORDER - 1);
    Object.assign(this.#canvas.style, { width: `${camera.width}px`, height: `${camera.height}px` });
    pen.clear();
    for (const wall of things.filter((thing) => thing.kind === 'wall' && !isSlab(thing))) {
      pen.enter(wall);
      pen.box({ fill: COLOR.wall, stroke: COLOR.wall, width: 0.5 }, wall.size[0], wall.size[2]);
    }
    pen.atPixel(0, 0);
    for (const thing of things.filter(({ kind }) => kind !== 'wall')) pen.disc({ fill: dotColor(thing) }, 1.5, ...camera.toScreen(thing.at));
    this.#bounds = bounds;
  }
}
