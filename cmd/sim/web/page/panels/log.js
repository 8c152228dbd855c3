/** @import {Entry} from '../types.js' */
import { find, make } from '../dom.js';

const MAX_ENTRIES = 300;

/**
 * Puts entries at the top of the event log, the last of them first.
 * @param {Entry[]} entries
 * @param {'server' | 'client'} source
 */
export function log(entries, source) {
  const list = find('log');
  for (const { tick, event, sentence } of entries.slice(-MAX_ENTRIES)) {
    const item = make('li', make('time', String(tick)), make('span', sentence));
    item.className = source;
    item.dataset.event = event;
    list.prepend(item);
  }
  while (list.childElementCount > MAX_ENTRIES) list.lastElementChild?.remove();
}

export function clearLog() {
  find('log').replaceChildren();
}
