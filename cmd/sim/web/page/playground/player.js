/** @import {Actor, Scene, Shell, Sign, Thing} from '../types.js' */
/** @import {News} from './playground.js' */
import { isDoor } from '../../client/client.js';
import { find, setText } from '../dom.js';
import { log } from '../panels/log.js';
import { Builder } from './builder.js';
import { watchControls } from './controls.js';
import { Forms } from './forms.js';
import { Hands } from './hands.js';
import { Legs } from './legs.js';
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
  #legs = new Legs();
  #builder;
  #forms;
  /** @type {Map<number, Thing>} The walls and doors that the tab saw while it watched, to find its way by. */
  #remembered = new Map();
  /** @type {Thing[] | undefined} Those of them that the client does not hold, until that changes. */
  #unheld;
  /** @type {Uint8Array[]} Held until the tick's news, so that no frame has a sign's text without its spans. */
  #arrived = [];
  #steppedAt = 0;
  #sentAt = 0;
  /** How the actors looked after the last tick, which tells whether they need drawing again. */
  #poses = '';
  /** @type {string | undefined} Where the player was then, once it has arrived. */
  #place;

  /** @param {Shell} shell */
  constructor(shell) {
    this.#shell = shell;
    this.notice = new Notice(shell.stage);
    this.#hands = new Hands(shell, this.#replica, this.notice);
    this.#forms = new Forms(shell, this.notice);
    this.#builder = new Builder(shell, this.#replica, this.#hands);
    watchControls(shell, this.#hands, this.#legs, () => this.#me);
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
    this.#replica.roster.clear();
    this.#place = undefined;
    this.reconnect(epoch);
    this.#updateRoster(actors, []);
    this.#forms.adopt(name);
    this.#shell.stage.signs.learn(signs);
    setText(find('player'), `player ${this.#replica.roster.get(you)?.player} · each tab is another`);
  }

  leave() {
    this.you = 0;
    this.#hands.reset();
  }

  /** @param {number} epoch */
  reconnect(epoch) {
    this.#replica.reconnect(epoch);
    this.#hands.reset();
    [this.#arrived, this.#unheld] = [[], undefined];
  }

  /** @param {Uint8Array} packet */
  receive(packet) {
    this.#arrived.push(packet);
  }

  /** @param {News} news */
  step({ tick, actors = [], gone = [], signs = [], events = [], prompt, menu = [], site, link }) {
    const { stage, nameOf } = this.#shell;
    const { client } = this.#replica;
    const packets = this.#arrived.splice(0);
    for (const packet of packets) this.#replica.receive(packet);
    const seen = this.#replica.step();
    this.#steppedAt = performance.now();
    this.#legs.step(client);
    this.#upload();

    const usable = this.#hands.target;
    this.#updateRoster(actors, gone);
    this.#hands.offer(prompt, menu);
    stage.signs.learn(signs);
    for (const { event, target } of events) if (event === 'removed' && this.#remembered.delete(target)) this.#replan();
    for (const event of seen) this.#hands.settle(event);
    log(entriesOf(seen, tick, nameOf), 'client');
    if (link) showLink(link);
    if (seen.some(({ event }) => event === 'appeared' || event === 'vanished')) this.#replan();
    const [moved, siteMoved] = [this.#followActors(), this.#builder.step(this.#me, this.#legs.yaw, site)];
    if (moved || siteMoved || usable !== this.#hands.target || seen.length + actors.length > 0 || packets.length > 0) stage.redraw();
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
    this.#unheld ??= [...this.#remembered.values()].filter(({ id }) => !this.#replica.client.object(id));
    return { things: this.#unheld.concat(things), actors, rules, you: this.you, usable: this.#hands.target, site: this.#builder.site };
  }

  #replan() {
    this.#unheld = undefined;
    this.#shell.stage.replan();
  }

  get #me() {
    return this.you ? this.#replica.actor(this.you) : undefined;
  }

  /**
   * @param {Actor[]} changed
   * @param {number[]} gone
   */
  #updateRoster(changed, gone) {
    for (const actor of changed) {
      this.#replica.roster.set(actor.id, actor);
      (this.#shell.hello.names ??= {})[actor.id] = actor.name;
    }
    for (const id of gone) this.#replica.roster.delete(id);
  }

  /** Keeps the player in view, and reports whether any actor has moved. */
  #followActors() {
    const [{ stage }, at, before] = [this.#shell, this.#me?.at, this.#poses];
    if (at) this.notice.follow(at);
    if (at && String(at) !== this.#place) {
      if (this.#place) stage.follow(at);
      else stage.reveal(at);
      this.#place = String(at);
    }
    this.#poses = [...this.#replica.client.actors(1)].map((actor) => [actor.at, actor.yaw]).join();
    return this.#poses !== before;
  }

  #upload() {
    if (this.#steppedAt - this.#sentAt < MILLISECONDS_BETWEEN_PACKETS) return;
    const packet = this.#replica.client.packet();
    if (!packet) return;
    this.#shell.send(packet);
    this.#sentAt = this.#steppedAt;
  }
}

/** @param {NonNullable<News['link']>} link */
function showLink({ roundTrip, loss, bytesDown, bytesUp }) {
  const kB = (/** @type {number} */ bytes) => (bytes / 1000).toFixed(1);
  setText(find('traffic'), `trip ${roundTrip} ms · ${Math.round(100 * loss)}% lost · ↓${kB(bytesDown)} ↑${kB(bytesUp)} kB`);
}
