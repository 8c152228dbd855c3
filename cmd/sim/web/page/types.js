// What the page draws, and the JSON that the server sends it. Lengths are millimetres.

/** @typedef {import('../client/types.js').Vec} Vec */

/**
 * An object, placed in the world even if it is mounted. Only the server knows occupants, a holder and whether it is armed.
 * A `faint` one is there only to find the way by: the tab's client does not hold it, or it is on another floor.
 * @typedef {Omit<import('../client/types.js').ObjectState, 'owner' | 'group'>
 *   & {owner: bigint | string, group: bigint | string, occupants?: number, holder?: number, armed?: boolean, pressable?: boolean, faint?: boolean}} Thing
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
 * @property {Thing['with']} [with]
 */

/** @typedef {{barrierMargin: number, barrierThickness: number}} BarrierRule */
/** @typedef {BarrierRule & {textBytes: number, lineBreaks: number}} Rules */
/** @typedef {{name: string, at: Vec, size: Vec}} Room */

/**
 * One moment of a world.
 * @typedef {object} Scene
 * @property {Thing[]} things
 * @property {Actor[]} actors
 * @property {BarrierRule} rules
 * @property {number} [you] This tab's actor.
 * @property {number} [usable] What the prompt is for.
 * @property {Thing & {allowed: boolean}} [site] What the player is about to build.
 */

/** @typedef {{text: string, styles?: string[], color?: string, mark?: string, align?: string}} Span */
/** @typedef {{text: string, spans?: Span[]}} Sign */
/** @typedef {{tick: number, event: string, sentence: string}} Entry A line of the log. */
/** @typedef {Entry & {target: number, reason?: string, at?: Vec, radius?: number}} ServerEvent */

/** @typedef {{component: string, name: string, value: string}} Detail A field that only the server knows. */

/**
 * What brings a copy of the server's world up to date.
 * @typedef {object} Changes
 * @property {(Partial<Thing> & {id: number})[]} [objects] Less their zero fields.
 * @property {Actor[]} [actors]
 * @property {number[]} [gone]
 * @property {Sign[]} [signs]
 */

/**
 * The first message of each connection.
 * @typedef {object} Hello
 * @property {'playground' | 'viewer'} mode
 * @property {string} title
 * @property {number} tickRate
 * @property {Rules} rules
 * @property {Record<number, string>} [names]
 * @property {Room[]} [rooms]
 * @property {string[]} [warnings]
 * @property {boolean} [join] The tab joins without being asked to.
 */

/**
 * What both modes are built on.
 * @typedef {object} Shell
 * @property {Hello} hello Of the latest connection.
 * @property {import('./stage/stage.js').Stage} stage
 * @property {(message: object) => void} send Sends JSON, or a Uint8Array as it is.
 * @property {(id: number) => string} nameOf
 * @property {(tick: number) => void} showTick
 */

export {};
