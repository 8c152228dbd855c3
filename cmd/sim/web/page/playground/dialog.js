/** @import {Request} from '../../client/types.js' */
/** @import {Shell} from '../types.js' */
import { find, wholeNumber } from '../dom.js';

const namesPlayer = (/** @type {Request} */ { action }) => action === 'grant' || action === 'revoke';

/**
 * Reports whether a request has fields that must be typed.
 * @param {Request} request
 */
export const needsTyping = (request) => namesPlayer(request) || ['write', 'enter_code', 'change_code'].includes(request.action);

/** Asks for the fields of a request that must be typed. It stays open until the request is granted, so that nothing typed is lost. */
export class Dialog {
  #shell;
  #element = find('ask', HTMLDialogElement);
  #text = find('ask-text', HTMLTextAreaElement);
  #code = find('ask-code', HTMLInputElement);
  #newCode = find('ask-new-code', HTMLInputElement);
  #player = find('ask-player', HTMLInputElement);
  /** @type {Request | undefined} What it is completing. */
  #draft;
  /** @type {number | undefined} The number of the request whose answer it awaits. */
  #awaited;
  /** @type {Map<Request['target'], string>} By sign, the last text that was sent and not granted. */
  #unwritten = new Map();

  /**
   * @param {Shell} shell
   * @param {(request: Request) => number} submit Returns the request's number, or throws a RangeError.
   */
  constructor(shell, submit) {
    this.#shell = shell;
    const form = find('ask-form', HTMLFormElement);
    form.addEventListener('submit', (event) => {
      event.preventDefault();
      if (!this.#draft) return;
      const request = { ...this.#draft, text: this.#text.value, code: this.#code.value, newCode: this.#newCode.value };
      if (request.action === 'write') this.#unwritten.set(request.target, request.text);
      try {
        this.#awaited = submit(namesPlayer(request) ? { ...request, player: wholeNumber('a player', this.#player.value, 1n) } : request);
        this.#answer('Waiting for the server…', 'unanswered');
      } catch (error) {
        if (!(error instanceof RangeError)) throw error;
        this.#answer(`Not sent: ${error.message}.`, 'refused');
      }
    });
    this.#text.addEventListener('input', () => this.#count());
    this.#text.addEventListener('keydown', (event) => {
      if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      form.requestSubmit();
    });
    find('ask-cancel').addEventListener('click', () => this.#element.close());
  }

  /**
   * @param {string} title
   * @param {Request} draft With the sign's present text, if it is a write.
   * @param {boolean} withCode
   */
  ask(title, draft, withCode) {
    [this.#draft, this.#awaited] = [draft, undefined];
    find('ask-title').textContent = title;
    find('ask-text-row').hidden = draft.action !== 'write';
    find('ask-code-row').hidden = !withCode;
    find('ask-new-code-row').hidden = draft.action !== 'change_code';
    find('ask-player-row').hidden = !namesPlayer(draft);
    find('ask-form', HTMLFormElement).reset();
    this.#text.value = this.#unwritten.get(draft.target) ?? draft.text ?? '';
    find('players').replaceChildren(...this.#shell.stage.scene().actors.filter(({ player }) => player !== '0').map(({ name, player }) => new Option(name, player)));
    this.#answer('', 'unanswered');
    this.#count();
    this.#element.showModal();
    this.#text.select();
  }

  /**
   * Takes what a request came to, and reports whether it has shown it.
   * @param {number | undefined} request
   * @param {{text: string, tone: 'refused' | 'unanswered'}} [failure]
   */
  settle(request, failure) {
    if (request === undefined || request !== this.#awaited || !this.#draft) return false;
    this.#awaited = undefined;
    if (failure) {
      this.#answer(`${failure.tone === 'refused' ? 'Refused: ' : ''}${failure.text}.`, failure.tone);
      return this.#element.open;
    }
    if (this.#draft.action === 'write') this.#unwritten.delete(this.#draft.target);
    this.#element.close();
    return true;
  }

  /** Stops waiting, since the client that sent the request is no more. */
  giveUp() {
    this.settle(this.#awaited, { text: 'no answer: the connection was lost', tone: 'unanswered' });
  }

  /**
   * @param {string} text
   * @param {'refused' | 'unanswered'} tone
   */
  #answer(text, tone) {
    find('ask-answer').textContent = text.charAt(0).toUpperCase() + text.slice(1);
    find('ask-answer').dataset.tone = tone;
  }

  #count() {
    const left = this.#shell.hello.rules.textBytes - new TextEncoder().encode(this.#text.value.trim()).length;
    find('ask-room').textContent = `${Math.abs(left)} ${Math.abs(left) === 1 ? 'byte' : 'bytes'} ${left < 0 ? 'too many' : 'left'}`;
    find('ask-room').classList.toggle('over', left < 0);
  }
}
