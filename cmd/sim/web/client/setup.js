/** @import {Packet} from './decode.js' */
/** @import {Blueprint, Field, Layout} from './types.js' */
import { MAX_SECRET_BYTES, MAX_U32, PacketError, Reader } from './bytes.js';
import { TYPES } from './layout.js';
import { KINDS, REASONS } from './names.js';
import { checkValues } from './values.js';

const FIRST_GAME_REASON = 128;
const MOST = { rules: 256, components: 1024, requests: 256, reasons: 128, blueprints: 1024, fields: 64, valueBytes: 1000 };
const TYPE_NAMES = /** @type {Field['type'][]} */ (Object.keys(TYPES));

/**
 * What a client needs of a setup.
 * @typedef {object} Manifest
 * @property {boolean} hideOwners The rule.
 * @property {Layout[]} components By their number, less one.
 * @property {Layout[]} requests
 * @property {string[]} reasons The game's own.
 * @property {readonly Blueprint[]} blueprints
 */

/** Puts together the server's setup, which comes in parts. */
export class Setup {
  #version = 0;
  #held = 0;
  /** @type {Uint8Array[]} */
  #parts = [];
  /** @type {Manifest | undefined} */
  #manifest;

  /** That of the last setup to have come whole. */
  get manifest() {
    return this.#manifest;
  }

  /**
   * Takes a new packet's part, if it has one, and checks its values.
   * Returns false if it needs a part that was lost, and must be treated as lost itself.
   * @param {Packet} packet
   * @throws {PacketError} and then nothing has changed.
   */
  take({ setup: part, values }) {
    const [held, parts] = part && part.version !== this.#version ? [0, []] : [this.#held, this.#parts];
    if (part && part.offset > held) return false;
    const fresh = Uint8Array.from(part?.bytes.subarray(held - part.offset) ?? []);
    const completes = fresh.length > 0 && held + fresh.length === part?.size;
    const manifest = completes ? readManifest(new Reader(joined([...parts, fresh]))) : this.#manifest;
    if (completes) checkGrowth(this.#manifest?.components ?? [], manifest?.components ?? []);
    checkValues(values, manifest?.components ?? []);
    if (fresh.length > 0) parts.push(fresh);
    [this.#version, this.#held, this.#parts] = [part?.version ?? this.#version, held + fresh.length, parts];
    this.#manifest = manifest;
    return true;
  }

  /**
   * Returns the name of a reason, and nothing for 0.
   * @param {number} reason
   */
  reasonName(reason) {
    return reason === 0 ? undefined : REASONS[reason - 1] ?? this.#manifest?.reasons[reason - FIRST_GAME_REASON] ?? `#${reason}`;
  }
}

/** @param {Uint8Array[]} parts */
const joined = (parts) => Uint8Array.from(parts.flatMap((part) => [...part]));

/**
 * Throws unless the values of the old layouts are still good under the new ones.
 * @param {Layout[]} old
 * @param {Layout[]} layouts
 */
function checkGrowth(old, layouts) {
  const grown = new Map(layouts.map(({ name, fields }) => [name, fields]));
  for (const { name, fields } of old) {
    const shrunk = fields.find((was, i) => {
      const is = (grown.get(name) ?? fields)[i];
      return is?.type !== was.type || is.count < was.count || (is.count > 0 && was.count === 0) || is.maxBytes < was.maxBytes;
    });
    if (shrunk) throw new PacketError(`the setup has changed ${name}.${shrunk.name}`);
  }
}

/**
 * @param {Reader} from
 * @returns {Manifest}
 */
function readManifest(from) {
  from.section(); // the rules, of which the welcome has all that this client uses
  const added = new Map(from.list(MOST.rules, () => /** @type {const} */ ([from.string(MAX_SECRET_BYTES), from.uint64()])));
  const components = from.list(MOST.components, () => readLayout(from.section()));
  if (new Set(components.map(({ name }) => name)).size < components.length) throw new PacketError('the setup has two components of one name');
  return {
    hideOwners: Boolean(added.get('hide owners')),
    components,
    requests: from.list(MOST.requests, () => readLayout(from.section())),
    reasons: from.list(MOST.reasons, () => from.string(MAX_SECRET_BYTES)),
    blueprints: Object.freeze(from.list(MOST.blueprints, () => readBlueprint(from.section()))),
  };
}

/**
 * @param {Reader} from
 * @returns {Layout}
 */
function readLayout(from) {
  from.uint(); // the sort, which its list implies
  const name = from.string(MAX_SECRET_BYTES);
  const fields = from.list(MOST.fields, () => {
    const [field, type] = [from.string(MAX_SECRET_BYTES), TYPE_NAMES[from.uint() - 1]];
    if (!type) throw new PacketError(`${name}.${field} is of an unknown type`);
    return { name: field, type, count: from.uint(MOST.valueBytes), maxBytes: from.uint(MOST.valueBytes) };
  });
  return { name, fields };
}

/**
 * @param {Reader} from
 * @returns {Blueprint}
 */
function readBlueprint(from) {
  const [name, kind] = [from.string(MAX_SECRET_BYTES), KINDS[from.uint() - 1]];
  if (!kind) throw new PacketError(`the blueprint ${name} is of an unknown kind`);
  return Object.freeze({ name, kind, type: from.uint(MAX_U32), size: from.point(), double: from.uint(1) === 1 });
}
