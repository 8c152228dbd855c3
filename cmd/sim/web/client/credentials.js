/** @import {CredentialsRecord} from './extensions.js' */
/** @import {Credentials} from './types.js' */

/** Puts together the credentials of the client's own actor, whose keys can come in parts. */
export class OwnCredentials {
  /** @type {(string | undefined)[]} */
  #keys = [];
  /** @type {Readonly<Credentials> | undefined} */
  #value;

  get value() {
    return this.#value;
  }

  /**
   * Takes a record, and returns whether it changes which objects the actor manages.
   * @param {CredentialsRecord} record
   */
  take({ player, group, admin, count, first, keys }) {
    const was = this.#value;
    this.#keys.length = count;
    this.#keys.splice(first, keys.length, ...keys);
    this.#value = Object.freeze({ player, group, admin, keys: Object.freeze(this.#keys.filter((key) => key !== undefined)) });
    return was !== undefined && (was.player !== player || was.group !== group || was.admin !== admin);
  }
}
