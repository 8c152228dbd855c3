/** @import {Reader} from './bytes.js' */
/** @import {Area, Kind, Outfit, Stored, Vec} from './types.js' */
import { MAX_COORDINATE, MAX_SECRET_BYTES, MAX_TEXT_BYTES, MAX_U32, OUTFIT_ITEMS, PacketError, within } from './bytes.js';
import { hasText, isDoor } from './names.js';

const FLAG = { open: 1, bolted: 2, held: 4, double: 8, locked: 16, coded: 32, automatic: 64, swinging: 128 };
const FIELD = {
  y: 1, yaw: 2, owner: 4, type: 8, size: 16, link: 32, key: 64, swing: 128, trigger: 256, vehicle: 512, home: 1024,
};
// The bits of the mask that protocol 2 adds.
const HAS_VALUES = 2048;
const GUEST = 4096;
const MAX_OWNERS = 127;
const MAX_MOUNT_OFFSET = 2_048_000;

/** @type {Vec} */
const NO_SIZE = Object.freeze([0, 0, 0]);
/** @type {Outfit} */
const NO_OUTFIT = Object.freeze({ items: Object.freeze(Array(OUTFIT_ITEMS).fill(0)), pose: 0 });

/** @typedef {{owner: bigint, group: bigint}} Ownership */

/** Reads a run of object records, each of which gives only what differs from the one before. */
export class ObjectRecords {
  #id = 0;
  #x = 0;
  #y = 0;
  #z = 0;
  #yaw = 0;
  #link = 0;
  #key = '';
  #swing = 0;
  #vehicle = 0;
  #triggerSize = NO_SIZE;
  /** @type {Area} */
  #home = { x: 0, z: 0, columns: 0, rows: 0 };
  /** @type {Ownership} */
  #ownership = { owner: 0n, group: 0n };
  /** @type {Ownership[]} */
  #owners = [];
  /** @type {Map<Kind, number>} */
  #types = new Map();
  /** @type {Map<Kind, Vec>} */
  #sizes = new Map();

  /**
   * Reads what follows a record's first byte.
   * @param {Reader} from
   * @param {Kind} kind
   * @param {number} protocol
   * @returns {Omit<Stored, 'endsAt'> & {remaining: number, hasValues: boolean}}
   */
  read(from, kind, protocol) {
    const flags = from.u8();
    if (!isDoor(kind) && flags & ~(FLAG.locked | FLAG.coded)) throw new PacketError(`a ${kind} has a door's flags`);
    const is = (/** @type {number} */ flag) => (flags & flag) !== 0;
    const mask = from.uint(protocol === 1 ? HAS_VALUES - 1 : 2 * GUEST - 1);
    this.#carry(from, kind, mask);
    const size = this.#sizes.get(kind);
    if (!size) throw new PacketError(`object ${this.#id} has no size`);
    const limit = this.#vehicle ? MAX_MOUNT_OFFSET : MAX_COORDINATE;
    return {
      id: this.#id,
      kind,
      type: this.#types.get(kind) ?? 0,
      at: [within(this.#x, -limit, limit), within(this.#y, -limit, limit), within(this.#z, -limit, limit)],
      yaw: this.#yaw,
      size,
      vehicle: this.#vehicle,
      home: this.#home,
      ...this.#ownership,
      key: this.#key,
      link: this.#link,
      swing: isDoor(kind) ? this.#swing : 0,
      triggerSize: is(FLAG.automatic) ? this.#triggerSize : NO_SIZE,
      open: is(FLAG.open),
      bolted: is(FLAG.bolted),
      held: is(FLAG.held),
      double: is(FLAG.double),
      locked: is(FLAG.locked),
      coded: is(FLAG.coded),
      automatic: is(FLAG.automatic),
      guest: (mask & GUEST) !== 0,
      hasValues: (mask & HAS_VALUES) !== 0,
      remaining: is(FLAG.swinging) ? from.uint() : 0,
      text: hasText(kind) ? from.string(MAX_TEXT_BYTES) : '',
      outfit: kind === 'mannequin' ? from.outfit() : NO_OUTFIT,
    };
  }

  /**
   * @param {Reader} from
   * @param {Kind} kind
   * @param {number} mask
   */
  #carry(from, kind, mask) {
    this.#id = within(this.#id + from.int(), 1, MAX_U32);
    this.#x += from.int();
    this.#z += from.int();
    if (mask & FIELD.y) this.#y = from.int();
    if (mask & FIELD.yaw) this.#yaw = from.u16();
    if (mask & FIELD.owner) this.#ownership = this.#readOwnership(from);
    if (mask & FIELD.type) this.#types.set(kind, from.uint(MAX_U32));
    if (mask & FIELD.size) this.#sizes.set(kind, from.size());
    if (mask & FIELD.link) this.#link = from.uint(MAX_U32);
    if (mask & FIELD.key) this.#key = from.string(MAX_SECRET_BYTES);
    if (mask & FIELD.swing) this.#swing = from.uint(MAX_U32);
    if (mask & FIELD.trigger) this.#triggerSize = from.size();
    if (mask & FIELD.vehicle) this.#vehicle = from.uint(MAX_U32);
    if (mask & FIELD.home) this.#home = from.area();
  }

  /** @param {Reader} from */
  #readOwnership(from) {
    const place = from.uint(this.#owners.length);
    const listed = this.#owners[place - 1];
    if (listed) return listed;
    const pair = { owner: from.uint64(), group: from.uint64() };
    if (this.#owners.length < MAX_OWNERS) this.#owners.push(pair);
    return pair;
  }
}
