/** @import {Clock} from './clock.js' */
/** @import {ActorRecord, Extensions} from './extensions.js' */
/** @import {Event, Place} from './types.js' */
import { Track, difference } from './track.js';

/** The actors that a client holds, and where each has lately been. */
export class Actors {
  /** @type {Map<number, {record: ActorRecord, track: Track}>} */
  #byId = new Map();
  /** @type {Map<number, number>} */
  #idBySlot = new Map();
  /** @type {number | undefined} The last packet in which someone was on the move, unless they have all stopped since. */
  #movedAt;
  #clock;

  /** @param {Clock} clock */
  constructor(clock) {
    this.#clock = clock;
  }

  ids() {
    return this.#byId.keys();
  }

  /** @param {number} id */
  has(id) {
    return this.#byId.has(id);
  }

  /**
   * @param {number} id
   * @param {number} time In the server's ticks.
   */
  get(id, time) {
    const actor = this.#byId.get(id);
    if (!actor) return undefined;
    const { slot: _slot, hasValues: _hasValues, ...body } = actor.record;
    return { ...body, ...actor.track.at(time) };
  }

  /**
   * Applies a packet's actor records and poses, and returns the events of those that are new.
   * @param {Extensions & {tick: number}} packet
   * @param {number} second The tick rate.
   */
  apply({ tick, actors, poses, self }, second) {
    /** @type {Event[]} */
    const events = [];
    const follow = (/** @type {Track | undefined} */ track, /** @type {Place} */ { at, yaw }) =>
      track?.add({ time: tick, at, yaw }, this.#clock.drawnTime(1), second);
    for (const record of actors) {
      const { id, slot, at, yaw } = record;
      const known = this.#byId.get(id)?.track;
      follow(known, record);
      if (!this.delete(id)) events.push({ event: 'actor_appeared', target: id, immediate: true });
      this.#byId.set(id, { record, track: known ?? new Track({ time: tick, at, yaw }) });
      this.#idBySlot.set(slot, id);
    }
    if (poses.length > 0 && this.#movedAt !== undefined) this.#clock.needed(this.#movedAt);
    if (poses.length > 0) this.#movedAt = undefined;
    for (const pose of poses) {
      const actor = this.#byId.get(this.#idBySlot.get(pose.slot) ?? 0);
      if (!actor) continue;
      if (!pose.exact || (actor.record.class === 'vehicle' && differ(pose, actor.track.newest))) this.#movedAt = tick;
      follow(actor.track, pose);
    }
    if (self) follow(this.#byId.get(self.id)?.track, self);
    return events;
  }

  /**
   * Returns whether the actor was here.
   * @param {number} id
   */
  delete(id) {
    const slot = this.#byId.get(id)?.record.slot ?? -1;
    if (this.#idBySlot.get(slot) === id) this.#idBySlot.delete(slot);
    return this.#byId.delete(id);
  }
}

/**
 * @param {Place} a
 * @param {Place} b
 */
const differ = (a, b) => a.yaw !== b.yaw || difference(a.at, b.at).some(Boolean);
