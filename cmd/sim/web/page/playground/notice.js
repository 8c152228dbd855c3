import { find } from '../dom.js';

const MILLISECONDS_SHOWN = 4000;

let timer = 0;

/**
 * Tells the player, for a moment, why something did not work.
 * @param {string} text
 */
export function notify(text) {
  find('notice').textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => find('notice').replaceChildren(), MILLISECONDS_SHOWN);
}
