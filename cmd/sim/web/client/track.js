/** @import {Place, Vec} from './types.js' */
import { FULL_TURN } from './bytes.js';

// Faster than this, an actor is not drawn passing through the places between.
const TELEPORT_MM_PER_SECOND = 200_000;
const KEPT_SECONDS = 2;

/** @typedef {Place & {time: number}} Sample Its time is in the server's ticks. */

/** An actor's poses from the time being drawn on. It never guesses past the newest. */
export class Track {
  /** @type {Sample[]} Before the newest. */
  #earlier = [];
  #newest;

  /** @param {Sample} first */
  constructor(first) {
    this.#newest = first;
  }

  get newest() {
    return this.#newest;
  }

  /**
   * @param {Sample} sample
   * @param {number} drawn The latest time that has been drawn.
   * @param {number} second The tick rate.
   */
  add(sample, drawn, second) {
    const last = this.#newest;
    this.#newest = { ...sample, time: Math.max(sample.time, last.time) };
    if (sample.time <= last.time) return;
    // An actor that has been drawn standing at its last pose sets off from there, and not from part of the way.
    const setsOff = Math.min(Math.max(last.time, drawn), sample.time);
    const reach = TELEPORT_MM_PER_SECOND * Math.min(1, (sample.time - setsOff + 1) / second);
    const leaves = Math.hypot(...difference(sample.at, last.at)) > reach ? sample.time : setsOff;
    this.#earlier.push(last);
    if (leaves > last.time) this.#earlier.push({ ...last, time: leaves });
    const spent = Math.max(drawn - 1, sample.time - KEPT_SECONDS * second);
    while ((this.#earlier[1]?.time ?? Infinity) <= spent) this.#earlier.shift();
  }

  /**
   * @param {number} time
   * @returns {Place}
   */
  at(time) {
    const samples = [...this.#earlier, this.#newest];
    const next = samples.findIndex((sample) => sample.time > time);
    const [from, to = this.#newest] = [samples[next - 1], samples[next]];
    if (!from) return { at: to.at, yaw: to.yaw };
    const part = (time - from.time) / (to.time - from.time);
    const [x, y, z] = difference(to.at, from.at);
    const shorterTurn = ((to.yaw - from.yaw + 1.5 * FULL_TURN) % FULL_TURN) - FULL_TURN / 2;
    return {
      at: [from.at[0] + x * part, from.at[1] + y * part, from.at[2] + z * part],
      yaw: (from.yaw + shorterTurn * part + FULL_TURN) % FULL_TURN,
    };
  }
}

/**
 * @param {Vec} a
 * @param {Vec} b
 * @returns {Vec}
 */
export const difference = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
