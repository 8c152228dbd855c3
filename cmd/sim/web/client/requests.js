/** @import {Event, Layout, Outfit, Reason, Request, Rules} from './types.js' */
import { MAX_SECRET_BYTES, MAX_TEXT_BYTES, MAX_U32, OUTFIT_ITEMS, stringBytes, uintBytes } from './bytes.js';
import { wholeYaw } from './inputs.js';
import { encodeValue } from './layout.js';
import { ACTIONS, NAMED_ACTIONS } from './names.js';
import { RoundTrip } from './roundtrip.js';

const MAX_UNANSWERED = 64;
const NAMED = 15;
const WANTS_OPEN = 16;
const HAS_CODE = 32;
const OURS = 'latchkey.';

/** The requests that await an answer, oldest first. */
export class Requests {
  /** @type {Map<number, {target: number, after: number, bytes: number[], madeAt: number, sent: boolean}>} */
  #unanswered = new Map();
  #last = 0;
  #steps = 0;
  #roundTrip = new RoundTrip();

  get size() {
    return this.#unanswered.size;
  }

  /** Whether one of them has never been sent. */
  get fresh() {
    return [...this.#unanswered.values()].some((request) => !request.sent);
  }

  /** In ticks. */
  get roundTrip() {
    return this.#roundTrip.estimate;
  }

  /**
   * @param {Request} request
   * @param {Layout[] | undefined} layouts Those of the setup's requests.
   * @param {number} after The last input made before it.
   * @param {number} room The most bytes that it may take.
   */
  add(request, layouts, after, room) {
    if (this.size >= MAX_UNANSWERED) throw new RangeError(`${MAX_UNANSWERED} requests are unanswered already`);
    const bytes = encode(request, layouts);
    const length = uintBytes(this.#last + 1).length + (after > 0 ? uintBytes(after).length : 0) + bytes.length;
    if (length > room) throw new RangeError(`the request has ${length} bytes, and a packet has room for ${room}`);
    this.#unanswered.set(++this.#last, { target: request.target ?? 0, after, bytes, madeAt: this.#steps, sent: false });
    this.#roundTrip.asked(this.#steps, this.#last);
    return this.#last;
  }

  /**
   * Notes what a packet says of the round trip.
   * @param {{protocol: number, rules?: Rules, setup?: {version: number}, roundTrip?: number}} packet
   */
  time({ protocol, rules, setup, roundTrip }) {
    if (setup) this.#roundTrip.setUp(this.#steps, setup.version);
    if (rules) this.#roundTrip.welcomed(this.#steps, rules, protocol);
    this.#roundTrip.reported = roundTrip ?? this.#roundTrip.reported;
  }

  /**
   * Returns the event of an outcome, or none if the request is not waiting.
   * @param {number} request
   * @param {Reason | undefined} reason
   */
  answer(request, reason) {
    this.#roundTrip.answer(this.#steps, request);
    return this.#settle(request, reason);
  }

  /**
   * @param {number} request
   * @param {Reason | undefined} reason
   * @returns {Event[]}
   */
  #settle(request, reason) {
    const target = this.#unanswered.get(request)?.target;
    if (target === undefined) return [];
    this.#unanswered.delete(request);
    return [reason ? { event: 'denied', target, request, reason } : { event: 'accepted', target, request }];
  }

  /**
   * Returns how many ticks an answer may take.
   * @param {Rules | undefined} rules
   */
  timeout(rules) {
    return this.#roundTrip.timeout(rules);
  }

  /**
   * Lets a tick pass, and returns the denials of those that have waited too long.
   * @param {Rules | undefined} rules
   */
  step(rules) {
    const tooOld = ++this.#steps - this.timeout(rules);
    return [...this.#unanswered].flatMap(([number, { madeAt }]) => (madeAt <= tooOld ? this.#settle(number, 'timed_out') : []));
  }

  /**
   * Returns the count, and as many of the oldest as fit.
   * @param {number} room
   * @param {number} protocol
   */
  pack(room, protocol) {
    const bytes = [];
    let count = 0;
    for (const [number, request] of this.#unanswered) {
      const whole = [...uintBytes(number), ...(protocol > 1 ? uintBytes(request.after) : []), ...request.bytes];
      if (bytes.length + whole.length > room) break;
      bytes.push(...whole);
      request.sent = true;
      count++;
    }
    return [count, ...bytes];
  }
}

/**
 * @param {Request} request
 * @param {Layout[] | undefined} layouts
 */
function encode(request, layouts) {
  const { action, open, code, text, outfit } = request;
  const named = NAMED_ACTIONS.some((name) => name === action);
  const number = named ? NAMED : ACTIONS.findIndex((name) => name === action) + 1;
  if (number === 0) throw new RangeError(`the action ${action} is none of ${[...ACTIONS, ...NAMED_ACTIONS].join(', ')}`);
  const needsTarget = action !== 'custom' && action !== 'build_blueprint';
  return [
    number + (action === 'toggle' && open ? WANTS_OPEN : 0) + (code ? HAS_CODE : 0),
    ...uintBytes(whole('target', request.target ?? (needsTarget ? NaN : 0), MAX_U32)),
    ...(code ? stringBytes('code', code, MAX_SECRET_BYTES) : []),
    ...(action === 'write' ? stringBytes('text', text ?? '', MAX_TEXT_BYTES) : []),
    ...(action === 'dress' ? outfitBytes(outfit ?? { items: [], pose: 0 }) : []),
    ...(named ? namedBytes(request, layouts) : []),
  ];
}

/**
 * @param {Request} request
 * @param {Layout[] | undefined} layouts
 */
function namedBytes(request, layouts) {
  const { action, name = '', payload = {} } = request;
  if (!layouts) throw new RangeError(`the action ${action} needs protocol 2, and a client that is ready`);
  const wanted = action === 'custom' ? name : OURS + action;
  const layout = layouts.find((candidate) => candidate.name === wanted);
  if (!layout) throw new RangeError(`the server handles no request named ${wanted}`);
  const bytes = encodeValue(layout, action === 'custom' ? payload : ourPayload(request));
  return [...stringBytes('name', wanted, MAX_SECRET_BYTES), ...uintBytes(bytes.length), ...bytes];
}

/** @param {Request} request */
function ourPayload({ action, locked, newCode, player, name, at = [0, 0, 0], yaw = 0 }) {
  if (action === 'set_lock') return { locked };
  if (action === 'change_code') return { new_code: newCode };
  if (action === 'build_blueprint') return { blueprint: name, 'at.x': at[0], 'at.y': at[1], 'at.z': at[2], yaw: wholeYaw(yaw) };
  if (action !== 'grant' && action !== 'revoke') return {};
  if (!player) throw new RangeError(`the action ${action} needs a player`);
  return { player };
}

/** @param {Outfit} outfit */
function outfitBytes({ items, pose }) {
  if (items.length > OUTFIT_ITEMS) throw new RangeError(`an outfit has ${OUTFIT_ITEMS} items, not ${items.length}`);
  const worn = Array.from({ length: OUTFIT_ITEMS }, (_, i) => whole('item', items[i] ?? 0, MAX_U32));
  return [...worn.flatMap((item) => uintBytes(item)), whole('pose', pose, 0xff)];
}

/**
 * Returns a caller's number, or throws a RangeError if the wire cannot carry it.
 * @param {string} what
 * @param {number} value
 * @param {number} most
 */
export function whole(what, value, most) {
  if (!Number.isInteger(value) || value < 0 || value > most) {
    throw new RangeError(`the ${what} ${value} is not a whole number from 0 to ${most}`);
  }
  return value;
}
