/** @import {Self} from './extensions.js' */
/** @import {Stride, Vec} from './types.js' */
import { FULL_TURN, MAX_SIZE, intBytes, u16Bytes, uintBytes } from './bytes.js';
import { difference } from './track.js';

const EXTENSION = [0xfe, 1];
const MAX_INPUTS = 128;
const MAX_RUN = 16;
const CHANGED_YAW = 8;
const PILED_UP_SECONDS = 0.3;
const HOLD_BACK_ONE_IN = 10;

/** @typedef {{step: Vec, yaw: number}} Input */

/** The moves of the client's own actor that the server may not have had. */
export class Inputs {
  /** @type {Input[]} */
  #unconfirmed = [];
  #made = 0;
  #last = 0;
  #yaw = 0;
  #queued = 0;
  /** @type {Stride} */
  #stride = { ground: 0, vertical: 0 };

  get stride() {
    return this.#stride;
  }

  /** The number of the newest input. */
  get last() {
    return this.#last;
  }

  get size() {
    return this.#unconfirmed.length;
  }

  /**
   * @param {Vec} step
   * @param {number} yaw
   * @param {number} second The tick rate.
   */
  add(step, yaw, second) {
    const input = { step: wholeStep(step), yaw: wholeYaw(yaw) };
    if (this.#stride.ground === 0 && this.#stride.vertical === 0) return;
    const idle = !input.step.some(Boolean) && input.yaw === this.#yaw;
    // The server takes one a tick, so after a stall, or if this end's clock is fast, they pile up there.
    const piledUp = this.#queued > Math.max(2, second * PILED_UP_SECONDS);
    if (piledUp && (idle || ++this.#made % HOLD_BACK_ONE_IN === 0)) return;
    if (this.#unconfirmed.push(input) > MAX_INPUTS) this.#unconfirmed.shift();
    this.#yaw = input.yaw;
    this.#last++;
  }

  /** @param {Self} self */
  confirm({ input, queued, stride }) {
    [this.#queued, this.#stride] = [queued, stride];
    this.#unconfirmed.splice(0, input + queued - (this.#last - this.size));
  }

  /** Follows the removal of the actor, after which no word on its inputs will come. */
  stop() {
    [this.#unconfirmed, this.#stride] = [[], { ground: 0, vertical: 0 }];
  }

  /**
   * Returns the extension with the newest inputs that fit, or no bytes.
   * @param {number} room
   * @param {boolean} reliable Then none need be sent twice.
   */
  pack(room, reliable) {
    const inputs = this.#unconfirmed;
    for (let count = inputs.length; count > 0; count >>= 1) {
      const body = [...uintBytes(this.#last - count + 1), ...runBytes(inputs.slice(-count))];
      const bytes = [...EXTENSION, ...uintBytes(body.length), ...body];
      if (bytes.length > room) continue;
      if (reliable) this.#unconfirmed = [];
      return bytes;
    }
    return [];
  }
}

/**
 * Writes each run of equal inputs as what differs from the run before.
 * @param {Input[]} inputs
 */
function runBytes(inputs) {
  /** @type {{flags: number, count: number, fields: number[]}[]} */
  const runs = [];
  /** @type {Input} */
  let last = { step: [0, 0, 0], yaw: 0 };
  for (const input of inputs) {
    const change = difference(input.step, last.step);
    const flags = change.reduce((bits, part, axis) => bits | (part ? 1 << axis : 0), input.yaw === last.yaw ? 0 : CHANGED_YAW);
    const run = runs.at(-1);
    if (run && flags === 0 && run.count < MAX_RUN) run.count++;
    else runs.push({ flags, count: 1, fields: [...change.filter(Boolean).flatMap(intBytes), ...(flags & CHANGED_YAW ? u16Bytes(input.yaw) : [])] });
    last = input;
  }
  return runs.flatMap(({ flags, count, fields }) => [((count - 1) << 4) | flags, ...fields]);
}

/**
 * @param {Vec} step
 * @returns {Vec}
 */
function wholeStep(step) {
  const [x, y, z] = step;
  if (![x, y, z].every((part) => Math.abs(part) <= MAX_SIZE)) throw new RangeError(`the step ${step} is not three numbers within ${MAX_SIZE} mm of 0`);
  return [Math.round(x), Math.round(y), Math.round(z)];
}

/**
 * Returns a caller's yaw within one turn.
 * @param {number} yaw
 */
export function wholeYaw(yaw) {
  if (!Number.isFinite(yaw)) throw new RangeError(`the yaw ${yaw} is not a number`);
  return Math.round(yaw) & (FULL_TURN - 1);
}
