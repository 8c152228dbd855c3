/** @import {Scene, ServerEvent, Vec} from '../types.js' */
/** @import {Pen} from './pen.js' */
import { inWords } from '../dom.js';
import { COLOR } from './pen.js';

const MAX_EFFECTS = 200;

/** @typedef {(pen: Pen, age: number, scene: Scene) => void} Draw Its age runs from 0 to 1. */

/** Marks that fade: shots, noises and denials. */
export class Effects {
  /** @type {{start: number, seconds: number, draw: Draw, isDenial: boolean}[]} */
  #live = [];

  /** @type {number | undefined} In the viewer, the seconds into the recording. Otherwise effects fade by the wall clock. */
  frozenAt;

  clock() {
    return this.frozenAt ?? performance.now() / 1000;
  }

  clear() {
    this.#live = [];
  }

  clearDenials() {
    this.#live = this.#live.filter(({ isDenial }) => !isDenial);
  }

  /**
   * @param {Vec} from
   * @param {Vec} to
   */
  shot(from, to) {
    this.#add(this.clock(), 0.3, (pen) => {
      pen.atPixel(0, 0);
      pen.line({ stroke: COLOR.ink, width: 1.5 }, pen.camera.toScreen(from), pen.camera.toScreen(to));
    });
  }

  /**
   * @param {number} target
   * @param {string} reason
   */
  denial(target, reason, start = this.clock()) {
    this.#add(start, 2, (pen, age, { things }) => {
      const thing = things.find(({ id }) => id === target);
      if (!thing) return;
      const [left, top] = pen.camera.toScreen(thing.at);
      pen.atPixel(left, top - 32 - 24 * age);
      pen.label(inWords(reason), COLOR.bad, 14);
    }, true);
  }

  /**
   * Shows the noise or the impact that an event reports, if any.
   * @param {ServerEvent} event
   */
  ripple({ event, at = [0, 0, 0], radius = 500 }, start = this.clock()) {
    if (event !== 'noise' && event !== 'shot_stopped') return;
    this.#add(start, 0.6, (pen, age) => {
      pen.enter({ at, yaw: 0 });
      pen.disc(event === 'noise' ? { stroke: `${COLOR.faint}50` } : { stroke: COLOR.bad, width: 2 }, radius * Math.sqrt(age + 0.02));
    });
  }

  /**
   * Draws the effects, and reports whether they need drawing again.
   * @param {Pen} pen
   * @param {Scene} scene
   */
  draw(pen, scene) {
    const now = this.clock();
    this.#live = this.#live.filter(({ start, seconds }) => now < start + seconds);
    for (const { start, seconds, draw } of this.#live) {
      const age = (now - start) / seconds;
      pen.context.globalAlpha = 1 - age ** 3;
      draw(pen, age, scene);
    }
    pen.context.globalAlpha = 1;
    return this.#live.length > 0 && this.frozenAt === undefined;
  }

  /**
   * @param {number} start
   * @param {number} seconds
   * @param {Draw} draw
   */
  #add(start, seconds, draw, isDenial = false) {
    if (this.#live.push({ start, seconds, draw, isDenial }) > MAX_EFFECTS) this.#live.shift();
  }
}
