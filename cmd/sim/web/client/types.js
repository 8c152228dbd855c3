// The shapes of the client's data. Lengths are millimetres, and a yaw is in 65,536ths of a turn.

/** @typedef {readonly [x: number, y: number, z: number]} Vec A point, or a width, height and thickness. */
/** @typedef {{x: number, z: number, columns: number, rows: number}} Area A rectangle of regions. */
/** @typedef {{items: readonly number[], pose: number}} Outfit Seven item ids and a pose. */
/** @typedef {typeof import('./names.js').KINDS[number]} Kind */
/** @typedef {typeof import('./names.js').ACTIONS[number] | typeof import('./names.js').NAMED_ACTIONS[number]} Action */
/** @typedef {typeof import('./names.js').REASONS[number] | string & {}} Reason One of ours, or one that the game names. */
/** @typedef {{at: Vec, yaw: number}} Place */
/** @typedef {{ground: number, vertical: number}} Stride How far an actor may move in a tick. */

/** @typedef {{player: bigint, group: bigint, admin: boolean, keys: readonly string[]}} Credentials What an actor shows to locks. */

/** @typedef {{name: string, type: keyof typeof import('./layout.js').TYPES, count: number, maxBytes: number}} Field A count of 0 is no array. */
/** @typedef {{name: string, fields: Field[]}} Layout The fields of a component, or of a request's payload. */
/** @typedef {boolean | number | bigint | string} Element One of 64 bits is a bigint. */
/** @typedef {Readonly<Record<string, Element | readonly Element[]>>} Fields A nested field's name has dots, as in `at.x`. */
/** @typedef {Readonly<Record<string, Fields>>} Components By name. */
/** @typedef {{name: string, kind: Kind, type: number, size: Vec, double: boolean}} Blueprint */

/**
 * What the server's welcome says.
 * @typedef {object} Rules
 * @property {boolean} singleplayer
 * @property {boolean} reliable Acknowledgements are off.
 * @property {number} tick
 * @property {number} tickRate
 * @property {number} requestTimeout In ticks.
 * @property {number} regionSize
 * @property {number} reach
 * @property {number} barrierMargin
 * @property {number} barrierThickness
 * @property {number} actorRadius
 * @property {number} actorHeight
 * @property {Vec} vehicleSize
 */

/**
 * What an object is, apart from the pose of its leaves.
 * @typedef {object} Description
 * @property {number} id
 * @property {Kind} kind
 * @property {number} type The host's number for the model.
 * @property {Vec} at The centre of the bottom face. With the yaw, it is relative to the vehicle if there is one.
 * @property {number} yaw
 * @property {Vec} size
 * @property {number} vehicle The actor that it is mounted on, or 0.
 * @property {boolean} locked
 * @property {bigint} owner
 * @property {bigint} group
 * @property {string} key
 * @property {boolean} coded The lock takes a code.
 * @property {boolean} guest The client's player is one of the lock's guests.
 * @property {boolean} open
 * @property {boolean} bolted
 * @property {boolean} double
 * @property {number} link The first of the doors linked with this one, or 0.
 * @property {boolean} automatic The door has a trigger.
 * @property {Vec} triggerSize
 * @property {string} text
 * @property {Outfit} outfit
 */

/**
 * @typedef {object} Pose
 * @property {number} progress From 0 shut to 1 open.
 * @property {boolean} colliders The leaves are solid.
 * @property {boolean} barrier The barrier is solid.
 */

/** @typedef {Description & Pose & {with: Components}} ObjectState */
/** @typedef {Description & {home: Area, swing: number, held: boolean, endsAt: number}} Stored */

/**
 * @typedef {object} Body
 * @property {number} id
 * @property {typeof import('./names.js').CLASSES[number]} class
 * @property {Vec} at At its feet.
 * @property {number} yaw
 * @property {Vec} size A vehicle's box; for the other classes only the height.
 * @property {number} radius 0 for a vehicle.
 * @property {boolean} dead
 * @property {boolean} foreign It is a vehicle that belongs to someone else.
 * @property {bigint} player
 */

/** @typedef {Body & {with: Components}} ActorState */

/**
 * Something that a player asks for.
 * @typedef {object} Request
 * @property {Action} action
 * @property {number} [target] A build has none, or the vehicle to mount it on; a game's request may have none.
 * @property {boolean} [open] For a toggle: the state wanted.
 * @property {string} [text] For a write.
 * @property {Outfit} [outfit] For a dress.
 * @property {string} [code] Tried if the actor does not pass the lock.
 * @property {boolean} [locked] For set_lock.
 * @property {string} [newCode] For change_code; empty removes the code.
 * @property {bigint | number} [player] For grant and revoke.
 * @property {string} [name] Of the blueprint, or of the game's request.
 * @property {Vec} [at] For build_blueprint, in whole millimetres.
 * @property {number} [yaw] For build_blueprint.
 * @property {Partial<Fields>} [payload] For custom. A field that is left out is zero.
 */

/**
 * @typedef {object} Event
 * @property {'appeared' | 'vanished' | 'door_opened' | 'door_closed' | 'bolted' | 'unbolted' | 'locked' | 'unlocked'
 *   | 'transferred' | 'sign_written' | 'dressed' | 'accepted' | 'denied' | 'actor_appeared' | 'actor_vanished'
 *   | 'component_added' | 'component_changed' | 'component_removed'} event
 * @property {number} target
 * @property {boolean} [immediate] The object, or its owner, has only come into view or left it: snap, and play no sound.
 * @property {string} [text] Of `sign_written`; of a component's events, its name.
 * @property {boolean} [destroyed] What vanished has left the world, not just the view. Protocol 1 never says so.
 * @property {number} [request] Of `accepted` and `denied`: the number that `submit` returned.
 * @property {Reason} [reason] Of `denied`.
 */

export {};
