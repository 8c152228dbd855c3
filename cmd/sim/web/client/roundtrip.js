/** @import {Rules} from './types.js' */

const TIMEOUT_BEFORE_WELCOME = 50;
const ROUND_TRIPS_TO_WAIT = 3;
const LONGEST_SECONDS = 20;
const REQUESTS_TIMED = 64;

/** Estimates how many ticks an answer takes, from what any server sends. Each `now` counts steps. */
export class RoundTrip {
  /** By the server's heartbeat, from protocol 2 on. */
  reported = 0;
  #ticks = 0;
  #answered = 0;
  #assumed = 0;
  #welcome = '';
  #welcomedAt = 0;
  #setup = 0;
  /** @type {Map<number, number>} When the latest requests were made, whether or not they have timed out. */
  #askedAt = new Map();

  /**
   * The server repeats a welcome until an ack reaches it, so the round trip is at least the time since the first.
   * Under protocol 2 new rules can cut that short, and a reliable link has no acks to time. So those are given twice the
   * wait for the first packet, and a reliable link at least a second.
   * @param {number} now
   * @param {Rules} rules
   * @param {number} protocol
   */
  welcomed(now, { tick: _, ...rules }, protocol) {
    if (this.#welcome === '' && (rules.reliable || protocol > 1)) this.#assumed = Math.max(rules.reliable ? rules.tickRate : 0, 2 * now);
    const welcome = JSON.stringify(rules);
    if (welcome !== this.#welcome) [this.#welcome, this.#welcomedAt] = [welcome, now];
    this.#ticks = Math.max(this.#ticks, now - this.#welcomedAt);
  }

  /**
   * Notes a part of a setup. Each new version starts the welcomes afresh, even under the same rules.
   * @param {number} now
   * @param {number} version
   */
  setUp(now, version) {
    if (this.#setup !== 0 && this.#setup !== version) this.#welcomedAt = now;
    this.#setup = version;
  }

  /** In ticks. It prefers the server's figure, which no loss has lengthened. */
  get estimate() {
    return this.reported || this.#ticks;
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
    const ticks = Math.max(this.#ticks, this.reported || (this.#answered === 0 ? this.#assumed : 0));
    return Math.max(rules.requestTimeout, ROUND_TRIPS_TO_WAIT * Math.min(ticks, LONGEST_SECONDS * rules.tickRate));
  }
}
