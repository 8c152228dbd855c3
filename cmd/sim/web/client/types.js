// The shapes of the client's data. Lengths are millimetres, and a yaw is in 65,536ths of a turn.

/** @typedef {readonly [x: number, y: number, z: number]} Vec A point, or a width, height and thickness. */
/** @typedef {{x: number, z: number, columns: number, rows: number}} Area A rectangle of regions. */
/** @typedef {{items: readonly number[], pose: number}} Outfit Seven item ids and a pose. */
/** @typedef {typeof import('./names.js').KINDS[number]} Kind */
/** @typedef {typeof import('./names.js').ACTIONS[number]} Action */
/** @typedef {typeof import('./names.js').REASONS[number] | 'timed_out'} Reason */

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

/** @typedef {Description & Pose} ObjectState */
/** @typedef {Description & {home: Area, swing: number, held: boolean, endsAt: number}} Stored */

/**
 * Something that a player asks for.
 * @typedef {object} Request
 * @property {Action} action
 * @property {number} target
 * @property {boolean} [open] For a toggle: the state wanted.
 * @property {string} [text] For a write.
 * @property {Outfit} [outfit] For a dress.
 * @property {string} [code] Tried if the actor does not pass the lock.
 */

/**
 * @typedef {object} Event
 * @property {'appeared' | 'vanished' | 'door_opened' | 'door_closed' | 'bolted' | 'unbolted' | 'locked' | 'unlocked'
 *   | 'transferred' | 'sign_written' | 'dressed' | 'accepted' | 'denied'} event
 * @property {number} target
 * @property {boolean} [immediate] The object has just come into view: snap, and play no sound.
 * @property {string} [text] Of `sign_written`.
 * @property {number} [request] Of `accepted` and `denied`: the number that `submit` returned.
 * @property {Reason} [reason] Of `denied`.
 */

export {};
