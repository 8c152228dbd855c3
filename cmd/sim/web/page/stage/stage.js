/** @import {Scene, Vec} from '../types.js' */
import { find } from '../dom.js';
import { Camera } from './camera.js';
import { Effects } from './effects.js';
import { pick } from './geometry.js';
import { watchGestures } from './gestures.js';
import { drawBrackets, drawGrid, paint } from './paint.js';
import { COLOR, Pen } from './pen.js';
import { Signs } from './signs.js';

const PICK_PIXELS = 8;
const LABEL_PIXELS = 150;
const READABLE_SCALE = 0.02;

/** The top-down view, for the playground and the viewer alike. It draws only when something has changed. */
export class Stage {
  canvas = find('map', HTMLCanvasElement);
  camera = new Camera();
  effects = new Effects();
  signs = new Signs();
  /** The id of what was clicked, or 0. */
  selected = 0;
  /** @type {[number, number] | undefined} Where the pointer last was, in pixels. */
  pointer;
  /** @type {() => Scene} */
  scene = () => ({ things: [], actors: [], rules: { barrierMargin: 0, barrierThickness: 0 } });
  /** Whether the scene moves between calls of `redraw`. */
  live = false;
  onSelect = () => {};

  #pen = new Pen(this.canvas, this.camera);
  #due = false;

  constructor() {
    watchGestures(this);
    new ResizeObserver(() => this.#draw()).observe(this.canvas);
  }

  redraw() {
    if (this.#due) return;
    this.#due = true;
    requestAnimationFrame(() => {
      this.#due = false;
      this.#draw();
    });
  }

  /**
   * Shows everything. Given a point, it shows the ground there instead if everything would be too small to read.
   * @param {Vec} [focus]
   */
  fit(focus) {
    const { things, actors } = this.scene();
    this.#measure();
    this.camera.fit([...things, ...actors]);
    if (focus && this.camera.scale < READABLE_SCALE) Object.assign(this.camera, { x: focus[0], z: focus[2], scale: 1.5 * READABLE_SCALE });
    this.redraw();
  }

  /** @param {number} id */
  select(id) {
    this.selected = id;
    this.onSelect();
    this.redraw();
  }

  /**
   * Returns the object or the actor at a pixel.
   * @param {number} left
   * @param {number} top
   */
  under(left, top) {
    const { things, actors } = this.scene();
    return pick([...things, ...actors], this.camera.toGround(left, top), PICK_PIXELS / this.camera.scale);
  }

  #measure() {
    Object.assign(this.camera, { width: this.canvas.clientWidth, height: this.canvas.clientHeight });
  }

  #draw() {
    this.#measure();
    const [pen, camera, all] = [this.#pen, this.camera, this.scene()];
    const border = LABEL_PIXELS / camera.scale;
    const things = all.things.filter(({ at, size, triggerSize }) =>
      camera.sees(at, border + Math.max(1.5 * size[0] + size[2], triggerSize[0] + triggerSize[2])));
    const actors = all.actors.filter(({ at, size, radius }) => camera.sees(at, border + radius + size[0] + size[2]));
    const scene = { ...all, things, actors };
    pen.clear();
    drawGrid(pen);
    paint(pen, scene);
    for (const shape of [...things, ...actors]) {
      if (shape.id === this.selected) drawBrackets(pen, shape, COLOR.ink);
      else if (shape.id === scene.usable) drawBrackets(pen, shape, COLOR.good);
    }
    this.signs.show(things, camera);
    const fading = this.effects.draw(pen, scene);
    if (this.live && (fading || things.some(({ open, progress }) => progress !== Number(open)))) this.redraw();
  }
}
