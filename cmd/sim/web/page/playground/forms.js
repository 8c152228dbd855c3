/** @import {Shell} from '../types.js' */
import { find } from '../dom.js';
import { notify } from './notice.js';

const MAX_GROUP = 2n ** 64n - 1n;

const field = (/** @type {string} */ id) => find(id, HTMLInputElement);
const listIn = (/** @type {string} */ id) => field(id).value.split(',').map((word) => word.trim()).filter(Boolean);

/**
 * Sends the player's name and credentials whenever they are changed.
 * @param {Shell} shell
 * @param {string} name
 */
export function watchIdentity({ send }, name) {
  field('name').value = name;
  find('identity').addEventListener('change', () => {
    const group = field('group').value.trim();
    if (!/^\d*$/.test(group) || BigInt(group) > MAX_GROUP) {
      notify(`A group is a whole number up to ${MAX_GROUP}.`);
      return;
    }
    const credentials = { group: String(BigInt(group)), admin: field('admin').checked, keys: listIn('held-keys'), tags: listIn('tags') };
    send({ identity: { name: field('name').value, ...credentials } });
  });
  // Enter hands the keys back to the game.
  find('identity').addEventListener('submit', (event) => {
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  });
}

/**
 * Sends the sliders' values whenever they move.
 * @param {Shell} shell
 */
export function watchNetwork({ send }) {
  const apply = () => {
    const [loss, latency] = [field('loss').valueAsNumber, field('latency').valueAsNumber];
    find('loss-value').textContent = `${loss}%`;
    find('latency-value').textContent = `${latency} ms`;
    send({ network: { loss, latency } });
  };
  find('network').addEventListener('input', apply);
  apply();
}
