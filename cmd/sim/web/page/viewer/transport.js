import { find, inWords, make, onKeys } from '../dom.js';

/** Keeps a fast display within the server's rate. */
const MILLISECONDS_BETWEEN_SEEKS = 8;

/** @typedef {{first: number, last: number, broken?: boolean, kinds: Record<string, number>}} Reel */
/** @typedef {{tick: number, event: string}} Mark */

/** The viewer's buttons and scrubber. One seek is under way at a time, so a slow one skips ticks and builds no queue. */
export class Transport {
  #reel = { first: 0, last: 0 };
  #tickRate = 1;
  #seek;
  /** The tick that should be shown, with its fraction while playing. */
  #wanted = 0;
  /** The tick that was last asked for. */
  #asked = NaN;
  #nearestEvents = { previous: 0, next: 0 };
  #waiting = false;
  /** The id of the next animation frame, or 0 while paused. */
  #playing = 0;
  #scrubber = find('scrubber', HTMLInputElement);
  #field = find('tick', HTMLInputElement);

  /** @param {(tick: number) => void} seek Asks for a tick, to which `arrive` is the answer. */
  constructor(seek) {
    this.#seek = seek;
    this.#watchControls();
  }

  /**
   * Takes the recording of a new connection, and stays at its tick.
   * @param {Reel} reel
   * @param {number} tickRate
   */
  load(reel, tickRate) {
    [this.#reel, this.#tickRate, this.#waiting, this.#asked] = [reel, tickRate, false, NaN];
    for (const input of [this.#scrubber, this.#field]) Object.assign(input, { min: reel.first, max: reel.last });
    find('track').classList.toggle('broken', reel.broken === true);
    this.jump(this.#wanted);
  }

  /**
   * Puts refusals under the scrubber, and other events over it.
   * @param {Mark[]} marks
   */
  showMarks(marks) {
    const { first, last } = this.#reel;
    for (const lane of ['marks', 'refusals']) find(lane).replaceChildren();
    for (const { tick, event } of marks) {
      const mark = make('i');
      Object.assign(mark.dataset, { event, tick });
      mark.title = `${inWords(event)} at tick ${tick}`;
      mark.style.left = `${(100 * (tick - first)) / Math.max(1, last - first)}%`;
      find(event === 'denied' ? 'refusals' : 'marks').append(mark);
    }
  }

  /**
   * Takes the ticks of the events on either side of the one now shown.
   * @param {number} previous
   * @param {number} next
   */
  arrive(previous, next) {
    this.#nearestEvents = { previous, next };
    setTimeout(() => {
      this.#waiting = false;
      this.#ask();
    }, MILLISECONDS_BETWEEN_SEEKS);
  }

  /** Asks for the present tick again. */
  refresh() {
    this.#asked = NaN;
    this.#ask();
  }

  #watchControls() {
    const actions = {
      previous: () => this.jump(this.#nearestEvents.previous),
      back: () => this.jump(this.#wanted - 1),
      play: () => (this.#playing ? this.#pause() : this.#play()),
      forward: () => this.jump(this.#wanted + 1),
      next: () => this.jump(this.#nearestEvents.next),
    };
    for (const [id, act] of Object.entries(actions)) find(id).addEventListener('click', act);
    this.#scrubber.addEventListener('input', () => this.jump(this.#scrubber.valueAsNumber));
    this.#field.addEventListener('focus', () => this.#pause());
    this.#field.addEventListener('change', () => this.jump(this.#field.valueAsNumber || 0));
    // Marks and lines of the log alike say their tick.
    addEventListener('click', ({ target }) => {
      const dated = target instanceof Element && target.closest('[data-tick]');
      if (dated) this.jump(Number(dated.getAttribute('data-tick')));
    });
    onKeys({
      Space: actions.play,
      ArrowLeft: ({ shiftKey }) => (shiftKey ? actions.previous : actions.back)(),
      ArrowRight: ({ shiftKey }) => (shiftKey ? actions.next : actions.forward)(),
    });
  }

  #play() {
    if (this.#wanted >= this.#reel.last) this.#go(this.#reel.first);
    let then = performance.now();
    const advance = () => {
      const now = performance.now();
      this.#go(this.#wanted + ((now - then) / 1000) * this.#tickRate * Number(find('speed', HTMLSelectElement).value));
      then = now;
      if (this.#wanted < this.#reel.last) this.#playing = requestAnimationFrame(advance);
      else this.#pause();
    };
    find('play').textContent = 'Pause';
    this.#playing = requestAnimationFrame(advance);
  }

  #pause() {
    cancelAnimationFrame(this.#playing);
    this.#playing = 0;
    find('play').textContent = 'Play';
  }

  /** @param {number} tick */
  jump(tick) {
    this.#pause();
    this.#go(Math.floor(tick));
  }

  /** @param {number} tick */
  #go(tick) {
    this.#wanted = Math.max(this.#reel.first, Math.min(tick, this.#reel.last));
    this.#scrubber.valueAsNumber = this.#field.valueAsNumber = Math.floor(this.#wanted);
    this.#ask();
  }

  #ask() {
    if (this.#waiting || Math.floor(this.#wanted) === this.#asked) return;
    this.#waiting = true;
    this.#asked = Math.floor(this.#wanted);
    this.#seek(this.#asked);
  }
}
