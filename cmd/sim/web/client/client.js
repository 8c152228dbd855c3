/** @import {Event, ObjectState, Request, Rules, Stored} from './types.js' */
import { MAX_U32, PacketError, u32Bytes, uintBytes } from './bytes.js';
import { decode } from './decode.js';
import { apply } from './holdings.js';
import { isDoor } from './names.js';
import { Requests, whole } from './requests.js';

export { PacketError };
export { hasText, isDoor } from './names.js';

const VERSION = 0x81;
const LONGEST_HEADER = 24;
const LEAST_PACKET_BYTES = 512;
const MISSED_BITS = 64;

/**
 * One connection's copy of a Latchkey world. It owns no socket and no timer.
 * Each tick, `receive` the packets that have arrived, `step`, and send what `packet` returns.
 * To reconnect, make a new Client with the new epoch.
 */
export class Client {
  #epoch;
  #maxBytes;
  #tick = 0;
  #newest = 0;
  #missed = 0n;
  #ackDue = false;
  #answered = false;
  #requests = new Requests();
  /** @type {Rules | undefined} */
  #rules;
  /** @type {Map<number, Stored>} */
  #objects = new Map();
  /** @type {WeakMap<Stored, Readonly<ObjectState>>} The states of objects at rest. A packet replaces a Stored, and never edits one. */
  #resting = new WeakMap();
  /** @type {Event[]} */
  #events = [];

  /**
   * @param {number} epoch The number that the host gave both ends.
   * @param {{maxBytes?: number}} [options] The cap on the packets that this end sends; 1,200 by default.
   */
  constructor(epoch, { maxBytes = 1200 } = {}) {
    this.#epoch = whole('epoch', epoch, MAX_U32);
    if (!(maxBytes >= LEAST_PACKET_BYTES)) throw new RangeError(`maxBytes ${maxBytes} is below ${LEAST_PACKET_BYTES}`);
    this.#maxBytes = maxBytes;
  }

  /** The clock, which trails the server's by the latency. */
  get tick() {
    return this.#tick;
  }

  /** @returns {Readonly<Rules> | undefined} The server's rules, once a packet has arrived. */
  get rules() {
    return this.#rules;
  }

  /**
   * Takes a packet from the server, and does not keep its bytes.
   * @param {Uint8Array} bytes
   * @throws {PacketError} if it is refused, and then nothing has changed.
   */
  receive(bytes) {
    const packet = decode(bytes, this.#epoch);
    const rules = this.#rules ?? packet.rules;
    if (!rules) throw new PacketError('the first packet has no welcome');
    this.#ackDue = !rules.reliable;
    if (packet.number <= this.#newest) return;

    const gap = BigInt(Math.min(packet.number - this.#newest, MISSED_BITS + 1));
    this.#missed = BigInt.asUintN(MISSED_BITS, (this.#missed << gap) | ((1n << (gap - 1n)) - 1n));
    this.#newest = packet.number;
    if (!this.#rules) this.#tick = Math.max(0, rules.tick - 1);
    this.#rules = rules;
    if (packet.rules) this.#requests.welcomed();
    for (const event of apply(this.#objects, packet, this.#tick + 1, rules.regionSize)) this.#events.push(event);
    for (const { request, reason } of packet.outcomes) this.#events.push(...this.#requests.answer(request, reason));
    this.#answered ||= packet.outcomes.length > 0;
  }

  /** Advances the clock by a tick, and returns the events since the last step. */
  step() {
    this.#tick++;
    return this.#events.splice(0).concat(this.#requests.step(this.#rules));
  }

  /**
   * Queues a request, and returns the number that its `accepted` or `denied` event will carry.
   * @param {Request} request
   * @throws {RangeError} if no packet can carry it, or 64 requests are unanswered.
   */
  submit(request) {
    return this.#requests.add(request, this.#maxBytes - LONGEST_HEADER);
  }

  /** Returns the packet to send in this tick, if there is anything to say. */
  packet() {
    const repeat = !this.#rules?.reliable || this.#answered;
    if (!this.#ackDue && !this.#requests.fresh && !(repeat && this.#requests.size > 0)) return undefined;
    this.#ackDue = false;
    this.#answered = false;
    const header = [VERSION, ...u32Bytes(this.#epoch), ...uintBytes(this.#newest), ...uintBytes(this.#missed)];
    return Uint8Array.from([...header, ...this.#requests.pack(this.#maxBytes - header.length - 1)]);
  }

  /**
   * Returns an object's state, if it is in view.
   * @param {number} id
   * @param {number} [fraction] How far the frame is, from 0 to 1, between this tick and the next.
   */
  object(id, fraction = 0) {
    const stored = this.#objects.get(id);
    return stored && this.#state(stored, fraction);
  }

  /**
   * Yields the state of every object in view, in no particular order.
   * @param {number} [fraction] As for `object`.
   */
  *objects(fraction = 0) {
    for (const stored of this.#objects.values()) yield this.#state(stored, fraction);
  }

  /**
   * @param {Stored} stored
   * @param {number} fraction
   */
  #state(stored, fraction) {
    const known = this.#resting.get(stored);
    if (known) return known;
    const state = Object.freeze(this.#posed(stored, fraction));
    if (this.#tick >= stored.endsAt) this.#resting.set(stored, state);
    return state;
  }

  /**
   * @param {Stored} stored
   * @param {number} fraction
   * @returns {ObjectState}
   */
  #posed({ home: _, swing, held, endsAt, ...object }, fraction) {
    const door = isDoor(object.kind);
    const left = swing > 0 ? Math.max(0, Math.min(swing, endsAt - this.#tick - fraction)) / swing : 0;
    return Object.assign(object, {
      progress: object.open ? 1 - left : left,
      colliders: door && this.#tick >= endsAt && !held,
      barrier: door && !object.open && !object.vehicle,
    });
  }
}
