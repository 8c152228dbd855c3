/** @import {Description, Event} from './types.js' */
import { isDoor } from './names.js';

/**
 * Returns the events of an object that has come into view.
 * @param {Description} object
 * @returns {Event[]}
 */
export function arrival({ id: target, kind, open, bolted, text }) {
  /** @type {Event[]} */
  const events = [{ event: 'appeared', target }];
  if (isDoor(kind)) events.push({ event: open ? 'door_opened' : 'door_closed', target });
  if (bolted) events.push({ event: 'bolted', target });
  if (text) events.push({ event: 'sign_written', target, text });
  return events.map((event) => ({ ...event, immediate: true }));
}

/**
 * Returns the events that lead from one state of an object to another.
 * @param {Description} was
 * @param {Description} is
 * @param {boolean} expectingOwners The client has just come to know more of owners, or less.
 */
export function changes(was, is, expectingOwners) {
  const target = is.id;
  /** @type {Event[]} */
  const events = [];
  if (was.bolted && !is.bolted) events.push({ event: 'unbolted', target });
  if (was.open !== is.open) events.push({ event: is.open ? 'door_opened' : 'door_closed', target });
  if (!was.bolted && is.bolted) events.push({ event: 'bolted', target });
  if (was.locked !== is.locked) events.push({ event: is.locked ? 'locked' : 'unlocked', target });
  if (was.owner !== is.owner || was.group !== is.group) {
    const onlyShownOrHidden = expectingOwners && [was, is].some(({ owner, group }) => !owner && !group);
    events.push({ event: 'transferred', target, ...(onlyShownOrHidden && { immediate: true }) });
  }
  if (was.text !== is.text) events.push({ event: 'sign_written', target, text: is.text });
  if (was.outfit.pose !== is.outfit.pose || was.outfit.items.some((item, i) => item !== is.outfit.items[i])) {
    events.push({ event: 'dressed', target });
  }
  return events;
}
