/** @import {Packet} from './decode.js' */
/** @import {Area, Event, Stored} from './types.js' */
import { arrival, changes } from './events.js';
import { isDoor } from './names.js';

/**
 * Applies a packet to the objects that a client holds. It returns the events of those that stay, and the ids
 * for the caller to drop, whether of objects or actors, each with whether it was destroyed.
 * @param {Map<number, Stored>} objects
 * @param {Packet} packet
 * @param {number} now The coming tick.
 * @param {number} regionSize
 * @param {boolean} expectingOwners As for `changes`.
 */
export function apply(objects, packet, now, regionSize, expectingOwners) {
  const named = store(objects, packet, now);
  // Of two entries for an id, the later counts.
  const gone = new Map([
    ...leftOut(objects, packet, named, regionSize),
    ...packet.gone.map((id) => /** @type {const} */ ([id, false])),
    ...packet.destroyed.map((id) => /** @type {const} */ ([id, true])),
  ]);
  /** @type {Event[]} */
  const events = [];
  for (const [id, was] of named) {
    const is = objects.get(id);
    if (!is || gone.has(id)) {
      if (!was) objects.delete(id);
    } else {
      events.push(...(was ? changes(was, is, expectingOwners) : arrival(is)));
    }
  }
  return { events, gone };
}

/**
 * Stores the object, toggle and door records, and returns the earlier state of each object that they name.
 * @param {Map<number, Stored>} objects
 * @param {Packet} packet
 * @param {number} now
 */
function store(objects, packet, now) {
  /** @type {Map<number, Stored | undefined>} */
  const named = new Map();
  const put = (/** @type {Stored} */ object) => {
    if (!named.has(object.id)) named.set(object.id, objects.get(object.id));
    objects.set(object.id, object);
  };
  for (const { remaining, age, hasValues: _, ...object } of packet.objects) {
    put({ ...object, endsAt: now + Math.max(0, remaining - age) });
  }
  for (const { remaining, age, ...motion } of packet.motions) {
    const door = objects.get(motion.id);
    if (door && isDoor(door.kind)) put({ ...door, ...motion, endsAt: now + Math.max(0, (remaining ?? door.swing) - age) });
  }
  return named;
}

/**
 * Yields the objects that the packet removes by not mentioning them.
 * @param {Map<number, Stored>} objects
 * @param {Packet} packet
 * @param {Map<number, Stored | undefined>} named
 * @param {number} regionSize
 * @returns {Generator<[id: number, destroyed: boolean]>}
 */
function* leftOut(objects, { view, pages, objects: records }, named, regionSize) {
  const links = new Set([...named.values()].flatMap((was) => was?.link || []));
  if (!view && pages.length === 0 && links.size === 0) return;
  const listed = new Set(records.map((record) => record.id));
  const paged = pages.map((page) => ({ ...page, columns: 1, rows: 1 }));
  for (const object of objects.values()) {
    const { id } = object;
    const regions = regionsOf(object, regionSize);
    const unseen = view && !overlap(view, regions);
    const unlisted = !listed.has(id) && paged.some((page) => id >= page.first && id < page.end && overlap(page, regions));
    if (unseen || unlisted) yield [id, false];
    else if (links.has(object.link) && !named.has(id)) yield [id, true];
  }
}

/**
 * @param {Stored} object
 * @param {number} regionSize
 * @returns {Area}
 */
function regionsOf({ home, at }, regionSize) {
  if (home.columns > 0 && home.rows > 0) return home;
  return { x: Math.floor(at[0] / regionSize), z: Math.floor(at[2] / regionSize), columns: 1, rows: 1 };
}

/**
 * @param {Area} a
 * @param {Area} b
 */
function overlap(a, b) {
  return Math.max(a.x, b.x) < Math.min(a.x + a.columns, b.x + b.columns) &&
    Math.max(a.z, b.z) < Math.min(a.z + a.rows, b.z + b.rows);
}
