/** @import {ValuesRecord} from './extensions.js' */
/** @import {Components, Event, Layout} from './types.js' */
import { PacketError } from './bytes.js';
import { decodeValue } from './layout.js';

/** @type {Components} */
const NONE = Object.freeze({});

/**
 * Throws a PacketError unless each value is one of a component in the setup.
 * @param {ValuesRecord[]} records
 * @param {Layout[]} layouts
 */
export function checkValues(records, layouts) {
  for (const [component, bytes] of records.flatMap(({ list }) => [...list])) decodeValue(layoutOf(component, layouts), bytes);
}

/**
 * @param {number} component
 * @param {Layout[]} layouts
 */
function layoutOf(component, layouts) {
  const layout = layouts[component - 1];
  if (!layout) throw new PacketError(`the setup has no component ${component}`);
  return layout;
}

/** The components of a client's objects and actors. They are kept as bytes, which stay good when a layout grows. */
export class Values {
  /** @type {Map<number, Map<string, Uint8Array>>} By id, then by the component's name. */
  #bytes = new Map();
  /** @type {Map<number, Components>} */
  #decoded = new Map();
  /** @type {Layout[]} */
  #layouts = [];

  /**
   * Takes the layouts of a new setup, and returns the removals of the components that it no longer has.
   * @param {Layout[]} layouts
   */
  setLayouts(layouts) {
    const withdrawn = this.#layouts.flatMap((old, i) => (layouts.some(({ name }) => name === old.name) ? [] : [i + 1]));
    const ids = [...this.#bytes.keys()].sort((a, b) => a - b);
    const events = withdrawn.flatMap((first) => ids.flatMap((id) => this.apply({ id, first, end: first + 1, list: new Map() })));
    this.#layouts = layouts;
    this.#decoded.clear();
    return events;
  }

  /**
   * Returns the same object until something in it changes.
   * @param {number} id
   */
  of(id) {
    const held = this.#bytes.get(id);
    if (!held) return NONE;
    const components = this.#decoded.get(id) ?? Object.freeze(Object.fromEntries(this.#layouts.flatMap((layout) => {
      const bytes = held.get(layout.name);
      return bytes ? [[layout.name, decodeValue(layout, bytes)]] : [];
    })));
    this.#decoded.set(id, components);
    return components;
  }

  /**
   * Applies a checked record, and returns its events.
   * @param {ValuesRecord} record
   */
  apply({ id: target, first, end, list }) {
    const held = this.#bytes.get(target) ?? new Map();
    /** @type {Event[]} */
    const events = [];
    for (const text of [...held.keys()].sort()) {
      const component = this.#layouts.findIndex(({ name }) => name === text) + 1;
      if (component < first || component >= end || list.has(component)) continue;
      held.delete(text);
      events.push({ event: 'component_removed', target, text });
    }
    for (const [component, bytes] of list) {
      const text = layoutOf(component, this.#layouts).name;
      const old = held.get(text);
      if (old?.join() !== bytes.join()) events.push({ event: old ? 'component_changed' : 'component_added', target, text });
      held.set(text, Uint8Array.from(bytes));
    }
    if (events.length > 0) this.delete(target);
    if (held.size > 0) this.#bytes.set(target, held);
    return events;
  }

  /** @param {number} id */
  delete(id) {
    this.#bytes.delete(id);
    this.#decoded.delete(id);
  }
}
