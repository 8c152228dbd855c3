/** @import {Changes, Detail, ServerEvent, Shell, Vec} from '../types.js' */
/** @import {Prompt} from './hands.js' */
/** @import {Joined} from './player.js' */
import { find, onKeys } from '../dom.js';
import { Mirror } from '../mirror.js';
import { Inspector } from '../panels/inspector.js';
import { clearLog, log } from '../panels/log.js';
import { showWarnings } from '../panels/warnings.js';
import { Player } from './player.js';

/** @typedef {Changes & {watching: true, entrance: Vec, events?: ServerEvent[]}} Watching The whole world, and on a new connection its latest events. */

/**
 * What the server says after each tick.
 * @typedef {Changes & {tick: number, events?: ServerEvent[], shots?: {from: Vec, to: Vec}[], warning?: string,
 *   names?: Record<number, string>, details?: Detail[], prompt?: Prompt, menu?: Prompt[], site?: string,
 *   link?: {roundTrip: number, loss: number, bytesDown: number, bytesUp: number}}} News
 */

/** A tab of the playground. It watches the server's own world, or has a player. */
export class Playground {
  #shell;
  #mirror;
  #player;
  #inspector;
  /** What the user last chose, which a new connection goes back to. */
  #wantsToPlay;
  /** @type {Shell['hello'] | undefined} Of the connection that the tab last watched on. */
  #greeting;

  /** @param {Shell} shell */
  constructor(shell) {
    const { stage, send } = shell;
    this.#shell = shell;
    this.#mirror = new Mirror(shell);
    this.#player = new Player(shell);
    this.#inspector = new Inspector(shell.nameOf);
    this.#wantsToPlay = shell.hello.join ?? false;
    stage.scene = () => (this.#player.you ? this.#player.scene() : this.#mirror.scene());
    stage.onSelect = () => send({ inspect: stage.selected });
    const joinOrLeave = () => send({ join: (this.#wantsToPlay = !this.#player.you) });
    find('join').addEventListener('click', joinOrLeave);
    onKeys({ KeyJ: ({ repeat }) => repeat || joinOrLeave() });
  }

  /** @param {Uint8Array | Watching | Joined | News | {notice: string} | {epoch: number}} message */
  hear(message) {
    if (message instanceof Uint8Array) this.#player.receive(message);
    else if ('watching' in message) this.#watch(message);
    else if ('you' in message) this.#join(message);
    else if ('epoch' in message) this.#player.reconnect(message.epoch);
    else if ('notice' in message) this.#player.notice.say(message.notice);
    else this.#step(message);
  }

  /** @param {Watching} watching */
  #watch(watching) {
    const { stage, hello, send } = this.#shell;
    this.#player.leave();
    this.#showMode(false);
    this.#mirror = new Mirror(this.#shell);
    this.#mirror.apply(watching);
    if (this.#greeting === hello) return;
    if (!this.#greeting) stage.open(watching.entrance);
    this.#greeting = hello;
    clearLog();
    log(watching.events ?? [], 'server');
    stage.onSelect();
    if (this.#wantsToPlay) send({ join: true });
  }

  /** @param {Joined} joined */
  #join(joined) {
    this.#showMode(true);
    this.#player.join(joined, this.#mirror.things.values());
  }

  /** @param {boolean} playing */
  #showMode(playing) {
    document.body.dataset.mode = playing ? 'playing' : 'watching';
    find('join').textContent = playing ? 'Leave and watch' : 'Join';
    this.#shell.stage.live = playing;
  }

  /** @param {News} news */
  #step(news) {
    const { stage } = this.#shell;
    const { tick, events = [], shots = [], warning, details } = news;
    Object.assign((this.#shell.hello.names ??= {}), news.names);
    if (warning) showWarnings([warning]);
    log(events, 'server');
    for (const event of events) stage.effects.ripple(event);
    for (const { from, to } of shots) stage.effects.shot(from, to);
    if (this.#player.you) {
      this.#player.step(news);
      this.#inspector.show(this.#player.inspected);
    } else {
      this.#mirror.apply(news);
      for (const { target, reason } of events) if (reason) stage.effects.denial(target, reason);
      this.#inspector.show(this.#mirror.find(stage.selected), details);
    }
    this.#shell.showTick(tick);
    if (events.length + shots.length > 0) stage.redraw();
  }
}
