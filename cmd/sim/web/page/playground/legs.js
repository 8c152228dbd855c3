/** @import {Client} from '../../client/client.js' */

/** Turns where the player wants to go into a move for each tick. The server sweeps each one, and holds it to the speed limit. */
export class Legs {
  /** The way that the player last walked. */
  yaw = 0;
  #east = 0;
  #south = 0;
  #distance = 0;

  /**
   * Walks in a direction, or stops if it is zero.
   * @param {number} east
   * @param {number} south
   * @param {boolean} [thatFar] Stop after that many millimetres. They are counted here, since the player's place comes back late.
   */
  head(east, south, thatFar = false) {
    const length = Math.hypot(east, south);
    this.#distance = thatFar || length === 0 ? length : Infinity;
    if (length === 0) return;
    [this.#east, this.#south] = [east / length, south / length];
    this.yaw = Math.round((Math.atan2(east, south) / (2 * Math.PI)) * 65536) & 0xffff;
  }

  /** @param {Client} client */
  step(client) {
    const length = Math.min(this.#distance, client.stride.ground);
    if (length < 1) return;
    this.#distance -= length;
    client.move([Math.trunc(this.#east * length), 0, Math.trunc(this.#south * length)], this.yaw);
  }
}
