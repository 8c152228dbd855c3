/** @import {Actor, Scene, Shell, Sign, Thing} from '../types.js' */
/** @import {News} from './playground.js' */
import { isDoor } from '../../client/client.js';
import { find, setText } from '../dom.js';
import { log } from '../panels/log.js';
import { watchControls } from './controls.js';
import { Forms } from './forms.js';
import { Hands } from './hands.js';
import { Notice } from './notice.js';
import { Replica } from './replica.js';
import { entriesOf } from './sentences.js';

/** Keeps a tab within the server's rate, at any tick rate and when it catches up after a stall. */
const MILLISECONDS_BETWEEN_PACKETS = 8;

/** @typedef {{epoch: number, you: number, name: string, actors?: Actor[], signs?: Sign[]}} Joined */

/** A tab's player, who knows the world only from packets. The server's news of each tick drives it, since a hidden tab's timers are throttled. */
export class Player {
  /** The player's actor, or 0 while the tab watches. */
  you = 0;
  notice;
  #shell;
  #replica = new Replica();
  #hands;
  #forms;
  /** @type {Map<number, Thing>} The walls and doors that the tab saw while it watched, to find its way by. */
  #remembered = new Map();
  /** @type {Uint8Array[]} Held until the tick's news, so that no frame has a sign's text without its spans. */
  #arrived = [];
  #steppedAt = 0;
  #sentAt = 0;
  #packets = 0;
  #bytes = 0;

  /** @param {Shell} shell */
  constructor(shell) {
    this.#shell = shell;
    this.notice = new Notice(shell.stage);
    this.#hands = new Hands(shell, this.#replica, this.notice);
    this.#forms = new Forms(shell, this.notice);
    watchControls(shell, this.#hands, () => this.#me);
  }

  /**
   * @param {Joined} joined
   * @param {Iterable<Thing>} seen
   */
  join({ epoch, you, name, actors = [], signs = [] }, seen) {
    this.you = you;
    this.#remembered.clear();
    for (const thing of seen) {
      if ((thing.kind === 'wall' || isDoor(thing.kind)) && !thing.vehicle) this.#remembered.set(thing.id, { ...thing, faint: true });
    }
    this.#replica.actors.clear();
    this.reconnect(epoch);
    this.#moveActors(actors, []);
    this.#forms.adopt(name);
    this.#shell.stage.signs.learn(signs);
    setText(find('player'), `player ${this.#me?.player} · each tab is another`);
    if (this.#me) this.#shell.stage.reveal(this.#me.at);
  }

  leave() {
    this.you = 0;
    this.#hands.reset();
  }

  /** @param {number} epoch */
  reconnect(epoch) {
    this.#replica.reconnect(epoch);
    this.#hands.reset();
    this.#arrived = [];
  }

  /** @param {Uint8Array} packet */
  receive(packet) {
    this.#arrived.push(packet);
    setText(find('traffic'), `${++this.#packets} packets in, ${(this.#bytes += packet.length).toLocaleString('en')} bytes`);
  }

  /** @param {News} news */
  step({ tick, actors = [], gone = [], signs = [], events = [], prompt }) {
    const { stage, nameOf } = this.#shell;
    const packets = this.#arrived.splice(0);
    for (const packet of packets) this.#replica.receive(packet);
    const seen = this.#replica.client.step();
    this.#steppedAt = performance.now();
    this.#upload();

    const [moved, usable] = [this.#moveActors(actors, gone), this.#hands.target];
    this.#hands.offer(prompt);
    stage.signs.learn(signs);
    for (const { event, target } of events) if (event === 'removed') this.#remembered.delete(target);
    for (const event of seen) this.#hands.settle(event);
    log(entriesOf(seen, tick, nameOf), 'client');
    if (seen.some(({ event }) => event === 'appeared' || event === 'vanished')) stage.replan();
    if (this.#me) this.notice.follow(this.#me.at);
    if (this.#me && actors.includes(this.#me)) stage.follow(this.#me.at);
    if (moved || usable !== this.#hands.target || packets.length + seen.length > 0) stage.redraw();
  }

  /** What the inspector shows: the selection, or else what the prompt is for. */
  get inspected() {
    const id = this.#shell.stage.selected || this.#hands.target;
    return this.#replica.find(id) ?? this.#remembered.get(id);
  }

  /** @returns {Scene} */
  scene() {
    const { tickRate, rules } = this.#shell.hello;
    const { things, actors } = this.#replica.scene(Math.min(((performance.now() - this.#steppedAt) * tickRate) / 1000, 1));
    const unheld = [...this.#remembered.values()].filter(({ id }) => !this.#replica.client.object(id));
    return { things: [...unheld, ...things], actors, rules, you: this.you, usable: this.#hands.target };
  }

  get #me() {
    return this.#replica.actors.get(this.you);
  }

  /**
   * @param {Actor[]} changed
   * @param {number[]} gone
   */
  #moveActors(changed, gone) {
    for (const { id, name } of changed) (this.#shell.hello.names ??= {})[id] = name;
    return this.#replica.moveActors(changed, gone);
  }

  #upload() {
    if (this.#steppedAt - this.#sentAt < MILLISECONDS_BETWEEN_PACKETS) return;
    const packet = this.#replica.client.packet();
    if (!packet) return;
    this.#shell.send(packet);
    this.#sentAt = this.#steppedAt;
  }
}
