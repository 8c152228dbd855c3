/** @import {Changes, Detail, ServerEvent, Shell} from '../types.js' */
/** @import {Mark, Reel} from './transport.js' */
import { find, inWords } from '../dom.js';
import { Mirror } from '../mirror.js';
import { Inspector } from '../panels/inspector.js';
import { logAround } from '../panels/log.js';
import { Transport } from './transport.js';

/**
 * What a tick looks like, besides its changes to the frame before it. The events are those that the filter chooses.
 * @typedef {object} Frame
 * @property {number} tick
 * @property {Detail[]} [details] Of what is selected.
 * @property {ServerEvent[]} [events] The latest up to the tick, and with a filter the next ones too.
 * @property {number} previous The nearest earlier tick with an event.
 * @property {number} next
 * @property {{count: number, marks?: Mark[]}} [chosen] Only when the filter is new.
 */

const counted = (/** @type {number} */ count) => count.toLocaleString('en');

/** A tab that watches a recording. The server simulates it, and is asked for one tick at a time. */
export class Viewer {
  #shell;
  #mirror;
  #transport;
  #inspector;
  #kind = find('filter-kind', HTMLSelectElement);
  #total = 0;
  #logged = '';
  #opened = false;

  /** @param {Shell} shell */
  constructor(shell) {
    const { stage } = shell;
    document.body.dataset.mode = 'viewer';
    this.#shell = shell;
    this.#mirror = new Mirror(shell);
    this.#inspector = new Inspector(shell.nameOf);
    this.#transport = new Transport((tick) => {
      const [object, actor] = ['filter-object', 'filter-actor'].map((id) => find(id, HTMLInputElement).value);
      shell.send({ seek: tick, inspect: stage.selected, filter: { kind: this.#kind.value, object, actor } });
    });
    stage.scene = () => this.#mirror.scene();
    stage.onSelect = () => this.#transport.refresh();
    find('filter').addEventListener('input', () => this.#transport.refresh());
  }

  /** @param {Reel | Frame & Changes} message */
  hear(message) {
    if ('kinds' in message) this.#load(message);
    else this.#show(message);
  }

  /** @param {Reel} reel */
  #load(reel) {
    const { denied = 0, ...others } = reel.kinds;
    const chosen = this.#kind.value;
    const option = (/** @type {string} */ label, /** @type {string} */ kind) => new Option(label, kind, false, kind === chosen);
    this.#kind.replaceChildren(option('every kind of event', ''), option(`refusals (${counted(denied)})`, 'denied'),
      ...Object.entries(others).map(([kind, count]) => option(`${inWords(kind)} (${counted(count)})`, kind)));
    this.#total = Object.values(reel.kinds).reduce((sum, count) => sum + count, 0);
    this.#mirror = new Mirror(this.#shell);
    this.#transport.load(reel, this.#shell.hello.tickRate);
  }

  /** @param {Frame & Changes} frame */
  #show(frame) {
    const { stage } = this.#shell;
    const { tick, details, events = [], previous, next, chosen } = frame;
    this.#mirror.apply(frame);
    if (chosen) {
      this.#transport.showMarks(chosen.marks ?? []);
      find('chosen').textContent = chosen.count === this.#total ? counted(this.#total) : `${counted(chosen.count)} of ${counted(this.#total)}`;
    }
    this.#showEvents(tick, events);
    this.#inspector.show(this.#mirror.find(stage.selected), details);
    this.#shell.showTick(tick);
    if (!this.#opened && (frame.objects || frame.actors)) {
      stage.open(frame.actors?.[0]?.at);
      this.#opened = true;
    }
    stage.redraw();
    this.#transport.arrive(previous, next);
  }

  /**
   * @param {number} now
   * @param {ServerEvent[]} events
   */
  #showEvents(now, events) {
    const { stage: { effects }, hello: { tickRate } } = this.#shell;
    const past = events.filter(({ tick }) => tick <= now);
    effects.clear();
    effects.frozenAt = now / tickRate;
    for (const event of past) {
      effects.ripple(event, event.tick / tickRate);
      if (event.reason) effects.denial(event.target, event.reason, event.tick / tickRate);
    }
    // A log that has not changed is left alone, so that it can be scrolled and clicked while the recording plays.
    const digest = JSON.stringify([past.length, events]);
    if (digest !== this.#logged) logAround(events, now);
    this.#logged = digest;
  }
}
