/** @import {Shell} from '../types.js' */
/** @import {Notice} from './notice.js' */
import { find, wholeNumber } from '../dom.js';

const field = (/** @type {string} */ id) => find(id, HTMLInputElement);
const listIn = (/** @type {string} */ id) => field(id).value.split(',').map((word) => word.trim()).filter(Boolean);

/** The player's name and credentials, and its link. They outlast the player, so that the next one starts alike. */
export class Forms {
  #shell;
  #notice;
  /** The name that the server gave the last player. */
  #givenName = '';

  /**
   * @param {Shell} shell
   * @param {Notice} notice
   */
  constructor(shell, notice) {
    this.#shell = shell;
    this.#notice = notice;
    find('identity').addEventListener('change', () => this.#sendIdentity());
    find('identity').addEventListener('submit', (event) => {
      event.preventDefault();
      shell.stage.takeKeys();
    });
    find('network').addEventListener('input', () => this.#sendNetwork());
  }

  /**
   * Gives a new player what the forms hold.
   * @param {string} name The server's for it.
   */
  adopt(name) {
    if (field('name').value === this.#givenName) field('name').value = name;
    this.#givenName = name;
    this.#sendIdentity();
    this.#sendNetwork();
  }

  #sendIdentity() {
    this.#notice.attempt(() => {
      const group = String(wholeNumber('a group', field('group').value, 0n));
      this.#shell.send({ identity: { name: field('name').value, group, admin: field('admin').checked, keys: listIn('held-keys'), tags: listIn('tags') } });
    });
  }

  #sendNetwork() {
    const [loss, latency] = [field('loss').valueAsNumber, field('latency').valueAsNumber];
    find('loss-value').textContent = `${loss}%`;
    find('latency-value').textContent = `${latency} ms`;
    this.#shell.send({ network: { loss, latency } });
  }
}
