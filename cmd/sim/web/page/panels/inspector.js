/** @import {Actor, Detail, Thing, Vec} from '../types.js' */
import { hasText, isDoor } from '../../client/client.js';
import { find, make, setText } from '../dom.js';

/** @typedef {Record<string, string | number | bigint | boolean | undefined>} Fields Those that are undefined are left out. */
/** @typedef {Record<string, Fields | false>} Components */

const metres = (/** @type {Vec} */ vec) => vec.map((length) => Math.round(length) / 1000).join(', ');
const degrees = (/** @type {number} */ yaw) => `${Number((((yaw % 65536) * 360) / 65536).toFixed(1))}°`;

/** The panel that lists the components of one object or actor. */
export class Inspector {
  #nameOf;
  #shown = '';

  /** @param {(id: number) => string} nameOf */
  constructor(nameOf) {
    this.#nameOf = nameOf;
  }

  /**
   * @param {Thing | Actor | undefined} shape
   * @param {Detail[]} [details]
   */
  show(shape, details = []) {
    /** @type {Components} With no prototype, since a game names some of them. */
    const components = Object.assign(Object.create(null), shape && ('kind' in shape ? this.#ofThing(shape) : this.#ofActor(shape)));
    for (const [name, fields] of Object.entries(shape?.with ?? {})) components[name] = ofRegistered(fields);
    for (const { component, name, value } of details) components[component] = { ...components[component], [name]: value };
    setText(find('inspected'), shape ? this.#nameOf(shape.id) : '');
    const rows = Object.entries(components).flatMap(([name, fields]) => (fields ? [{ name, fields: spelt(fields) }] : []));
    const digest = JSON.stringify(rows);
    if (digest === this.#shown) return;
    this.#shown = digest;
    find('components').replaceChildren(...rows.flatMap(({ name, fields }) => [make('dt', name), make('dd', ...fields.map(fieldOf))]));
  }

  /**
   * @param {Thing} thing
   * @returns {Components}
   */
  #ofThing(thing) {
    const { kind, open, bolted, double, locked, owner, group, coded } = thing;
    const door = isDoor(kind);
    if (thing.faint) return { Identity: { id: thing.id, kind }, Client: { 'in view': false } };
    return {
      Identity: { id: thing.id, kind, type: thing.type },
      Placement: { at: metres(thing.at), yaw: degrees(thing.yaw), size: metres(thing.size) },
      Mount: thing.vehicle > 0 && { vehicle: this.#named(thing.vehicle) },
      Door: door && { open, bolted, double, link: this.#named(thing.link) },
      Animation: door && { progress: thing.progress.toFixed(2) },
      Collider: door && { leaves: thing.colliders, barrier: thing.barrier },
      Trigger: thing.automatic && { size: metres(thing.triggerSize), occupants: thing.occupants },
      Lock: kind !== 'wall' && kind !== 'switch' && { locked, owner, group, key: thing.key || undefined, coded, guest: thing.guest || undefined },
      Owner: (kind === 'wall' || kind === 'switch') && Number(owner) > 0 && { owner, group },
      Sign: hasText(kind) && { text: thing.text },
      Storage: kind === 'storage' && thing.holder !== undefined && { holder: this.#named(thing.holder) ?? 'none' },
      Outfit: kind === 'mannequin' && { items: thing.outfit.items.join(', '), pose: thing.outfit.pose },
      Switch: kind === 'switch' && thing.armed !== undefined && { armed: thing.armed },
    };
  }

  /**
   * @param {Actor} actor
   * @returns {Components}
   */
  #ofActor(actor) {
    const { id, dead, player, group, admin, keys, tags } = actor;
    const shape = actor.class === 'vehicle' ? { size: metres(actor.size) } : { radius: actor.radius / 1000, height: actor.size[1] / 1000 };
    return {
      Body: { id, class: actor.class, at: metres(actor.at), yaw: degrees(actor.yaw), ...shape, dead },
      Access: { player, group, admin, keys: keys || undefined, tags: tags || undefined, holding: this.#named(actor.holds) },
    };
  }

  /** @param {number} id */
  #named(id) {
    return id ? this.#nameOf(id) : undefined;
  }
}

/**
 * Spells any component of the registry, whatever its fields.
 * @param {object} fields
 * @returns {Fields}
 */
function ofRegistered(fields) {
  const entries = Object.entries(fields);
  return entries.length > 0 ? Object.fromEntries(entries.map(([name, value]) => [name, spell(value)])) : { '': true };
}

/**
 * Quotes text, and leaves out the zeros that an array ends in.
 * @param {unknown} value
 * @returns {string}
 */
function spell(value) {
  if (Array.isArray(value)) return `[${value.slice(0, value.map(Boolean).lastIndexOf(true) + 1).map(spell).join(', ')}]`;
  return typeof value === 'string' ? JSON.stringify(value) : String(value);
}

/** @param {Fields} fields */
function spelt(fields) {
  return Object.entries(fields).flatMap(([name, value]) => (value === undefined ? [] : [{ name, value: String(value) }]));
}

/** @param {{name: string, value: string}} field */
function fieldOf({ name, value }) {
  const shown = make('b', value);
  shown.dataset.field = name;
  return make('span', `${name} `, shown);
}
