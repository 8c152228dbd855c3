/** @import {Thing, Vec} from '../types.js' */
import { boundsOf } from './geometry.js';

/** The least from one floor to the next. */
const STOREY = 2000;
/** What starts no more than this below a floor, such as its slab, belongs to it. */
const SLAB = 500;
/** What is this tall stands on a floor, and what reaches this far above a floor is in the way there. */
const STANDING = 1500;

/**
 * Reports whether a wall is laid flat, as a floor or a roof.
 * @param {Thing} thing
 */
export const isSlab = ({ kind, size }) => kind === 'wall' && size[1] <= SLAB && Math.min(size[0], size[2]) >= 2 * SLAB;

/** The floors of a map, told from the heights that its things stand at. They are numbered from 0, the lowest. */
export class Floors {
  /** @type {number[]} Of each floor. There is always one. */
  heights = [];
  /** Whether one floor lies over another, as in a house and unlike on a hillside. */
  areStacked;

  /** @param {Thing[]} things */
  constructor(things) {
    const fixed = things.filter(({ vehicle }) => !vehicle);
    const standing = fixed.filter(({ size }) => size[1] >= STANDING);
    for (const height of Float64Array.from(standing.length > 0 ? standing : fixed, ({ at }) => at[1]).sort()) {
      if (height >= (this.heights.at(-1) ?? -Infinity) + STOREY) this.heights.push(height);
    }
    if (this.heights.length === 0) this.heights.push(0);
    const areas = this.sort(fixed).map(boundsOf);
    this.areStacked = areas.some((a, i) => {
      const b = areas[i - 1];
      return b && a.west < b.east && b.west < a.east && a.north < b.south && b.north < a.south;
    });
  }

  /** @param {{at: Vec}} shape */
  floorOf({ at }) {
    let [floor, above] = [0, this.heights.length];
    while (above - floor > 1) {
      const middle = (floor + above) >> 1;
      if ((this.heights[middle] ?? 0) <= at[1] + SLAB) floor = middle;
      else above = middle;
    }
    return floor;
  }

  /**
   * Returns what is on each floor.
   * @param {Thing[]} things
   */
  sort(things) {
    /** @type {Thing[][]} */
    const contents = this.heights.map(() => []);
    for (const thing of things) {
      for (let floor = this.floorOf(thing); floor < contents.length && this.isOn(thing, floor); floor++) contents[floor]?.push(thing);
    }
    return contents;
  }

  /**
   * Reports whether something stands on a floor, or reaches up through it.
   * @param {{at: Vec, size: Vec}} shape
   * @param {number} floor
   */
  isOn({ at, size }, floor) {
    const height = this.heights[floor] ?? 0;
    if (floor > 0 && at[1] + SLAB < height) return at[1] + size[1] >= height + STANDING;
    return at[1] + SLAB < (this.heights[floor + 1] ?? Infinity);
  }

  /**
   * Says which floor something is on, if there are several, for the end of a remark.
   * @param {{at: Vec}} shape
   */
  remarkOn(shape) {
    return this.heights.length > 1 ? `, floor ${this.floorOf(shape) + 1}` : '';
  }
}
