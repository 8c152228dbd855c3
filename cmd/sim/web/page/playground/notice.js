/** @import {Vec} from '../types.js' */
/** @import {Stage} from '../stage/stage.js' */
import { find } from '../dom.js';

const MILLISECONDS_SHOWN = 4000;
/** How far the player walks before a notice is of no more interest. */
const WALKED_OFF = 750;

/** Tells the player why something did not work, for a moment or until that is no longer news. */
export class Notice {
  #stage;
  #element = find('notice');
  #timer = 0;
  /** @type {Vec | undefined} Where the player stood when it was told. */
  #toldAt;

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
  }

  /**
   * @param {string} text
   * @param {'refused' | 'unanswered'} [tone]
   */
  say(text, tone = 'refused') {
    this.clear();
    this.#element.textContent = text;
    this.#element.dataset.tone = tone;
    this.#timer = setTimeout(() => this.clear(), MILLISECONDS_SHOWN);
  }

  /**
   * Does something, and tells the player of any RangeError.
   * @param {() => unknown} act
   */
  attempt(act) {
    try {
      act();
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      this.say(error.message);
    }
  }

  clear() {
    clearTimeout(this.#timer);
    this.#element.replaceChildren();
    this.#toldAt = undefined;
    this.#stage.effects.clearDenials();
  }

  /** @param {Vec} at Where the player is now. */
  follow(at) {
    if (!this.#element.hasChildNodes()) return;
    this.#toldAt ??= at;
    if (Math.hypot(at[0] - this.#toldAt[0], at[1] - this.#toldAt[1], at[2] - this.#toldAt[2]) > WALKED_OFF) this.clear();
  }
}
