/** @import {Element, Field, Fields, Layout} from './types.js' */
import { PacketError, Reader, stringBytes, uintBytes } from './bytes.js';

/** Each type's width in bits, which is negative if it is signed. They are in the order of the wire, from 1. */
export const TYPES = /** @type {const} */ ({
  bool: 1, int8: -8, int16: -16, int32: -32, int64: -64, uint8: 8, uint16: 16, uint32: 32, uint64: 64,
  length: -32, angle: -32, tick: -64, id: 32, player: 64, group: 64, text: 0,
});

/**
 * Returns the fields of a value. What is missing at its end, or at an array's, is zero.
 * @param {Layout} layout
 * @param {Uint8Array} bytes
 * @returns {Fields}
 * @throws {PacketError} if the bytes are no value of the layout.
 */
export function decodeValue(layout, bytes) {
  const from = new Reader(bytes);
  const entries = layout.fields.map((field) => {
    if (field.count === 0) return [field.name, readElement(field, from.left > 0 ? from : undefined)];
    const given = from.left > 0 ? from.uint(field.count) : 0;
    return [field.name, Object.freeze(Array.from({ length: field.count }, (_, i) => readElement(field, i < given ? from : undefined)))];
  });
  if (from.left > 0) throw new PacketError(`a value of ${layout.name} has bytes to spare`);
  return Object.freeze(Object.fromEntries(entries));
}

/**
 * @param {Field} field
 * @param {Reader | undefined} from None gives zero.
 * @returns {Element}
 */
function readElement({ name, type, maxBytes }, from) {
  if (type === 'text') return from?.string(maxBytes) ?? '';
  const bits = TYPES[type];
  const n = from?.uint64() ?? 0n;
  if (n >> BigInt(Math.abs(bits)) !== 0n) throw new PacketError(`${name} is out of the range of ${type}`);
  if (type === 'bool') return n === 1n;
  const value = bits < 0 ? (n >> 1n) ^ -(n & 1n) : n;
  return Math.abs(bits) === 64 ? value : Number(value);
}

/**
 * Returns the bytes of a value. A field that is left out is zero.
 * @param {Layout} layout
 * @param {Partial<Fields>} fields
 * @throws {RangeError} which names a field that the layout lacks, or whose value does not fit.
 */
export function encodeValue(layout, fields) {
  const given = new Map(Object.entries(fields));
  const encoded = layout.fields.map((field) => fieldBytes(`${layout.name}.${field.name}`, field, given.get(field.name)));
  const stray = [...given.keys()].find((name) => !layout.fields.some((field) => field.name === name));
  if (stray !== undefined) throw new RangeError(`${layout.name} has no field ${stray}`);
  return withoutLastZeros(encoded).flat();
}

/** @param {number[][]} parts Each of them is zero if its first byte is. */
function withoutLastZeros(parts) {
  while (parts.at(-1)?.[0] === 0) parts.pop();
  return parts;
}

/**
 * @param {string} what
 * @param {Field} field
 * @param {Fields[string] | undefined} value
 */
function fieldBytes(what, field, value) {
  if (value === undefined) return [0];
  if (field.count === 0) return elementBytes(what, field, value);
  if (!Array.isArray(value) || value.length > field.count) throw new RangeError(`${what} must be an array of at most ${field.count}`);
  const elements = withoutLastZeros(Array.from(value, (element) => elementBytes(what, field, element)));
  return [...uintBytes(elements.length), ...elements.flat()];
}

/**
 * @param {string} what
 * @param {Field} field
 * @param {unknown} value
 */
function elementBytes(what, { type, maxBytes }, value) {
  const bits = TYPES[type];
  if (type === 'text' && typeof value === 'string') return stringBytes(what, value, maxBytes);
  if (type === 'bool' && typeof value === 'boolean') return [Number(value)];
  if (Math.abs(bits) > 1 && (typeof value === 'bigint' || (typeof value === 'number' && Number.isSafeInteger(value)))) {
    const n = BigInt(value);
    if (bits > 0 && n === BigInt.asUintN(bits, n)) return uintBytes(n);
    if (bits < 0 && n === BigInt.asIntN(-bits, n)) return uintBytes((n << 1n) ^ (n >> 63n));
  }
  throw new RangeError(`${what} is of type ${type}, which cannot hold the ${typeof value} ${String(value)}`);
}
