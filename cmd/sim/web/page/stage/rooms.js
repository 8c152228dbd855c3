/** @import {Room, Thing} from '../types.js' */
/** @import {Area} from './geometry.js' */
import { isDoor } from '../../client/client.js';
import { isSlab } from './floors.js';
import { boundsOf, toWorld } from './geometry.js';

/** Walls this far apart belong to different buildings, each of which gets a grid of its own. */
const APART = 8000;
const FINEST_CELL = 250;
const MOST_CELLS = 1_000_000;
const LEAST_AREA = 1500 * 1000;
const [FREE, WALL, DOOR, FILLED] = [0, 1, 2, 3];

/**
 * Returns the spaces that one floor's walls and doors enclose. One that is open to the edge of its building
 * counts if a door leads to it and it does not run all the way round.
 * @param {Thing[]} things
 * @param {number} height Of the floor.
 * @returns {Omit<Room, 'name'>[]}
 */
export function roomsOf(things, height) {
  const upright = things.filter((thing) => (thing.kind === 'wall' ? !isSlab(thing) : isDoor(thing.kind) && thing.kind !== 'hatch' && !thing.vehicle));
  return buildingsOf(upright).flatMap((building) => [...spacesIn(building)]).map(({ west, east, north, south }) => ({
    at: [(west + east) / 2, height, (north + south) / 2], size: [east - west, 0, south - north],
  }));
}

/**
 * Cuts a map wherever a strip of empty ground runs right across it.
 * @param {Thing[]} things
 * @returns {Thing[][]}
 */
function buildingsOf(things) {
  const spans = things.map((thing) => ({ thing, ...boundsOf([thing]) }));
  for (const [from, to] of /** @type {const} */ ([['north', 'south'], ['west', 'east']])) {
    /** @type {Thing[][]} */
    const parts = [];
    let reached = -Infinity;
    for (const span of spans.sort((a, b) => a[from] - b[from])) {
      if (span[from] > reached + APART) parts.push([]);
      parts.at(-1)?.push(span.thing);
      reached = Math.max(reached, span[to]);
    }
    if (parts.length > 1) return parts.flatMap(buildingsOf);
  }
  return things.length > 1 ? [things] : [];
}

/**
 * Draws a building on a grid, and floods each space that is left.
 * @param {Thing[]} building
 * @returns {Generator<Area>}
 */
function* spacesIn(building) {
  const { west, east, north, south } = boundsOf(building);
  const cell = Math.max(FINEST_CELL, Math.sqrt(((east - west) * (south - north)) / MOST_CELLS));
  const [columns, rows] = [Math.ceil((east - west) / cell), Math.ceil((south - north) / cell)];
  const grid = new Uint8Array(columns * rows);
  const indexOf = (/** @type {number} */ length, /** @type {number} */ count) => Math.max(0, Math.min(Math.floor(length / cell), count - 1));
  for (const thing of building) {
    const [across = [], through = []] = [thing.size[0], thing.size[2]].map((length) => samples(length, cell / 2));
    for (const x of across) {
      for (const z of through) {
        const point = toWorld(thing, [x, 0, z]);
        grid[indexOf(point[2] - north, rows) * columns + indexOf(point[0] - west, columns)] = thing.kind === 'wall' ? WALL : DOOR;
      }
    }
  }
  for (let start = grid.indexOf(FREE); start >= 0; start = grid.indexOf(FREE, start)) {
    const { left, right, top, bottom, cells, hasDoor } = flood(grid, columns, start);
    const openSides = [left === 0, right === columns - 1, top === 0, bottom === rows - 1].filter(Boolean).length;
    if (cells * cell ** 2 < LEAST_AREA || openSides > (hasDoor ? 2 : 0)) continue;
    yield { west: west + left * cell, east: west + (right + 1) * cell, north: north + top * cell, south: north + (bottom + 1) * cell };
  }
}

/**
 * Returns offsets from the middle of a length, at most a step apart, that stop just inside its ends.
 * @param {number} length
 * @param {number} step
 */
function samples(length, step) {
  const count = Math.ceil(length / step);
  return Array.from({ length: count + 1 }, (_, i) => (i / count - 0.5) * (length - 1));
}

/**
 * Fills the free cells that are joined to one, and measures them.
 * @param {Uint8Array} grid
 * @param {number} columns
 * @param {number} start
 */
function flood(grid, columns, start) {
  const space = { left: Infinity, right: 0, top: Math.floor(start / columns), bottom: 0, cells: 0, hasDoor: false };
  const waiting = [start];
  for (let i; (i = waiting.pop()) !== undefined;) {
    space.hasDoor ||= grid[i] === DOOR;
    if (grid[i] !== FREE) continue;
    grid[i] = FILLED;
    const column = i % columns;
    space.cells++;
    space.left = Math.min(space.left, column);
    space.right = Math.max(space.right, column);
    space.bottom = Math.max(space.bottom, Math.floor(i / columns));
    waiting.push(i - columns, i + columns);
    if (column > 0) waiting.push(i - 1);
    if (column < columns - 1) waiting.push(i + 1);
  }
  return space;
}
