/** @import {ObjectState} from '../../client/types.js' */
/** @import {Actor, Scene, Thing, Vec} from '../types.js' */
import { Client, PacketError } from '../../client/client.js';
import { toWorld } from '../stage/geometry.js';

/** This tab's world, as packets tell it. */
export class Replica {
  client = new Client(0);
  /** @type {Map<number, Actor>} Who each actor is, which is the host's to tell. Their places are blank. */
  roster = new Map();
  /** @type {{from: Vec, to: Vec} | undefined} The player's last step. It is drawn without the delay that smooths the other actors. */
  #stride;

  /** @param {number} epoch */
  reconnect(epoch) {
    this.client = new Client(epoch);
    this.#stride = undefined;
  }

  /** Advances the client by a tick, and returns its events. */
  step() {
    const events = this.client.step();
    const to = this.client.newestPlace(this.client.self)?.at;
    this.#stride = to && { from: this.#stride?.to ?? to, to };
    return events;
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
   * @param {number} id
   * @param {number} [fraction] Of the way through the tick.
   * @returns {Actor | undefined}
   */
  actor(id, fraction = 1) {
    const [body, who] = [this.client.actor(id, fraction), this.roster.get(id)];
    if (!body || !who) return undefined;
    const at = id === this.client.self && this.#stride ? between(this.#stride.from, this.#stride.to, fraction) : body.at;
    return { ...who, ...body, at, player: who.player };
  }

  /**
   * Returns the object or the actor with an id, as of the last tick.
   * @param {number} id
   */
  find(id) {
    const object = this.client.object(id);
    return object ? this.#placed(object, 0) : this.actor(id);
  }

  /**
   * @param {number} fraction
   * @returns {Pick<Scene, 'things' | 'actors'>}
   */
  scene(fraction) {
    return {
      things: [...this.client.objects(fraction)].flatMap((object) => this.#placed(object, fraction) ?? []),
      actors: [...this.client.actors(fraction)].flatMap(({ id }) => this.actor(id, fraction) ?? []),
    };
  }

  /**
   * Takes a mounted object from its vehicle's frame to the world. Without its vehicle it is nowhere.
   * @param {ObjectState} object
   * @param {number} fraction
   * @returns {Thing | undefined}
   */
  #placed(object, fraction) {
    const thing = object.kind === 'switch' ? withControls(object) : object;
    if (!object.vehicle) return thing;
    const vehicle = this.client.actor(object.vehicle, fraction);
    return vehicle && { ...thing, at: toWorld(vehicle, object.at), yaw: vehicle.yaw + object.yaw };
  }
}

/**
 * Tells a button and a plate by their components.
 * @param {ObjectState} panel
 * @returns {Thing}
 */
function withControls(panel) {
  const plate = panel.with['latchkey.plate'];
  const side = (/** @type {string} */ axis) => Number(plate?.[`size.${axis}`] ?? 0);
  return { ...panel, pressable: 'latchkey.pressable' in panel.with, triggerSize: [side('x'), side('y'), side('z')] };
}

/** @type {(from: Vec, to: Vec, fraction: number) => Vec} */
const between = ([x, , z], to, fraction) => [x + (to[0] - x) * fraction, to[1], z + (to[2] - z) * fraction];
