/** @import {Event} from '../../client/types.js' */
/** @import {Entry} from '../types.js' */
import { inWords } from '../dom.js';

/**
 * Puts one step's events of this tab's client into words. Of what comes into view, only the open doors are told.
 * @param {Event[]} events
 * @param {number} tick
 * @param {(id: number) => string} nameOf
 * @returns {Entry[]}
 */
export function entriesOf(events, tick, nameOf) {
  const counts = /** @type {const} */ ([['vanished', 'gone from view'], ['appeared', 'now in view']]).flatMap(([event, state]) => {
    const [first, ...rest] = events.filter((e) => e.event === event);
    if (!first) return [];
    return [{ tick, event, sentence: rest.length > 0 ? `${rest.length + 1} objects are ${state}` : `${nameOf(first.target)} is ${state}` }];
  });
  const told = events.filter(({ event, immediate }) => (immediate ? event === 'door_opened' : event !== 'vanished'));
  return [...counts, ...told.map((e) => ({ tick, event: e.event, sentence: sentenceOf(e, nameOf(e.target)) }))];
}

/**
 * @param {Event} event
 * @param {string} name
 */
function sentenceOf({ event, immediate, text, reason = 'timed_out' }, name) {
  switch (event) {
    case 'door_opened': return immediate ? `${name} is already open: no swing` : `${name} opens`;
    case 'door_closed': return `${name} closes`;
    case 'sign_written': return text ? `${name} reads ${JSON.stringify(text)}` : `${name} is blank`;
    case 'transferred': return `${name} changes hands`;
    case 'accepted': return `your request at ${name} is granted`;
    case 'denied': return `you are refused at ${name}: ${inWords(reason)}`;
    default: return `${name} is ${event}`;
  }
}
