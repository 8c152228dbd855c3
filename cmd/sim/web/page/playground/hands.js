/** @import {Action, Event, Request} from '../../client/types.js' */
/** @import {Shell} from '../types.js' */
/** @import {Notice} from './notice.js' */
/** @import {Replica} from './replica.js' */
import { find, inWords, setText } from '../dom.js';
import { Dialog } from './dialog.js';
import { explain } from './sentences.js';

/**
 * What using the nearest object would ask for, and what the server's `Can` answers.
 * @typedef {{target: number, action: Action, open: boolean, answer: string}} Prompt
 */

/** @type {Record<string, string>} */
const VERBS = { write: 'Write on', open_storage: 'Open', close_storage: 'Close', dress: 'Dress' };
const WARDROBE = 6;

/** Shows the prompt, and turns its use into a request. Even a hopeless one is sent, since only the server decides. */
export class Hands {
  #shell;
  #replica;
  #notice;
  #dialog;
  /** @type {Prompt | undefined} */
  #prompt;

  /**
   * @param {Shell} shell
   * @param {Replica} replica
   * @param {Notice} notice
   */
  constructor(shell, replica, notice) {
    this.#shell = shell;
    this.#replica = replica;
    this.#notice = notice;
    this.#dialog = new Dialog(shell, (request) => replica.client.submit(request));
    find('prompt').addEventListener('click', () => this.use(this.#prompt?.answer === 'locked' && this.#coded));
  }

  /** The id of what would be used, or 0. */
  get target() {
    return this.#prompt?.target ?? 0;
  }

  /** Forgets what an earlier client was doing. */
  reset() {
    this.offer(undefined);
    this.#dialog.giveUp();
    this.#notice.clear();
  }

  /** @param {Prompt | undefined} prompt */
  offer(prompt) {
    this.#prompt = prompt;
    find('prompt').hidden = !prompt;
    if (!prompt) return;
    const hint = prompt.answer === 'locked' && this.#coded ? ': C enters a code' : '';
    setText(find('prompt-action'), this.#caption(prompt));
    setText(find('prompt-answer'), prompt.answer === 'allowed' ? '' : inWords(prompt.answer) + hint);
  }

  /** @param {boolean} withCode */
  use(withCode) {
    if (!this.#prompt) return;
    const { action, target, open } = this.#prompt;
    const { text = '', outfit } = this.#replica.client.object(target) ?? {};
    const request = { action, target, open, text, outfit: { items: [((outfit?.items[0] ?? 0) + 1) % WARDROBE], pose: 0 } };
    if (action === 'write' || withCode) this.#dialog.ask(this.#caption(this.#prompt), request, withCode || this.#coded);
    else this.#submit(request);
  }

  /**
   * Tells the player what came of a request, if the event says.
   * @param {Event} event
   */
  settle({ event, target, request, reason }) {
    if (event === 'accepted') {
      this.#dialog.settle(request);
      this.#notice.clear();
    }
    if (!reason) return;
    const { hello, nameOf, stage } = this.#shell;
    const [text, tone] = /** @type {const} */ ([explain(reason, hello.rules), reason === 'timed_out' ? 'unanswered' : 'refused']);
    if (this.#dialog.settle(request, { text, tone })) return;
    this.#notice.say(`${nameOf(target)}: ${text}`, tone);
    if (tone === 'refused') stage.effects.denial(target, reason);
  }

  get #coded() {
    return this.#replica.client.object(this.target)?.coded ?? false;
  }

  /** @param {Prompt} prompt */
  #caption({ action, target, open }) {
    return `${action === 'toggle' ? (open ? 'Open' : 'Close') : VERBS[action]} ${this.#shell.nameOf(target)}`;
  }

  /** @param {Request} request */
  #submit(request) {
    try {
      this.#replica.client.submit(request);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      this.#notice.say(error.message);
    }
  }
}
