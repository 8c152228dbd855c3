/** @import {Rules} from './types.js' */

const TIMEOUT_BEFORE_WELCOME = 50;
const ROUND_TRIPS_TO_WAIT = 3;
const LONGEST_SECONDS = 20;
// A reliable link has no acks to time, so this stands in until its first answer.
const RELIABLE_SECONDS = 10;
const REQUESTS_TIMED = 64;

/** Estimates how many ticks an answer takes, from what any server sends. Each `now` counts steps. */
export class RoundTrip {
  #ticks = 0;
  #answered = 0;
  /** @type {number | undefined} */
  #welcomedAt;
  /** @type {Map<number, number>} When the latest requests were made, whether or not they have timed out. */
  #askedAt = new Map();

  /**
   * The server repeats its welcome until an ack reaches it, so the round trip is at least the time since the first.
   * @param {number} now
   */
  welcomed(now) {
    this.#ticks = Math.max(this.#ticks, now - (this.#welcomedAt ??= now));
  }

  /**
   * @param {number} now
   * @param {number} request
   */
  asked(now, request) {
    this.#askedAt.set(request, now).delete(request - REQUESTS_TIMED);
  }

  /**
   * Times the first outcome of a request. The estimate rises at once and falls slowly.
   * @param {number} now
   * @param {number} request
   */
  answer(now, request) {
    const askedAt = this.#askedAt.get(request);
    if (askedAt === undefined || request <= this.#answered) return;
    this.#ticks = Math.max(now - askedAt, Math.floor((3 * this.#ticks + now - askedAt) / 4));
    this.#answered = request;
  }

  /**
   * Returns how many ticks a request waits for its answer.
   * @param {Rules | undefined} rules
   */
  timeout(rules) {
    if (!rules) return TIMEOUT_BEFORE_WELCOME;
    const ticks = rules.reliable && this.#answered === 0 ? RELIABLE_SECONDS * rules.tickRate : this.#ticks;
    return Math.max(rules.requestTimeout, ROUND_TRIPS_TO_WAIT * Math.min(ticks, LONGEST_SECONDS * rules.tickRate));
  }
}
