// Times here are in ticks, and `second` is the tick rate.

const PEAK_SLOTS = 4;
const SLOWEST = -7 / 8;
const OVERSLEPT_SECONDS = 10;

/** The greatest of the samples of the last two seconds or so. */
class Peak {
  /** @type {number[]} The greatest of each half second that had a sample, oldest first. */
  #slots = [];
  #until = -Infinity;

  get value() {
    return this.#slots.length > 0 ? Math.max(...this.#slots) : 0;
  }

  /**
   * @param {number} sample
   * @param {number} steps
   * @param {number} second
   */
  add(sample, steps, second) {
    const open = steps < this.#until ? this.#slots.pop() : undefined;
    if (open === undefined) this.#until = steps + Math.ceil(second / 2);
    this.#slots = [...this.#slots, Math.max(sample, open ?? sample)].slice(-PEAK_SLOTS);
  }
}

/** An offset from the count of steps. It follows a target by running fast or slow, so it neither jumps nor goes back. */
class Slew {
  #offset = 0;
  #rate = 0;

  /**
   * @param {number} target
   * @param {number} second
   */
  advance(target, second) {
    this.#offset += this.#rate;
    const behind = target - this.#offset;
    const settling = Math.floor(second / 2) + 1;
    // At double speed, a tab that has slept for an hour would need another.
    const overslept = Math.max(0, behind - OVERSLEPT_SECONDS * second);
    this.#rate = Math.max(SLOWEST, Math.min(1, behind / settling)) + overslept / settling;
  }

  /** @param {number} fraction */
  at(fraction) {
    return this.#offset + (1 + this.#rate) * fraction;
  }
}

/** Tracks the server's tick as the quickest packets bring it, since delay only ever makes a packet late. */
export class Clock {
  /** The server's tick at the first packet, plus one for each step since. Doors swing by it. */
  steady = 0;
  #second = 0;
  #lead = new Peak();
  #now = new Slew();
  #delay = new Peak();
  #drawn = new Slew();

  /** @param {number} fraction */
  time(fraction) {
    return this.steady + this.#now.at(fraction);
  }

  /**
   * The time at which actors are drawn: far enough back to have a pose on either side.
   * @param {number} fraction
   */
  drawnTime(fraction) {
    return this.steady + this.#drawn.at(fraction);
  }

  /**
   * Notes the tick of a packet that the coming step applies.
   * @param {number} tick
   * @param {number} second
   */
  observe(tick, second) {
    this.#second = second;
    this.#lead.add(tick - this.steady - 1, this.steady, second);
  }

  /**
   * Notes that a moving actor's next pose has come, and so how long the one of this tick had to last.
   * @param {number} tick
   */
  needed(tick) {
    this.#delay.add(Math.min(this.steady + 1 + this.#lead.value - tick, this.#second), this.steady, this.#second);
  }

  step() {
    this.steady++;
    if (this.#second === 0) return;
    this.#now.advance(this.#lead.value, this.#second);
    this.#drawn.advance(this.#lead.value - Math.max(1, this.#delay.value), this.#second);
  }
}
