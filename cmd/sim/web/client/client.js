/** @import {Packet} from './decode.js' */
/** @import {ActorState, Event, ObjectState, Request, Rules, Stored, Vec} from './types.js' */
import { Actors } from './actors.js';
import { MAX_U32, PacketError, u32Bytes, uintBytes } from './bytes.js';
import { Clock } from './clock.js';
import { OwnCredentials } from './credentials.js';
import { decode } from './decode.js';
import { apply } from './holdings.js';
import { Inputs } from './inputs.js';
import { isDoor } from './names.js';
import { Requests, whole } from './requests.js';
import { Setup } from './setup.js';
import { Values } from './values.js';

export { PacketError };
export { hasText, isDoor } from './names.js';

const FROM_CLIENT = 0x80;
const END = 0xff;
const LONGEST_HEADER = 24;
const LEAST_PACKET_BYTES = 512;
const MISSED_BITS = 64;
const CLEARING = 'latchkey.timer.door.clear';

/**
 * One connection's copy of a Latchkey world. It owns no socket and no timer.
 * Each tick, `receive` the packets that have arrived, `step`, and send what `packet` returns.
 * It speaks the protocol of the server's first packet. To reconnect, make a new Client with the new epoch.
 */
export class Client {
  #epoch;
  #maxBytes;
  #protocol = 0;
  #self = 0;
  #newest = 0;
  #missed = 0n;
  #ackDue = false;
  #answered = false;
  #clock = new Clock();
  #setup = new Setup();
  #requests = new Requests();
  #inputs = new Inputs();
  #credentials = new OwnCredentials();
  #ownersSettleAt = 0; // until this tick, owners may come and go with no transfer
  #values = new Values();
  #actors = new Actors(this.#clock);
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

  /** The clock, which trails the server's by the latency. Under protocol 2 a step now and then adds none or two. */
  get tick() {
    return Math.round(this.#clock.time(0));
  }

  /**
   * Returns the clock in ticks. Under protocol 2 it follows the server through drift and stalls, and never jumps.
   * @param {number} [fraction] As for `object`.
   */
  time(fraction = 0) {
    return this.#clock.time(fraction);
  }

  /** The server's tick at which actors are shown. */
  get poseTick() {
    return Math.round(this.#clock.drawnTime(0));
  }

  /** In ticks, as well as it is known. */
  get roundTrip() {
    return this.#requests.roundTrip;
  }

  /** @returns {Readonly<Rules> | undefined} The server's rules, once a packet has arrived. */
  get rules() {
    return this.#rules;
  }

  /** The version that the server speaks; 0 until a packet has arrived. */
  get protocol() {
    return this.#protocol;
  }

  /** Whether the rules have come and, under protocol 2, the game's components, requests, reasons and blueprints. */
  get ready() {
    return this.#protocol === 1 || this.#setup.manifest !== undefined;
  }

  /** What the client may ask to build, in order of name. */
  get blueprints() {
    return this.#setup.manifest?.blueprints ?? [];
  }

  /** The id of the client's own actor; 0 unless the host has asked for actors or set its speed limit. */
  get self() {
    return this.#actors.has(this.#self) ? this.#self : 0;
  }

  /** What the client's own actor shows to locks, once a server of protocol 2 has said. */
  get credentials() {
    return this.#credentials.value;
  }

  /** How far the client's own actor may move in a tick. */
  get stride() {
    return this.#inputs.stride;
  }

  /**
   * Takes a packet from the server, and does not keep its bytes.
   * @param {Uint8Array} bytes
   * @throws {PacketError} if it is refused, and then nothing has changed.
   */
  receive(bytes) {
    const packet = decode(bytes, this.#epoch);
    if (this.#protocol !== 0 && packet.protocol !== this.#protocol) {
      throw new PacketError(`the packet is of version ${packet.protocol}, not ${this.#protocol}`);
    }
    const rules = packet.rules ?? this.#rules;
    if (!rules) throw new PacketError('the first packet has no welcome');
    const manifest = this.#setup.manifest;
    if (packet.number > this.#newest && this.#setup.take(packet)) {
      if (this.#setup.manifest !== manifest) this.#emit(this.#values.setLayouts(this.#setup.manifest?.components ?? []));
      this.#noteArrival(packet, rules);
      this.#takeCredentials(packet, rules, manifest?.hideOwners);
      this.#apply(packet, rules);
    }
    this.#ackDue ||= this.#newest > 0 && (!rules.reliable || packet.roundTrip !== undefined);
  }

  /**
   * @param {Packet} packet
   * @param {Rules} rules
   */
  #noteArrival(packet, rules) {
    const gap = BigInt(Math.min(packet.number - this.#newest, MISSED_BITS + 1));
    this.#missed = BigInt.asUintN(MISSED_BITS, (this.#missed << gap) | ((1n << (gap - 1n)) - 1n));
    if (this.#newest === 0) this.#clock.steady = Math.max(0, rules.tick - 1);
    [this.#newest, this.#protocol, this.#rules] = [packet.number, packet.protocol, rules];
    if (packet.protocol > 1) this.#clock.observe(packet.tick, rules.tickRate);
    this.#requests.time(packet);
  }

  /**
   * @param {Packet} packet
   * @param {Rules} rules
   * @param {boolean | undefined} hidOwners The rule before this packet, if it was known.
   */
  #takeCredentials(packet, rules, hidOwners) {
    const hides = this.#setup.manifest?.hideOwners;
    const changed = packet.credentials.map((record) => this.#credentials.take(record)).includes(true);
    if ((changed && hides) || (hidOwners ?? hides) !== hides) this.#ownersSettleAt = this.#clock.steady + this.#requests.timeout(rules);
  }

  /**
   * @param {Packet} packet
   * @param {Rules} rules
   */
  #apply(packet, rules) {
    if (packet.self) {
      this.#self = packet.self.id;
      this.#inputs.confirm(packet.self);
    }
    const records = [...packet.actors, ...packet.objects];
    const arrived = new Set(records.flatMap(({ id }) => (this.#holds(id) ? [] : [id])));
    this.#emit(this.#actors.apply(packet, rules.tickRate));
    const { events, gone } = apply(this.#objects, packet, this.#clock.steady + 1, rules.regionSize, this.#clock.steady < this.#ownersSettleAt);
    this.#emit(events);

    const cleared = records.flatMap(({ id, hasValues }) => (hasValues ? [] : [{ id, first: 1, end: Infinity, list: new Map() }]));
    for (const record of [...packet.values, ...cleared].filter(({ id }) => this.#holds(id))) {
      this.#emit(this.#values.apply(record).map((event) => (arrived.has(record.id) ? { ...event, immediate: true } : event)));
    }
    for (const [target, destroyed] of [...gone].sort(([a], [b]) => a - b)) this.#drop(target, destroyed && packet.protocol > 1);
    for (const { request, reason } of packet.outcomes) this.#emit(this.#requests.answer(request, this.#setup.reasonName(reason)));
    this.#answered ||= packet.outcomes.length > 0;
  }

  /** @param {number} id */
  #holds(id) {
    return this.#objects.has(id) || this.#actors.has(id);
  }

  /**
   * @param {number} target
   * @param {boolean} destroyed
   */
  #drop(target, destroyed) {
    const fields = destroyed ? { target, destroyed } : { target };
    if (this.#actors.delete(target)) this.#events.push({ event: 'actor_vanished', ...fields });
    if (this.#objects.delete(target)) this.#events.push({ event: 'vanished', ...fields });
    if (target === this.#self) this.#inputs.stop();
    this.#values.delete(target);
  }

  /** @param {Event[]} events */
  #emit(events) {
    for (const event of events) this.#events.push(event);
  }

  /** Advances the clock by a tick, and returns the events since the last step. */
  step() {
    this.#clock.step();
    return this.#events.splice(0).concat(this.#requests.step(this.#rules));
  }

  /**
   * Queues a request, and returns the number that its `accepted` or `denied` event will carry.
   * @param {Request} request
   * @throws {RangeError} if no packet can carry it, 64 requests are unanswered, or it is one of protocol 2 and the client is not `ready`.
   */
  submit(request) {
    const room = this.#maxBytes - LONGEST_HEADER - (this.#protocol === 1 ? 0 : 2);
    return this.#requests.add(request, this.#setup.manifest?.requests, this.#inputs.last, room);
  }

  /**
   * Asks the server to sweep the client's own actor by an offset and turn it to a yaw. Call it at most once a tick.
   * The server cuts the offset to the `stride`, and while that is zero this does nothing.
   * @param {Vec} step In millimetres.
   * @param {number} yaw
   * @throws {RangeError} if a number is out of range.
   */
  move(step, yaw) {
    this.#inputs.add(step, yaw, this.#rules?.tickRate ?? 0);
  }

  /** Returns the packet to send in this tick, if there is anything to say. */
  packet() {
    const reliable = Boolean(this.#rules?.reliable);
    const asking = this.#requests.fresh || ((!reliable || this.#answered) && this.#requests.size > 0);
    if (!this.#ackDue && !asking && this.#inputs.size === 0) return undefined;
    this.#ackDue = false;
    this.#answered = false;
    const protocol = Math.max(1, this.#protocol);
    const end = protocol > 1 ? [END] : [];
    const bytes = [FROM_CLIENT | protocol, ...u32Bytes(this.#epoch), ...uintBytes(this.#newest), ...uintBytes(this.#missed)];
    const room = () => this.#maxBytes - bytes.length - end.length;
    bytes.push(...(asking ? this.#requests.pack(room() - 1, protocol) : [0]));
    bytes.push(...this.#inputs.pack(room(), reliable));
    return Uint8Array.from([...bytes, ...end]);
  }

  /**
   * Returns an actor's state, if it is in view, at a place interpolated for drawing.
   * @param {number} id
   * @param {number} [fraction] As for `object`.
   * @returns {ActorState | undefined}
   */
  actor(id, fraction = 0) {
    const body = this.#actors.get(id, this.#clock.drawnTime(fraction));
    return body && { ...body, with: this.#values.of(id) };
  }

  /**
   * Yields every actor in view as `actor` gives it, the client's own too, in no particular order.
   * @param {number} [fraction] As for `object`.
   */
  *actors(fraction = 0) {
    for (const id of this.#actors.ids()) yield /** @type {ActorState} */ (this.actor(id, fraction));
  }

  /**
   * Returns the newest place that has come for an actor, if it is in view. That of the client's own is exact.
   * @param {number} id
   */
  newestPlace(id) {
    const body = this.#actors.get(id, Infinity);
    return body && { at: body.at, yaw: body.yaw };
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
    if (known?.with === this.#values.of(stored.id)) return known;
    const state = Object.freeze(this.#posed(stored, fraction));
    if (this.#clock.steady >= stored.endsAt) this.#resting.set(stored, state);
    return state;
  }

  /**
   * @param {Stored} stored
   * @param {number} fraction
   * @returns {ObjectState}
   */
  #posed({ home: _, swing, held, endsAt, ...object }, fraction) {
    const door = isDoor(object.kind);
    const left = swing > 0 ? Math.max(0, Math.min(swing, endsAt - this.#clock.steady - fraction)) / swing : 0;
    return Object.assign(object, {
      with: this.#values.of(object.id),
      progress: object.open ? 1 - left : left,
      colliders: door && this.#clock.steady >= endsAt && !held,
      barrier: door && (!object.open || CLEARING in this.#values.of(object.id)) && !object.vehicle,
    });
  }
}
