/** @import {Actor, BarrierRule, ServerEvent, Shell, Sign, Thing} from '../types.js' */
/** @import {Detail} from '../panels/inspector.js' */
/** @import {Reel} from './transport.js' */
import { BLANK } from '../blank.js';
import { Inspector } from '../panels/inspector.js';
import { clearLog, log } from '../panels/log.js';
import { Transport } from './transport.js';

/**
 * The state at a tick, as changes to the frame before it.
 * @typedef {object} Frame
 * @property {number} tick
 * @property {(Partial<Thing> & {id: number})[]} [objects] Less their zero fields.
 * @property {Actor[]} [actors]
 * @property {number[]} [gone]
 * @property {Sign[]} [signs]
 * @property {Detail[]} [details] Of what is selected.
 * @property {ServerEvent[]} [events] The latest up to the tick.
 * @property {number} previous The nearest earlier tick with an event.
 * @property {number} next
 */

/** A tab that watches a recording. The server simulates it, and is asked for one tick at a time. */
export class Viewer {
  #shell;
  #transport;
  #inspector;
  /** @type {Map<number, Thing>} */
  #things = new Map();
  /** @type {Map<number, Actor>} */
  #actors = new Map();
  #fitted = false;

  /**
   * @param {Shell} shell
   * @param {Reel & BarrierRule} reel
   */
  constructor(shell, reel) {
    this.#shell = shell;
    this.#inspector = new Inspector(shell.nameOf);
    this.#transport = new Transport(reel, shell.hello.tickRate, (tick) => shell.send({ seek: tick, inspect: shell.stage.selected }));
    shell.stage.scene = () => ({ things: [...this.#things.values()], actors: [...this.#actors.values()], rules: reel });
    shell.stage.onSelect = () => this.#transport.refresh();
  }

  /** @param {Frame} frame */
  hear({ tick, objects = [], actors = [], gone = [], signs = [], details = [], events = [], previous, next }) {
    const { stage } = this.#shell;
    for (const object of objects) this.#things.set(object.id, { ...BLANK, occupants: 0, holder: 0, armed: false, ...object });
    for (const actor of actors) this.#actors.set(actor.id, actor);
    for (const id of gone) if (!this.#things.delete(id)) this.#actors.delete(id);
    stage.signs.learn(signs);
    this.#showEvents(tick, events);
    this.#inspector.show(this.#things.get(stage.selected) ?? this.#actors.get(stage.selected), details);
    this.#shell.showTick(tick);
    if (!this.#fitted) stage.fit(actors[0]?.at);
    this.#fitted ||= this.#things.size + this.#actors.size > 0;
    stage.redraw();
    this.#transport.arrive(previous, next);
  }

  /**
   * @param {number} tick
   * @param {ServerEvent[]} events
   */
  #showEvents(tick, events) {
    const { stage: { effects }, hello: { tickRate } } = this.#shell;
    effects.clear();
    effects.clock = () => tick / tickRate;
    for (const event of events) {
      effects.ripple(event, event.tick / tickRate);
      if (event.reason) effects.denial(event.target, event.reason, event.tick / tickRate);
    }
    clearLog();
    log(events, 'server');
  }
}
