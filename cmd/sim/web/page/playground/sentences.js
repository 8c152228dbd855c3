/** @import {Event} from '../../client/types.js' */
/** @import {Entry, Rules} from '../types.js' */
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
  return [...counts, ...told.map((e) => ({ tick, event: e.reason === 'timed_out' ? 'unanswered' : e.event, sentence: sentenceOf(e, nameOf(e.target)) }))];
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
    case 'denied': return reason === 'timed_out' ? `no answer about ${name}` : `you are refused at ${name}: ${inWords(reason)}`;
    default: return `${name} is ${event}`;
  }
}

/**
 * Says why a request came to nothing, so that the player can do something about it.
 * @param {string} reason
 * @param {Rules} rules
 */
export function explain(reason, { textBytes, lineBreaks }) {
  /** @type {Record<string, string>} */
  const causes = {
    rate_limited: 'wait a moment',
    automatic: 'it opens for whoever comes near',
    no_change: 'it is that way already',
    cooldown: 'it has only just moved',
    obstructed: 'someone is in the way',
    locked_out: 'too many wrong codes have been tried',
    vetoed: 'the host does not allow it',
    in_use: 'someone else has it open',
    blocked: 'something else is there',
    blank: 'the text would show nothing',
    invalid_text: 'it has a character that signs do not take',
    too_long: `the limit is ${textBytes} bytes`,
    too_many_lines: `a sign has at most ${lineBreaks + 1} lines`,
    bad_markup: 'a tag is not closed, or is one that signs do not take',
  };
  if (reason === 'timed_out') return 'no answer from the server, which may or may not have done it';
  return Object.hasOwn(causes, reason) ? `${inWords(reason)} (${causes[reason]})` : inWords(reason);
}
