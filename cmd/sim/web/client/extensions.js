/** @import {Reader} from './bytes.js' */
/** @import {Body, Credentials, Place, Stride} from './types.js' */
import { MAX_COORDINATE, MAX_SECRET_BYTES, MAX_SIZE, PacketError, within } from './bytes.js';
import { CLASSES } from './names.js';

const TYPE = { setup: 1, heartbeat: 2, values: 3, destroyed: 4, self: 5, actor: 6, poses: 7, credentials: 8 };
const MAX_SETUP_BYTES = 1 << 24;
const MAX_COMPONENT = 0xffff;
const MAX_SLOT = 4095;
const MAX_KEYS = 4096;
const COARSE_MM = 16;
const COARSE_YAW = 256;

/** @typedef {{version: number, size: number, offset: number, bytes: Uint8Array}} SetupPart */
/** @typedef {{id: number, first: number, end: number, list: Map<number, Uint8Array>}} ValuesRecord */
/** @typedef {Place & {id: number, input: number, queued: number, stride: Stride}} Self */
/** @typedef {Body & {slot: number, hasValues: boolean}} ActorRecord */
/** @typedef {Place & {slot: number, exact: boolean}} PoseRecord */
/** @typedef {Credentials & {count: number, first: number}} CredentialsRecord Its keys are those from `first` on, of `count` in all. */

/**
 * The records that protocol 2 adds. Their bytes point into the packet.
 * @typedef {object} Extensions
 * @property {SetupPart} [setup]
 * @property {number} [roundTrip] Of a heartbeat.
 * @property {Self} [self]
 * @property {ValuesRecord[]} values
 * @property {number[]} destroyed
 * @property {ActorRecord[]} actors
 * @property {PoseRecord[]} poses
 * @property {CredentialsRecord[]} credentials
 */

/**
 * Reads what follows an extension's first byte. It skips a type that it does not know, and bytes after the fields that it knows.
 * @param {Reader} packet
 * @param {Extensions} into
 */
export function readExtension(packet, into) {
  const type = packet.u8();
  const from = packet.section();
  if (type === TYPE.setup) into.setup = readSetupPart(from);
  if (type === TYPE.heartbeat) into.roundTrip = from.uint();
  if (type === TYPE.values) into.values.push(readValues(from));
  if (type === TYPE.destroyed) into.destroyed.push(from.id());
  if (type === TYPE.self) into.self = readSelf(from);
  if (type === TYPE.actor) into.actors.push(readActor(from));
  if (type === TYPE.poses) into.poses.push(...readPoses(from));
  if (type === TYPE.credentials) into.credentials.push(readCredentials(from));
}

/**
 * @param {Reader} from
 * @returns {CredentialsRecord}
 */
function readCredentials(from) {
  const [player, group, flags, count] = [from.uint64(), from.uint64(), from.u8(), from.uint(MAX_KEYS)];
  const first = from.uint(count);
  return { player, group, admin: (flags & 1) !== 0, count, first, keys: from.list(count - first, () => from.string(MAX_SECRET_BYTES)) };
}

/** @param {Reader} from */
function readSetupPart(from) {
  const version = within(from.uint(), 1, Number.MAX_SAFE_INTEGER);
  const size = within(from.uint(), 1, MAX_SETUP_BYTES);
  const offset = from.uint(size);
  return { version, size, offset, bytes: from.bytes(within(from.left, 0, size - offset)) };
}

/** @param {Reader} from */
function readValues(from) {
  const id = from.id();
  const first = within(from.uint(), 1, MAX_COMPONENT);
  const end = within(from.uint(MAX_COMPONENT) || Infinity, first + 1, Infinity);
  /** @type {ValuesRecord['list']} */
  const list = new Map();
  for (let component = first - 1; from.left > 0;) {
    component = within(from.uint(), component + 1, end - 1);
    list.set(component, from.bytes(from.uint()));
  }
  return { id, first, end, list };
}

/**
 * @param {Reader} from
 * @returns {Self}
 */
function readSelf(from) {
  const [id, input, , queued] = [from.id(), from.uint(), from.uint(), from.uint()];
  return { id, input, queued, at: from.point(), yaw: from.u16(), stride: { ground: from.uint(MAX_SIZE), vertical: from.uint(MAX_SIZE) } };
}

/**
 * @param {Reader} from
 * @returns {ActorRecord}
 */
function readActor(from) {
  const [id, slot, number, flags] = [from.id(), from.uint(MAX_SLOT), from.u8(), from.u8()];
  const name = CLASSES[number];
  if (!name) throw new PacketError(`actor ${id} is of the unknown class ${number}`);
  const length = () => from.uint(MAX_SIZE);
  return {
    id,
    slot,
    class: name,
    dead: (flags & 1) !== 0,
    foreign: (flags & 2) !== 0,
    hasValues: (flags & 4) !== 0,
    at: from.point(),
    yaw: from.u16(),
    size: [length(), length(), length()],
    radius: length(),
    player: from.uint64(),
  };
}

/**
 * @param {Reader} from
 * @returns {Generator<PoseRecord>}
 */
function* readPoses(from) {
  const origin = from.point();
  const coarse = (/** @type {number} */ around) => {
    const at = (Math.round(around / COARSE_MM) + ((from.u16() << 16) >> 16)) * COARSE_MM;
    return Math.max(-MAX_COORDINATE, Math.min(MAX_COORDINATE, at));
  };
  for (let slot = 0, y = origin[1]; from.left > 0; slot++) {
    const head = from.uint(0xffff);
    slot = within(slot + (head >> 2), 0, MAX_SLOT);
    const exact = (head & 2) !== 0;
    const x = exact ? from.coordinate(origin[0]) : coarse(origin[0]);
    const z = exact ? from.coordinate(origin[2]) : coarse(origin[2]);
    const yaw = exact ? from.u16() : from.u8() * COARSE_YAW;
    if (head & 1) y = from.coordinate(y);
    yield { slot, exact, at: [x, y, z], yaw };
  }
}
