// Each list is in the order of the wire, where its first entry is number 1.

export const KINDS = /** @type {const} */ ([
  'door', 'shutter', 'gate', 'hatch', 'slider', 'wall', 'sign', 'note', 'storage', 'mannequin', 'switch', 'fixture',
]);

export const ACTIONS = /** @type {const} */ (['toggle', 'write', 'open_storage', 'close_storage', 'dress']);

export const REASONS = /** @type {const} */ ([
  'rate_limited', 'dead', 'unknown_target', 'too_far', 'wrong_kind', 'automatic', 'no_change', 'bolted',
  'cooldown', 'obstructed', 'locked', 'wrong_code', 'locked_out', 'vetoed', 'in_use', 'blocked',
  'blank', 'invalid_text', 'too_long', 'too_many_lines', 'bad_markup', 'unknown_actor', 'timed_out',
  'out_of_sight', 'too_big', 'claimed', 'not_owner', 'interlocked', 'list_full',
]);

/** The requests of protocol 2, which travel by name. `custom` is a game's own. */
export const NAMED_ACTIONS = /** @type {const} */ ([
  'set_lock', 'change_code', 'grant', 'revoke', 'dismantle', 'enter_code', 'press', 'build_blueprint', 'custom',
]);

/** These alone start from 0. */
export const CLASSES = /** @type {const} */ (['player', 'npc', 'prop', 'vehicle']);

/** @param {import('./types.js').Kind} kind */
export const isDoor = (kind) => KINDS.indexOf(kind) < 5;

/** @param {import('./types.js').Kind} kind */
export const hasText = (kind) => kind === 'sign' || kind === 'note';
