/** @import {Event} from '../../client/types.js' */
/** @import {Entry, Rules} from '../types.js' */
import { inWords } from '../dom.js';

/** What can happen to many objects at once. */
const SUMMED_UP = { vanished: 'gone from view', appeared: 'now in view', transferred: 'shown with another owner' };

/** @type {(e: Event) => boolean} A transfer that is immediate is only an owner that the rules reveal or hide. */
const isSummedUp = ({ event, immediate, destroyed }) => (event === 'transferred' ? immediate === true : event in SUMMED_UP && !destroyed);

/**
 * Puts one step's events of this tab's client into words. Of what comes into view, only the open doors are told.
 * @param {Event[]} events
 * @param {number} tick
 * @param {(id: number) => string} nameOf
 * @returns {Entry[]}
 */
export function entriesOf(events, tick, nameOf) {
  const counts = Object.entries(SUMMED_UP).flatMap(([event, state]) => {
    const [first, ...rest] = events.filter((e) => e.event === event && isSummedUp(e));
    if (!first) return [];
    return [{ tick, event, sentence: rest.length > 0 ? `${rest.length + 1} objects are ${state}` : `${nameOf(first.target)} is ${state}` }];
  });
  const told = events.filter((e) => !isSummedUp(e) && (!e.immediate || e.event === 'door_opened' || e.event === 'actor_appeared'));
  return [...counts, ...told.map((e) => ({ tick, event: e.reason === 'timed_out' ? 'unanswered' : e.event, sentence: sentenceOf(e, nameOf(e.target)) }))];
}

/**
 * @param {Event} event
 * @param {string} name
 */
function sentenceOf({ event, target, immediate, text, destroyed, reason = 'timed_out' }, name) {
  const at = target ? ` at ${name}` : ''; // a build has no target
  switch (event) {
    case 'door_opened': return immediate ? `${name} is already open: no swing` : `${name} opens`;
    case 'door_closed': return `${name} closes`;
    case 'sign_written': return text ? `${name} reads ${JSON.stringify(text)}` : `${name} is blank`;
    case 'component_added': return `${name} gains ${text}`;
    case 'component_changed': return `${name}'s ${text} changes`;
    case 'component_removed': return `${name} loses ${text}`;
    case 'actor_appeared': return `${name} comes into view`;
    case 'actor_vanished':
    case 'vanished': return destroyed ? `${name} is no more` : `${name} is gone from view`;
    case 'accepted': return `your request${at} is granted`;
    case 'denied': return reason === 'timed_out' ? `no answer to your request${at}` : `you are refused${at}: ${inWords(reason)}`;
    default: return `${name} is ${inWords(event)}`;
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
    out_of_sight: 'something solid is between you',
    too_big: 'a side is over twice the usual',
    claimed: "it is too near someone else's locked door",
    not_owner: 'only its owner, its group or an admin may',
    interlocked: 'another door of its airlock is not shut',
    list_full: 'it has as many guests as a lock can',
    blank: 'the text would show nothing',
    invalid_text: 'it has a character that signs do not take',
    too_long: `the limit is ${textBytes} bytes`,
    too_many_lines: `a sign has at most ${lineBreaks + 1} lines`,
    bad_markup: 'a tag is not closed, or is one that signs do not take',
  };
  if (reason === 'timed_out') return 'no answer from the server, which may or may not have done it';
  return Object.hasOwn(causes, reason) ? `${inWords(reason)} (${causes[reason]})` : inWords(reason);
}
