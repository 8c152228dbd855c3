/** @import {Extensions} from './extensions.js' */
/** @import {Area, Rules} from './types.js' */
import { MAX_U32, PacketError, Reader, within } from './bytes.js';
import { readExtension } from './extensions.js';
import { KINDS, REASONS } from './names.js';
import { ObjectRecords } from './records.js';

const NEWEST_PROTOCOL = 2;
const TIMED_OUT = REASONS.indexOf('timed_out') + 1;
const RECORD = {
  longToggle: 0x80, object: 0xc0, freshObject: 0xd0, door: 0xe0, lastDoor: 0xe7,
  welcome: 0xf0, view: 0xf1, page: 0xf2, gone: 0xf3, age: 0xf4, outcome: 0xf5, extension: 0xfe, end: 0xff,
};

/**
 * A toggle or a door record. A toggle has no `remaining`, since that is the door's own swing.
 * @typedef {{id: number, open: boolean, bolted: boolean, held: boolean, remaining?: number, age: number}} Motion
 */
/** @typedef {{x: number, z: number, first: number, end: number}} Page */

/** @typedef {Records & Extensions} Packet */

/**
 * @typedef {object} Records
 * @property {number} protocol
 * @property {number} number
 * @property {number} tick The server's, from protocol 2 on.
 * @property {Rules} [rules]
 * @property {Area} [view]
 * @property {(ReturnType<ObjectRecords['read']> & {age: number})[]} objects
 * @property {Motion[]} motions
 * @property {Page[]} pages
 * @property {number[]} gone
 * @property {{request: number, reason: number}[]} outcomes
 */

/**
 * Decodes a whole server packet, or throws a PacketError.
 * @param {Uint8Array} bytes
 * @param {number} epoch
 * @returns {Packet}
 */
export function decode(bytes, epoch) {
  const from = new Reader(bytes);
  const protocol = from.u8();
  if (protocol < 1 || protocol > NEWEST_PROTOCOL) throw new PacketError(`the packet is of version ${protocol}, not 1 or 2`);
  if (from.u32() !== epoch) throw new PacketError('the packet is of another epoch');
  const number = within(from.uint(), 1, Number.MAX_SAFE_INTEGER);
  const tick = protocol > 1 ? from.uint() : 0;
  /** @type {Packet} */
  const packet = {
    protocol, number, tick, objects: [], motions: [], pages: [], gone: [], outcomes: [],
    values: [], destroyed: [], actors: [], poses: [], credentials: [],
  };
  let records = new ObjectRecords();
  let age = 0;
  for (let first = from.u8(); first !== RECORD.end; first = from.u8()) {
    const kind = KINDS[(first & 0x0f) - 1];
    if (first < RECORD.object) {
      packet.motions.push({ ...readToggle(from, first), age });
    } else if (first < RECORD.door && kind && (protocol > 1 || kind !== 'fixture')) {
      if (first > RECORD.freshObject) records = new ObjectRecords();
      packet.objects.push({ ...records.read(from, kind, protocol), age });
    } else if (first >= RECORD.door && first <= RECORD.lastDoor) {
      const flags = { open: (first & 1) !== 0, bolted: (first & 2) !== 0, held: (first & 4) !== 0 };
      packet.motions.push({ id: from.id(), remaining: from.uint(), ...flags, age });
    } else if (first === RECORD.age) {
      age = from.uint();
    } else if (first === RECORD.extension && protocol > 1) {
      readExtension(from, packet);
    } else {
      readNotice(from, first, packet);
    }
  }
  if (from.left > 0) throw new PacketError('bytes follow the end of the packet');
  return packet;
}

/**
 * @param {Reader} from
 * @param {number} first
 */
function readToggle(from, first) {
  let bits = ((first & 0x7f) << 8) | from.u8();
  if (first >= RECORD.longToggle) bits = (bits << 8) | from.u8();
  return { id: within(bits >> 1, 1, MAX_U32), open: (bits & 1) !== 0, bolted: false, held: false };
}

/**
 * Reads one of the records that give no object's state.
 * @param {Reader} from
 * @param {number} first
 * @param {Packet} packet
 */
function readNotice(from, first, packet) {
  switch (first) {
    case RECORD.welcome:
      packet.rules = readWelcome(from);
      break;
    case RECORD.view:
      packet.view = from.area();
      break;
    case RECORD.page:
      packet.pages.push({ x: from.int(), z: from.int(), first: from.uint(MAX_U32), end: from.uint(MAX_U32) || Infinity });
      break;
    case RECORD.gone:
      packet.gone.push(from.id());
      break;
    case RECORD.outcome:
      packet.outcomes.push({ request: from.uint(), reason: readReason(from, packet.protocol) });
      break;
    default:
      throw new PacketError(`no record starts with 0x${first.toString(16)}`);
  }
}

/**
 * @param {Reader} from
 * @param {number} protocol
 */
function readReason(from, protocol) {
  const reason = from.u8();
  if (reason === TIMED_OUT || (reason > TIMED_OUT && protocol === 1)) throw new PacketError(`no server sends the reason ${reason}`);
  return reason;
}

/**
 * @param {Reader} from
 * @returns {Rules}
 */
function readWelcome(from) {
  const flags = from.u8();
  const positive = () => within(from.uint(), 1, MAX_U32);
  return {
    singleplayer: (flags & 1) !== 0,
    reliable: (flags & 2) !== 0,
    tick: from.uint(),
    tickRate: positive(),
    requestTimeout: from.uint(),
    regionSize: positive(),
    reach: from.uint(),
    barrierMargin: from.uint(),
    barrierThickness: from.uint(),
    actorRadius: from.uint(),
    actorHeight: from.uint(),
    vehicleSize: from.size(),
  };
}
