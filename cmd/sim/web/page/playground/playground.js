/** @import {Actor, ServerEvent, Shell, Sign, Vec} from '../types.js' */
/** @import {Prompt} from './hands.js' */
import { find, inWords, setText } from '../dom.js';
import { Inspector } from '../panels/inspector.js';
import { log } from '../panels/log.js';
import { watchControls } from './controls.js';
import { watchIdentity, watchNetwork } from './forms.js';
import { Hands } from './hands.js';
import { notify } from './notice.js';
import { Replica } from './replica.js';
import { entriesOf } from './sentences.js';

/** Keeps a tab within the server's rate, at any tick rate and when it catches up after a stall. */
const MILLISECONDS_BETWEEN_PACKETS = 8;

/**
 * @typedef {object} News
 * @property {number} tick
 * @property {Actor[]} [actors]
 * @property {number[]} [gone]
 * @property {Sign[]} [signs]
 * @property {ServerEvent[]} [events]
 * @property {{from: Vec, to: Vec}[]} [shots]
 * @property {Prompt} [prompt]
 */

/** A tab that is a player. The server's news of each tick drives it, since a hidden tab's timers are throttled. */
export class Playground {
  #shell;
  #you;
  #replica;
  #hands;
  #inspector = new Inspector((id) => this.#nameOf(id));
  /** @type {Uint8Array[]} Held until the tick's news, so that no frame has a sign's text without its spans. */
  #arrived = [];
  #steppedAt = 0;
  #sentAt = 0;
  #packets = 0;
  #bytes = 0;
  #fitted = false;

  /**
   * @param {Shell} shell
   * @param {{epoch: number, you: number, name: string, actors?: Actor[], signs?: Sign[]}} joined
   */
  constructor(shell, { epoch, you, name, actors = [], signs = [] }) {
    const { stage, hello } = shell;
    this.#shell = shell;
    this.#you = you;
    this.#replica = new Replica(epoch);
    this.#replica.moveActors(actors, []);
    this.#hands = new Hands(this.#replica, shell.nameOf);
    stage.signs.learn(signs);
    stage.live = true;
    stage.scene = () => {
      const fraction = Math.min(((performance.now() - this.#steppedAt) * hello.tickRate) / 1000, 1);
      return { ...this.#replica.scene(fraction), you, usable: this.#hands.target };
    };
    watchControls(shell, this.#hands, () => this.#replica.actors.get(you));
    watchIdentity(shell, name);
    watchNetwork(shell);
  }

  /** @param {Uint8Array | News | {notice: string} | {epoch: number}} message */
  hear(message) {
    if (message instanceof Uint8Array) {
      this.#arrived.push(message);
      setText(find('traffic'), `${++this.#packets} packets in, ${(this.#bytes += message.length).toLocaleString('en')} bytes`);
    } else if ('notice' in message) {
      notify(message.notice);
    } else if ('epoch' in message) {
      this.#replica.reconnect(message.epoch);
    } else {
      this.#step(message);
    }
  }

  /** @param {News} news */
  #step({ tick, actors = [], gone = [], signs = [], events = [], shots = [], prompt }) {
    const { stage } = this.#shell;
    const packets = this.#arrived.splice(0);
    for (const packet of packets) this.#replica.receive(packet);
    const seen = this.#replica.client.step();
    this.#steppedAt = performance.now();
    this.#upload();

    const [moved, usable] = [this.#replica.moveActors(actors, gone), this.#hands.target];
    this.#hands.offer(prompt);
    stage.signs.learn(signs);
    for (const event of events) stage.effects.ripple(event);
    for (const { from, to } of shots) stage.effects.shot(from, to);
    for (const { target, reason } of seen) {
      if (!reason) continue;
      stage.effects.denial(target, reason);
      notify(`${this.#nameOf(target)}: ${inWords(reason)}`);
    }
    log(events, 'server');
    log(entriesOf(seen, tick, this.#shell.nameOf), 'client');
    this.#inspector.show(this.#replica.find(stage.selected || this.#hands.target));
    this.#shell.showTick(tick);
    this.#aimCamera(actors);
    if (moved || usable !== this.#hands.target || packets.length + seen.length + events.length + shots.length > 0) stage.redraw();
  }

  #upload() {
    if (this.#steppedAt - this.#sentAt < MILLISECONDS_BETWEEN_PACKETS) return;
    const packet = this.#replica.client.packet();
    if (!packet) return;
    this.#shell.send(packet);
    this.#sentAt = this.#steppedAt;
  }

  /** @param {Actor[]} changed */
  #aimCamera(changed) {
    const { stage } = this.#shell;
    const me = changed.find(({ id }) => id === this.#you);
    if (me && this.#fitted) stage.camera.follow(me.at);
    else if (me) stage.fit(me.at);
    this.#fitted ||= me !== undefined;
  }

  /** @param {number} id */
  #nameOf(id) {
    return this.#replica.actors.get(id)?.name ?? this.#shell.nameOf(id);
  }
}
