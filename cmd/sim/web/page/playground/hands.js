/** @import {Action, Event, Request} from '../../client/types.js' */
/** @import {Shell} from '../types.js' */
/** @import {Notice} from './notice.js' */
/** @import {Replica} from './replica.js' */
import { find, inWords, make, setText } from '../dom.js';
import { Dialog, needsTyping } from './dialog.js';
import { explain } from './sentences.js';

/**
 * A request that the server offers, and what its `Can` answers. An object that has no use has no action.
 * @typedef {{target: number, action: Action | '', open: boolean, answer: string}} Prompt
 */

/** @type {Record<string, string>} Each goes before the name of the target. */
const VERBS = {
  write: 'Write on', open_storage: 'Open', close_storage: 'Close', dress: 'Dress', press: 'Press', dismantle: 'Dismantle',
  enter_code: 'Enter the code of', change_code: 'Change the code of', grant: 'Add a guest to', revoke: 'Remove a guest from',
};
/** The buttons of the menu. */
const LABELS = {
  press: 'Press', set_lock: 'Lock', enter_code: 'Enter code', change_code: 'Change code', grant: 'Grant', revoke: 'Revoke', dismantle: 'Dismantle',
};
const WARDROBE = 6;

/** Shows the prompt and the menu, and turns their use into requests. Even a hopeless one is sent, since only the server decides. */
export class Hands {
  #shell;
  #replica;
  #notice;
  #dialog;
  /** @type {Prompt | undefined} */
  #prompt;
  /** @type {Prompt[]} */
  #menu = [];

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
    find('prompt').addEventListener('click', () => this.use(this.#wantsCode));
    for (const [id, label] of Object.entries(LABELS)) {
      const onclick = () => this.#take(this.#menu.find(({ action }) => action === id), false);
      find('menu').append(Object.assign(make('button', label), { id, hidden: true, onclick }));
    }
  }

  /** The id of what would be used, or 0. */
  get target() {
    return this.#prompt?.target ?? 0;
  }

  /** Forgets what an earlier client was doing. */
  reset() {
    this.offer(undefined, []);
    this.#dialog.giveUp();
    this.#notice.clear();
  }

  /**
   * @param {Prompt | undefined} prompt
   * @param {Prompt[]} menu
   */
  offer(prompt, menu) {
    [this.#prompt, this.#menu] = [prompt, menu];
    for (const action of Object.keys(LABELS)) this.#showButton(find(action), menu.find((offer) => offer.action === action));
    find('prompt').hidden = !prompt?.action;
    if (!prompt?.action) return;
    setText(find('prompt-action'), `${this.#verb(prompt)} ${this.#shell.nameOf(prompt.target)}`);
    setText(find('prompt-answer'), prompt.answer === 'allowed' ? '' : inWords(prompt.answer) + (this.#wantsCode ? ': C enters a code' : ''));
  }

  /** @param {boolean} withCode */
  use(withCode) {
    this.#take(this.#prompt, withCode);
  }

  /** @param {Request} request */
  submit(request) {
    this.#notice.attempt(() => this.#replica.client.submit(request));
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
    this.#notice.say(`${target ? nameOf(target) : 'building'}: ${text}`, tone);
    if (tone === 'refused') stage.effects.denial(target, reason);
  }

  get #wantsCode() {
    return this.#prompt?.answer === 'locked' && this.#replica.client.object(this.target)?.coded === true;
  }

  /**
   * @param {HTMLElement} button
   * @param {Prompt | undefined} offer
   */
  #showButton(button, offer) {
    button.hidden = !offer;
    if (offer?.action === 'set_lock') setText(button, this.#verb(offer));
    if (!offer || offer.answer === button.dataset.answer) return;
    button.dataset.answer = offer.answer;
    button.title = offer.answer === 'allowed' ? '' : explain(offer.answer, this.#shell.hello.rules);
  }

  /** @param {Prompt} offer */
  #verb({ action, target, open }) {
    if (action === 'set_lock') return this.#replica.client.object(target)?.locked ? 'Unlock' : 'Lock';
    return VERBS[action] ?? (open ? 'Open' : 'Close');
  }

  /**
   * @param {Prompt | undefined} offer
   * @param {boolean} withCode
   */
  #take(offer, withCode) {
    if (!offer?.action) return;
    const { action, target, open } = offer;
    const { text = '', outfit, locked, coded } = this.#replica.client.object(target) ?? {};
    const request = { action, target, open, text, locked: !locked, outfit: { items: [((outfit?.items[0] ?? 0) + 1) % WARDROBE], pose: 0 } };
    const asksCode = withCode || action === 'enter_code' || (action === 'write' && coded === true);
    if (asksCode || needsTyping(request)) this.#dialog.ask(`${this.#verb(offer)} ${this.#shell.nameOf(target)}`, request, asksCode);
    else this.submit(request);
  }
}
