/** @import {Action, Request} from '../../client/types.js' */
/** @import {Replica} from './replica.js' */
import { find, inWords, setText } from '../dom.js';
import { notify } from './notice.js';

/**
 * What using the nearest object would ask for, and what the server's `Can` answers.
 * @typedef {{target: number, action: Action, open: boolean, answer: string}} Prompt
 */

const VERBS = { write: 'Write on', open_storage: 'Open', close_storage: 'Close', dress: 'Dress' };
const WARDROBE = 6;

/** Shows the prompt, and turns its use into a request. Even a hopeless one is sent, since only the server decides. */
export class Hands {
  #replica;
  #nameOf;
  /** @type {Prompt | undefined} */
  #prompt;
  /** @type {Request | undefined} What the dialog is completing. */
  #draft;
  #dialog = find('ask', HTMLDialogElement);
  #text = find('ask-text', HTMLTextAreaElement);
  #code = find('ask-code', HTMLInputElement);

  /**
   * @param {Replica} replica
   * @param {(id: number) => string} nameOf
   */
  constructor(replica, nameOf) {
    this.#replica = replica;
    this.#nameOf = nameOf;
    const form = find('ask-form', HTMLFormElement);
    form.addEventListener('submit', (event) => {
      event.preventDefault();
      if (this.#draft && this.#submit({ ...this.#draft, text: this.#text.value, code: this.#code.value })) this.#dialog.close();
    });
    this.#text.addEventListener('keydown', (event) => {
      if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      form.requestSubmit();
    });
    find('ask-cancel').addEventListener('click', () => this.#dialog.close());
    find('prompt').addEventListener('click', () => this.use(this.#prompt?.answer === 'locked' && this.#coded));
  }

  /** The id of what would be used, or 0. */
  get target() {
    return this.#prompt?.target ?? 0;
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
    const request = { action, target, open, outfit: { items: [((outfit?.items[0] ?? 0) + 1) % WARDROBE], pose: 0 } };
    if (action !== 'write' && !withCode) {
      this.#submit(request);
      return;
    }
    this.#draft = request;
    find('ask-title').textContent = this.#caption(this.#prompt);
    find('ask-text-row').hidden = action !== 'write';
    find('ask-code-row').hidden = !withCode && !this.#coded;
    [this.#text.value, this.#code.value] = [text, ''];
    this.#dialog.showModal();
    this.#text.select();
  }

  get #coded() {
    return this.#replica.client.object(this.target)?.coded ?? false;
  }

  /** @param {Prompt} prompt */
  #caption({ action, target, open }) {
    return `${action === 'toggle' ? (open ? 'Open' : 'Close') : VERBS[action]} ${this.#nameOf(target)}`;
  }

  /**
   * Reports whether the client took the request.
   * @param {Request} request
   */
  #submit(request) {
    try {
      this.#replica.client.submit(request);
      return true;
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      notify(error.message);
      return false;
    }
  }
}
