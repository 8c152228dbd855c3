// What the page draws, and the JSON that the server sends it. Lengths are millimetres.

/** @typedef {import('../client/types.js').Vec} Vec */

/**
 * An object, placed in the world even if it is mounted. Only a recording has the optional fields.
 * @typedef {Omit<import('../client/types.js').ObjectState, 'owner' | 'group'>
 *   & {owner: bigint | string, group: bigint | string, occupants?: number, holder?: number, armed?: boolean}} Thing
 */

/**
 * @typedef {object} Actor
 * @property {number} id
 * @property {string} name
 * @property {'player' | 'npc' | 'prop' | 'vehicle'} class
 * @property {Vec} at
 * @property {number} yaw
 * @property {Vec} size
 * @property {number} radius
 * @property {boolean} dead
 * @property {string} player
 * @property {string} group
 * @property {boolean} admin
 * @property {string} keys
 * @property {string} tags
 * @property {number} holds
 */

/** @typedef {{barrierMargin: number, barrierThickness: number}} BarrierRule */

/**
 * One moment of a world.
 * @typedef {object} Scene
 * @property {Thing[]} things
 * @property {Actor[]} actors
 * @property {BarrierRule} rules
 * @property {number} [you] This tab's actor.
 * @property {number} [usable] What the prompt is for.
 */

/** @typedef {{text: string, styles?: string[], color?: string, mark?: string, align?: string}} Span */
/** @typedef {{text: string, spans?: Span[]}} Sign */
/** @typedef {{tick: number, event: string, sentence: string}} Entry A line of the log. */
/** @typedef {Entry & {target: number, reason?: string, at?: Vec, radius?: number}} ServerEvent */

/** @typedef {{mode: 'playground' | 'viewer', title: string, tickRate: number, names?: Record<number, string>}} Hello */

/**
 * What both modes are built on.
 * @typedef {object} Shell
 * @property {Hello} hello
 * @property {import('./stage/stage.js').Stage} stage
 * @property {(message: object) => void} send Sends JSON, or a Uint8Array as it is.
 * @property {(id: number) => string} nameOf Of an object.
 * @property {(tick: number) => void} showTick
 */

export {};
