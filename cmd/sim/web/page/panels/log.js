/** @import {Entry} from '../types.js' */
import { find, make } from '../dom.js';

const MAX_ENTRIES = 300;

/**
 * Puts entries at the top of the event log, the last of them first.
 * @param {Entry[]} entries
 * @param {'server' | 'client' | 'coming'} source
 */
export function log(entries, source) {
  const list = find('log');
  for (const { tick, event, sentence } of entries.slice(-MAX_ENTRIES)) {
    const item = make('li', make('time', String(tick)), make('span', sentence));
    item.className = source;
    Object.assign(item.dataset, { event, tick });
    list.prepend(item);
  }
  while (list.childElementCount > MAX_ENTRIES) list.lastElementChild?.remove();
}

export function clearLog() {
  find('log').replaceChildren();
}

/**
 * Replaces the log with the entries on either side of a tick, and scrolls to where they meet.
 * @param {Entry[]} entries
 * @param {number} now
 */
export function logAround(entries, now) {
  clearLog();
  log(entries.filter(({ tick }) => tick <= now), 'server');
  log(entries.filter(({ tick }) => tick > now), 'coming');
  const list = find('log');
  const latest = list.querySelector('.server');
  list.scrollTop = latest instanceof HTMLElement ? latest.offsetTop - list.clientHeight / 2 : list.scrollHeight;
}
