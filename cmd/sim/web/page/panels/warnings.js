import { find, make } from '../dom.js';

find('dismiss').addEventListener('click', () => showWarnings([]));

/**
 * Shows what the server has warned of, in place of any earlier warnings.
 * @param {string[]} warnings
 */
export function showWarnings(warnings) {
  find('warning-list').replaceChildren(...warnings.map((warning) => make('li', warning)));
  find('warnings').hidden = warnings.length === 0;
}
