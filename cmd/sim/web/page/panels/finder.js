/** @import {Actor, Room, Shell, Thing} from '../types.js' */
import { isDoor } from '../../client/client.js';
import { find, make, onKeys } from '../dom.js';
import { roomsOf } from '../stage/rooms.js';

const MAX_LISTED = 200;

/** @typedef {{name: string, remark: string, place: Room | Thing | Actor}} Entry */

/**
 * Lets the keyboard reach every room, object and actor: by name, or one after another.
 * @param {Shell} shell
 */
export function watchFinder(shell) {
  const { stage } = shell;
  const [field, list] = [find('find', HTMLInputElement), find('found')];
  /** @type {Entry[]} All that there was when the field took the focus. */
  let entries = [];
  /** @type {Entry[]} */
  let listed = [];
  let active = 0;

  const expand = (/** @type {boolean} */ expanded) => {
    list.hidden = !expanded;
    field.ariaExpanded = String(expanded);
  };
  const highlight = (/** @type {number} */ index) => {
    active = Math.max(0, Math.min(index, listed.length - 1));
    list.querySelectorAll('[role=option]').forEach((option, i) => (option.ariaSelected = String(i === active)));
    list.children[active]?.scrollIntoView({ block: 'nearest' });
    field.setAttribute('aria-activedescendant', `found-${active}`);
  };
  const visit = (/** @type {number} */ index) => {
    highlight(index);
    const entry = listed[active];
    if (entry) stage.jumpTo(entry.place);
    return entry !== undefined;
  };
  const choose = (/** @type {number} */ index) => visit(index) && stage.takeKeys();
  const search = () => {
    const matches = matching(entries, field.value);
    listed = matches.slice(0, MAX_LISTED);
    list.replaceChildren(...listed.map(({ name, remark }, i) =>
      Object.assign(make('li', make('span', name), make('small', remark)), { id: `found-${i}`, role: 'option', onclick: () => choose(i) })));
    if (matches.length === 0) list.append(make('li', 'Nothing has that name.'));
    if (matches.length > MAX_LISTED) list.append(make('li', `${matches.length - MAX_LISTED} more: type a name, a kind or a #number.`));
    expand(true);
    highlight(0);
  };

  field.addEventListener('focus', () => {
    entries = [...roomEntries(shell), ...selectable(shell).map((place) => entryOf(place, shell))];
    field.value = '';
    search();
  });
  field.addEventListener('input', search);
  field.addEventListener('blur', () => expand(false));
  list.addEventListener('mousedown', (event) => event.preventDefault()); // the field keeps the focus
  field.addEventListener('keydown', (event) => {
    const act = {
      ArrowDown: () => visit(active + 1), ArrowUp: () => visit(active - 1), Enter: () => choose(active), Escape: () => stage.takeKeys(),
    }[event.key];
    if (!act || event.isComposing) return;
    event.preventDefault();
    act();
  });

  const cycle = (/** @type {1 | -1} */ way) => {
    const all = selectable(shell);
    const index = all.findIndex(({ id }) => id === stage.selected);
    const next = all.at((index < 0 ? Math.min(way, 0) : index + way) % all.length);
    if (next) stage.jumpTo(next);
  };
  onKeys({ '/': () => field.focus(), ']': () => cycle(1), '[': () => cycle(-1) });
}

/**
 * Returns doors, then other objects, then actors, then walls.
 * @param {Shell} shell
 */
function selectable({ stage }) {
  const { things, actors } = stage.scene();
  const rank = (/** @type {Thing | Actor} */ shape) => (!('kind' in shape) ? 2 : isDoor(shape.kind) ? 0 : shape.kind === 'wall' ? 3 : 1);
  return [...things, ...actors].sort((a, b) => rank(a) - rank(b) || a.id - b.id);
}

/**
 * @param {Thing | Actor} place
 * @param {Shell} shell
 * @returns {Entry}
 */
function entryOf(place, { nameOf, stage }) {
  const what = 'kind' in place ? `${place.locked ? 'locked ' : ''}${place.kind}` : place.class;
  return { name: nameOf(place.id), remark: `${what} #${place.id}${stage.floors.remarkOn(place)}`, place };
}

/**
 * Returns the rooms that the level names, then those that its walls enclose.
 * @param {Shell} shell
 * @returns {Entry[]}
 */
function roomEntries({ hello, stage }) {
  const { floors } = stage;
  const enclosed = floors.sort(stage.scene().things).flatMap((things, floor) => roomsOf(things, floors.heights[floor] ?? 0));
  return [...(hello.rooms ?? []), ...enclosed.map((room, i) => ({ ...room, name: `room ${i + 1}` }))].map((place) => ({
    name: place.name,
    remark: `room, ${Math.round(place.size[0] / 1000)} × ${Math.round(place.size[2] / 1000)} m${floors.remarkOn(place)}`,
    place,
  }));
}

/**
 * Returns the entries that have every word that was typed. One with exactly that name or number comes first.
 * @param {Entry[]} entries
 * @param {string} typed
 */
function matching(entries, typed) {
  const wanted = typed.trim().toLowerCase();
  const words = wanted.split(/\s+/);
  const isExact = (/** @type {Entry} */ { name, place }) => name.toLowerCase() === wanted || ('id' in place && `#${place.id}` === wanted);
  return entries
    .filter(({ name, remark }) => words.every((word) => `${name} ${remark}`.toLowerCase().includes(word)))
    .sort((a, b) => Number(isExact(b)) - Number(isExact(a)));
}
