/** @import {Vec} from '../types.js' */
/** @import {Area} from './geometry.js' */

/** The least at which signs can be read without burying the map. */
export const READABLE_SCALE = 0.02;

const LEAST_SCALE = 0.00000005;
const MOST_SCALE = 0.4;
const MOST_FITTED_SCALE = 0.07;
const FIT_BORDER = 44;

/** Maps the ground to the screen, in CSS pixels: X runs right and Z down, as in a level editor. */
export class Camera {
  x = 0;
  z = 0;
  /** Pixels to the millimetre. */
  scale = 0.04;
  width = 0;
  height = 0;

  /**
   * @param {Vec} point
   * @returns {[number, number]}
   */
  toScreen([x, , z]) {
    return [(x - this.x) * this.scale + this.width / 2, (z - this.z) * this.scale + this.height / 2];
  }

  /**
   * @param {number} left
   * @param {number} top
   * @returns {Vec}
   */
  toGround(left, top) {
    return [(left - this.width / 2) / this.scale + this.x, 0, (top - this.height / 2) / this.scale + this.z];
  }

  /**
   * Reports whether anything within a distance of a point could be on the screen.
   * @param {Vec} point
   * @param {number} distance
   */
  sees([x, , z], distance) {
    return Math.abs(x - this.x) - distance < this.width / 2 / this.scale && Math.abs(z - this.z) - distance < this.height / 2 / this.scale;
  }

  /**
   * Drags the ground by a number of pixels.
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    this.x -= right / this.scale;
    this.z -= down / this.scale;
  }

  /**
   * Zooms about a pixel, which keeps showing the same ground.
   * @param {number} factor
   */
  zoom(factor, left = this.width / 2, top = this.height / 2) {
    const ground = this.toGround(left, top);
    this.scale = Math.max(LEAST_SCALE, Math.min(this.scale * factor, MOST_SCALE));
    const [movedLeft, movedTop] = this.toScreen(ground);
    this.pan(left - movedLeft, top - movedTop);
  }

  /**
   * Pans no more than it takes to keep a point away from the edges.
   * @param {Vec} point
   */
  follow(point) {
    const [left, top] = this.toScreen(point);
    const border = Math.min(this.width, this.height) / 5;
    this.pan(Math.max(border, Math.min(left, this.width - border)) - left, Math.max(border, Math.min(top, this.height - border)) - top);
  }

  /**
   * Shows the whole of an area, with some pixels to spare.
   * @param {Area} area
   */
  fit({ west, east, north, south }, border = Math.min(FIT_BORDER, this.width / 16)) {
    [this.x, this.z] = [(west + east) / 2, (north + south) / 2];
    const scale = Math.min((this.width - 2 * border) / (east - west), (this.height - 2 * border) / (south - north));
    this.scale = Math.max(LEAST_SCALE, Math.min(scale || 0, MOST_FITTED_SCALE));
  }

  /** @param {Area} area */
  shows({ west, east, north, south }) {
    return this.sees([west, 0, north], 0) && this.sees([east, 0, south], 0);
  }
}
