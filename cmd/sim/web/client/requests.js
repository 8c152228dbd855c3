/** @import {Event, Outfit, Reason, Request, Rules} from './types.js' */
import { MAX_SECRET_BYTES, MAX_TEXT_BYTES, MAX_U32, OUTFIT_ITEMS, stringBytes, uintBytes } from './bytes.js';
import { ACTIONS } from './names.js';
import { RoundTrip } from './roundtrip.js';

const MAX_UNANSWERED = 64;
const WANTS_OPEN = 16;
const HAS_CODE = 32;

/** The requests that await an answer, oldest first. */
export class Requests {
  /** @type {Map<number, {target: number, bytes: number[], madeAt: number, sent: boolean}>} */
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

  /**
   * @param {Request} request
   * @param {number} room The most bytes that it may take.
   */
  add(request, room) {
    if (this.size >= MAX_UNANSWERED) throw new RangeError(`${MAX_UNANSWERED} requests are unanswered already`);
    const bytes = [...uintBytes(this.#last + 1), ...encode(request)];
    if (bytes.length > room) throw new RangeError(`the request has ${bytes.length} bytes, and a packet has room for ${room}`);
    this.#unanswered.set(++this.#last, { target: request.target, bytes, madeAt: this.#steps, sent: false });
    this.#roundTrip.asked(this.#steps, this.#last);
    return this.#last;
  }

  /** Notes a packet with a welcome. */
  welcomed() {
    this.#roundTrip.welcomed(this.#steps);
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
   * Lets a tick pass, and returns the denials of those that have waited too long.
   * @param {Rules | undefined} rules
   */
  step(rules) {
    const tooOld = ++this.#steps - this.#roundTrip.timeout(rules);
    return [...this.#unanswered].flatMap(([number, { madeAt }]) => (madeAt <= tooOld ? this.#settle(number, 'timed_out') : []));
  }

  /**
   * Returns the count, and as many of the oldest as fit.
   * @param {number} room
   */
  pack(room) {
    const bytes = [];
    let count = 0;
    for (const request of this.#unanswered.values()) {
      if (bytes.length + request.bytes.length > room) break;
      bytes.push(...request.bytes);
      request.sent = true;
      count++;
    }
    return [count, ...bytes];
  }
}

/** @param {Request} request */
function encode({ action, target, open, code, text, outfit }) {
  const number = ACTIONS.indexOf(action) + 1;
  if (number === 0) throw new RangeError(`the action ${action} is none of ${ACTIONS.join(', ')}`);
  return [
    number + (action === 'toggle' && open ? WANTS_OPEN : 0) + (code ? HAS_CODE : 0),
    ...uintBytes(whole('target', target, MAX_U32)),
    ...(code ? stringBytes('code', code, MAX_SECRET_BYTES) : []),
    ...(action === 'write' ? stringBytes('text', text ?? '', MAX_TEXT_BYTES) : []),
    ...(action === 'dress' ? outfitBytes(outfit ?? { items: [], pose: 0 }) : []),
  ];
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
