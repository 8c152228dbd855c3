/** @import {ObjectState} from '../../client/types.js' */
/** @import {Actor, Scene, Thing, Vec} from '../types.js' */
import { Client, PacketError } from '../../client/client.js';
import { toWorld } from '../stage/geometry.js';

/** This tab's world: objects decoded from packets, and the actors that the host sends beside them. */
export class Replica {
  /** @type {Map<number, Actor>} */
  actors = new Map();
  /** @type {Map<number, Vec>} Where those that moved in the last tick came from. */
  #origins = new Map();
  client = new Client(0);

  /** @param {number} epoch */
  reconnect(epoch) {
    this.client = new Client(epoch);
  }

  /** @param {Uint8Array} packet */
  receive(packet) {
    try {
      this.client.receive(packet);
    } catch (error) {
      // Packets of the old epoch may still be on the link after a reconnection.
      if (!(error instanceof PacketError)) throw error;
      console.warn(`A packet was refused: ${error.message}`);
    }
  }

  /**
   * Takes a tick's changes to the actors, and reports whether they will look any different.
   * @param {Actor[]} changed
   * @param {number[]} gone
   */
  moveActors(changed, gone) {
    const wereMoving = this.#origins.size > 0;
    this.#origins = new Map(changed.map(({ id, at }) => [id, this.actors.get(id)?.at ?? at]));
    for (const actor of changed) this.actors.set(actor.id, actor);
    for (const id of gone) this.actors.delete(id);
    return wereMoving || changed.length + gone.length > 0;
  }

  /**
   * Returns the object or the actor with an id, as of the last tick.
   * @param {number} id
   */
  find(id) {
    const object = this.client.object(id);
    return object ? placed(object, this.actors.get(object.vehicle)) : this.actors.get(id);
  }

  /**
   * @param {number} fraction Of the way from the last tick to the next.
   * @returns {Pick<Scene, 'things' | 'actors'>}
   */
  scene(fraction) {
    const actors = new Map([...this.actors].map(([id, actor]) =>
      [id, { ...actor, at: between(this.#origins.get(id) ?? actor.at, actor.at, fraction) }]));
    return {
      things: [...this.client.objects(fraction)].flatMap((object) => placed(object, actors.get(object.vehicle)) ?? []),
      actors: [...actors.values()],
    };
  }
}

/**
 * Takes a mounted object from its vehicle's frame to the world. Without its vehicle it is nowhere.
 * @param {ObjectState} object
 * @param {Actor | undefined} vehicle
 * @returns {Thing | undefined}
 */
function placed(object, vehicle) {
  if (!object.vehicle) return object;
  return vehicle && { ...object, at: toWorld(vehicle, object.at), yaw: vehicle.yaw + object.yaw };
}

/** @type {(from: Vec, to: Vec, fraction: number) => Vec} */
const between = ([x, , z], to, fraction) => [x + (to[0] - x) * fraction, to[1], z + (to[2] - z) * fraction];
