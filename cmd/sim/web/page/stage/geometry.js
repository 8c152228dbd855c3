/** @import {Actor, Thing, Vec} from '../types.js' */

/** @typedef {{at: Vec, yaw: number}} Frame */
/** @typedef {{west: number, east: number, north: number, south: number}} Area */
/** @typedef {Frame & {size: Vec, radius?: number}} Shape */

/** @param {number} yaw */
export const radians = (yaw) => (yaw / 65536) * 2 * Math.PI;

/**
 * Returns where a point of a frame lies in the world. A quarter turn takes local +Z to world +X.
 * @param {Frame} frame
 * @param {Vec} point
 * @returns {Vec}
 */
export function toWorld({ at, yaw }, [x, y, z]) {
  const [sin, cos] = [Math.sin(radians(yaw)), Math.cos(radians(yaw))];
  return [at[0] + x * cos + z * sin, at[1] + y, at[2] - x * sin + z * cos];
}

/**
 * Returns the width and depth of what something covers on the ground.
 * @param {Shape} shape
 * @returns {[number, number]}
 */
const footprint = (shape) => (shape.radius ? [2 * shape.radius, 2 * shape.radius] : [shape.size[0], shape.size[2]]);

/**
 * Returns how far something's footprint reaches from its position, along X and along Z.
 * @param {Shape} shape
 * @returns {[number, number]}
 */
export function extent(shape) {
  const [width, depth] = footprint(shape);
  const [sin, cos] = [Math.abs(Math.sin(radians(shape.yaw))), Math.abs(Math.cos(radians(shape.yaw)))];
  return [(width * cos + depth * sin) / 2, (width * sin + depth * cos) / 2];
}

/**
 * Returns the least area that holds some shapes, or the ground about the origin if there are none.
 * @param {Shape[]} shapes
 * @returns {Area}
 */
export function boundsOf(shapes) {
  if (shapes.length === 0) return { west: -1, east: 1, north: -1, south: 1 };
  let [west, east, north, south] = [Infinity, -Infinity, Infinity, -Infinity];
  for (const shape of shapes) {
    const [x, z] = extent(shape);
    [west, east] = [Math.min(west, shape.at[0] - x), Math.max(east, shape.at[0] + x)];
    [north, south] = [Math.min(north, shape.at[2] - z), Math.max(south, shape.at[2] + z)];
  }
  return { west, east, north, south };
}

/**
 * Returns what a point is on or near. The smallest wins, so that a door can be picked out of its wall.
 * @template {Thing | Actor} T
 * @param {T[]} shapes
 * @param {Vec} point
 * @param {number} slack
 */
export function pick(shapes, point, slack) {
  const area = (/** @type {T} */ shape) =>
    ('kind' in shape && shape.kind === 'wall' ? Number.MAX_SAFE_INTEGER : footprint(shape)[0] * footprint(shape)[1]);
  const covers = (/** @type {T} */ shape) => {
    const [x, , z] = toWorld({ at: [0, 0, 0], yaw: -shape.yaw }, [point[0] - shape.at[0], 0, point[2] - shape.at[2]]);
    const [width, depth] = footprint(shape);
    return Math.abs(x) <= width / 2 + slack && Math.abs(z) <= depth / 2 + slack;
  };
  return shapes.filter(covers).sort((a, b) => area(a) - area(b))[0];
}
