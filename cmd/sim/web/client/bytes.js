/** @import {Area, Outfit, Vec} from './types.js' */

export const MAX_U32 = 0xffff_ffff;
export const MAX_TEXT_BYTES = 1000;
export const MAX_SECRET_BYTES = 128;
export const OUTFIT_ITEMS = 7;
export const MAX_SIZE = 4_096_000;
export const MAX_COORDINATE = 1_000_000_000;
export const FULL_TURN = 0x1_0000;

// A sign may begin with U+FEFF, which a decoder would otherwise swallow.
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
const encoder = new TextEncoder();

/** A packet was refused: it is malformed, cut short, or of another version or epoch. */
export class PacketError extends Error {
  /** @override */
  name = 'PacketError';
}

/**
 * Returns a value that was read, or throws if it is out of range.
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function within(value, least, most) {
  if (value < least || value > most) throw new PacketError(`${value} is not from ${least} to ${most}`);
  return value;
}

/** Reads the protocol's types. Every method throws a PacketError on bad bytes. */
export class Reader {
  #bytes;
  #next = 0;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.#bytes = bytes;
  }

  get left() {
    return this.#bytes.length - this.#next;
  }

  u8() {
    const byte = this.#bytes[this.#next++];
    if (byte === undefined) throw new PacketError('the packet is cut short');
    return byte;
  }

  u16() {
    return this.u8() + this.u8() * 0x100;
  }

  u32() {
    return this.u16() + this.u16() * 0x1_0000;
  }

  uint64() {
    let value = 0n;
    for (let shift = 0n; shift < 64n; shift += 7n) {
      const byte = this.u8();
      value |= BigInt(byte & 0x7f) << shift;
      if (byte < 0x80 && value >> 64n === 0n) return value;
    }
    throw new PacketError('a number has more than 64 bits');
  }

  uint(most = Number.MAX_SAFE_INTEGER) {
    return within(Number(this.uint64()), 0, most);
  }

  int() {
    const n = this.uint();
    return n % 2 === 0 ? n / 2 : -(n + 1) / 2;
  }

  id() {
    return within(this.uint(), 1, MAX_U32);
  }

  /**
   * Bytes that are not UTF-8 become U+FFFD.
   * @param {number} mostBytes
   */
  string(mostBytes) {
    return decoder.decode(this.bytes(this.uint(mostBytes)));
  }

  /** @param {number} length */
  bytes(length) {
    if (length > this.left) throw new PacketError('the packet is cut short');
    return this.#bytes.subarray(this.#next, (this.#next += length));
  }

  /** Reads a length, and returns a reader of that many bytes. */
  section() {
    return new Reader(this.bytes(this.uint()));
  }

  /**
   * Reads a count, and then that many of something.
   * @template T
   * @param {number} most
   * @param {() => T} read
   */
  list(most, read) {
    return Array.from({ length: this.uint(most) }, read);
  }

  /** @param {number} [base] What the coordinate is given as a difference from. */
  coordinate(base = 0) {
    return within(base + this.int(), -MAX_COORDINATE, MAX_COORDINATE);
  }

  /** @returns {Vec} */
  point() {
    return [this.coordinate(), this.coordinate(), this.coordinate()];
  }

  /** @returns {Vec} */
  size() {
    const side = () => within(this.uint(), 1, MAX_SIZE);
    return [side(), side(), side()];
  }

  /** @returns {Area} */
  area() {
    return { x: this.int(), z: this.int(), columns: this.uint(MAX_U32), rows: this.uint(MAX_U32) };
  }

  /** @returns {Outfit} */
  outfit() {
    return { items: Array.from({ length: OUTFIT_ITEMS }, () => this.uint(MAX_U32)), pose: this.u8() };
  }
}

/** @param {number} value */
export const u16Bytes = (value) => [value & 0xff, value >> 8];

/** @param {number} value */
export const intBytes = (value) => uintBytes(value < 0 ? -2 * value - 1 : 2 * value);

/** @param {number} value */
export const u32Bytes = (value) => [0, 8, 16, 24].map((shift) => (value >>> shift) & 0xff);

/** @param {number | bigint} value */
export function uintBytes(value) {
  const bytes = [];
  let rest = BigInt(value);
  for (; rest >= 0x80n; rest >>= 7n) bytes.push(Number(rest & 0x7fn) | 0x80);
  return [...bytes, Number(rest)];
}

/**
 * @param {string} what The field's name, for the RangeError of a text that is too long.
 * @param {string} text
 * @param {number} mostBytes
 */
export function stringBytes(what, text, mostBytes) {
  const bytes = encoder.encode(text);
  if (bytes.length > mostBytes) {
    throw new RangeError(`the ${what} has ${bytes.length} bytes, and a request carries at most ${mostBytes}`);
  }
  return [...uintBytes(bytes.length), ...bytes];
}
