import { find, isTyping, make } from '../dom.js';

/** Keeps a fast display within the server's rate. */
const MILLISECONDS_BETWEEN_SEEKS = 8;

/** @typedef {{first: number, last: number, marks?: {tick: number, event: string}[]}} Reel */

/** The viewer's buttons and scrubber. One seek is under way at a time, so a slow one skips ticks and builds no queue. */
export class Transport {
  #reel;
  #tickRate;
  #seek;
  /** The tick that should be shown, with its fraction while playing. */
  #wanted;
  /** The tick that was last asked for. */
  #asked = NaN;
  #nearestEvents = { previous: 0, next: 0 };
  #waiting = false;
  /** The id of the next animation frame, or 0 while paused. */
  #playing = 0;
  #scrubber = find('scrubber', HTMLInputElement);
  #field = find('tick', HTMLInputElement);

  /**
   * @param {Reel} reel
   * @param {number} tickRate
   * @param {(tick: number) => void} seek Asks for a tick, to which `arrive` is the answer.
   */
  constructor(reel, tickRate, seek) {
    this.#reel = reel;
    this.#tickRate = tickRate;
    this.#seek = seek;
    this.#wanted = reel.first;
    for (const input of [this.#scrubber, this.#field]) Object.assign(input, { min: reel.first, max: reel.last });
    showMarks(reel);
    this.#watchControls();
    this.#go(reel.first);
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
      previous: () => this.#jump(this.#nearestEvents.previous),
      back: () => this.#jump(this.#wanted - 1),
      play: () => (this.#playing ? this.#pause() : this.#play()),
      forward: () => this.#jump(this.#wanted + 1),
      next: () => this.#jump(this.#nearestEvents.next),
    };
    for (const [id, act] of Object.entries(actions)) find(id).addEventListener('click', act);
    this.#scrubber.addEventListener('input', () => this.#jump(this.#scrubber.valueAsNumber));
    this.#field.addEventListener('focus', () => this.#pause());
    this.#field.addEventListener('change', () => this.#jump(this.#field.valueAsNumber || 0));
    addEventListener('keydown', (event) => {
      const act = {
        Space: actions.play,
        ArrowLeft: event.shiftKey ? actions.previous : actions.back,
        ArrowRight: event.shiftKey ? actions.next : actions.forward,
      }[event.code];
      if (!act || isTyping(event)) return;
      event.preventDefault();
      act();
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
  #jump(tick) {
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

/** @param {Reel} reel */
function showMarks({ first, last, marks = [] }) {
  for (const { tick, event } of marks) {
    const mark = make('i');
    mark.dataset.event = event;
    mark.title = `${event} at tick ${tick}`;
    mark.style.left = `${(100 * (tick - first)) / Math.max(1, last - first)}%`;
    find('marks').append(mark);
  }
}
