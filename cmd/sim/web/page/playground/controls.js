/** @import {Actor, Shell, Thing, Vec} from '../types.js' */
/** @import {Hands} from './hands.js' */
/** @import {Legs} from './legs.js' */
import { isDoor } from '../../client/client.js';
import { onKeys } from '../dom.js';
import { toWorld } from '../stage/geometry.js';

const MUZZLE_HEIGHT = 1200;
const DOORSTEP = 1000;

/** @type {Record<string, [number, number]>} By the key's place, so that any layout has the same cluster. */
const HEADINGS = {
  KeyW: [0, -1], KeyA: [-1, 0], KeyS: [0, 1], KeyD: [1, 0],
  ArrowUp: [0, -1], ArrowLeft: [-1, 0], ArrowDown: [0, 1], ArrowRight: [1, 0],
};

/**
 * Turns keys and double clicks into walking, using and shooting.
 * @param {Shell} shell
 * @param {Hands} hands
 * @param {Legs} legs
 * @param {() => Actor | undefined} me Nobody while the tab watches.
 */
export function watchControls({ stage, send }, hands, legs, me) {
  /** @type {Set<string>} */
  const held = new Set();
  const steer = () => {
    const along = (/** @type {0 | 1} */ axis) => Math.sign([...held].reduce((sum, key) => sum + (HEADINGS[key]?.[axis] ?? 0), 0));
    legs.head(along(0), along(1));
  };
  const selection = () => {
    const { things, actors } = stage.scene();
    return [...things, ...actors].find(({ id }) => id === stage.selected);
  };
  const shoot = (/** @type {Actor} */ from) => {
    const aimedAt = stage.pointer ? stage.under(...stage.pointer) : selection();
    const [x, , z] = stage.pointer ? stage.camera.toGround(...stage.pointer) : (aimedAt?.at ?? from.at);
    // A map has no height to point at, so a switch lends its own.
    const isSwitch = aimedAt && 'kind' in aimedAt && aimedAt.kind === 'switch';
    send({ shoot: rounded(isSwitch ? toWorld(aimedAt, [0, aimedAt.size[1] / 2, 0]) : [x, from.at[1] + MUZZLE_HEIGHT, z]) });
  };
  /** @type {(shape: Thing | Actor) => Vec} */
  const standingPlace = (shape) => {
    if (!('kind' in shape)) return shape.at;
    if (isDoor(shape.kind) && shape.kind !== 'shutter') return toWorld(shape, [0, 0, -shape.size[2] / 2 - DOORSTEP]);
    return [shape.at[0], stage.floors.heights[stage.floors.floorOf(shape)] ?? 0, shape.at[2]];
  };
  const teleport = () => {
    const shape = selection();
    const place = shape ? standingPlace(shape) : stage.room?.at;
    if (!place) return;
    legs.head(0, 0);
    send({ place: rounded(place) });
  };

  /** @type {(act: (me: Actor, code: string) => void) => (event: KeyboardEvent) => boolean} */
  const asPlayer = (act) => ({ repeat, code }) => {
    const actor = me();
    if (actor && !repeat) act(actor, code);
    return actor !== undefined;
  };
  const walk = asPlayer((_, code) => held.add(code) && steer());
  onKeys({
    ...Object.fromEntries(Object.keys(HEADINGS).map((code) => [code, walk])),
    KeyE: asPlayer(() => hands.use(false)), KeyC: asPlayer(() => hands.use(true)), KeyF: asPlayer(shoot), KeyG: asPlayer(teleport),
  });
  addEventListener('keyup', ({ code }) => held.delete(code) && steer());
  addEventListener('blur', () => {
    if (held.size === 0) return;
    held.clear();
    steer();
  });
  stage.canvas.addEventListener('dblclick', ({ offsetX, offsetY }) => {
    const [from, to] = [me()?.at, stage.camera.toGround(offsetX, offsetY)];
    if (from) legs.head(to[0] - from[0], to[2] - from[2], true);
  });
}

/** @param {Vec} point */
const rounded = (point) => point.map((length) => Math.round(Math.max(-1e9, Math.min(length, 1e9))));
