/** @import {Actor, Shell, Vec} from '../types.js' */
/** @import {Hands} from './hands.js' */
import { isTyping } from '../dom.js';

const MUZZLE_HEIGHT = 1200;

/** @type {Record<string, [number, number]>} By the key's place, so that any layout has the same cluster. */
const HEADINGS = {
  KeyW: [0, -1], KeyA: [-1, 0], KeyS: [0, 1], KeyD: [1, 0],
  ArrowUp: [0, -1], ArrowLeft: [-1, 0], ArrowDown: [0, 1], ArrowRight: [1, 0],
};

/**
 * Turns keys and double clicks into walking, using and shooting.
 * @param {Shell} shell
 * @param {Hands} hands
 * @param {() => Actor | undefined} me
 */
export function watchControls({ stage, send }, hands, me) {
  /** @type {Set<string>} */
  const held = new Set();
  const steer = () => {
    const along = (/** @type {0 | 1} */ axis) => Math.sign([...held].reduce((sum, key) => sum + (HEADINGS[key]?.[axis] ?? 0), 0));
    send({ walk: [along(0), along(1)] });
  };
  const shoot = () => {
    if (!stage.pointer) return;
    const [x, , z] = stage.camera.toGround(...stage.pointer);
    const hit = stage.under(...stage.pointer);
    // A map has no height to point at, so a switch under the pointer lends its own.
    const isSwitch = hit && 'kind' in hit && hit.kind === 'switch';
    send({ shoot: rounded(isSwitch ? [hit.at[0], hit.at[1] + hit.size[1] / 2, hit.at[2]] : [x, (me()?.at[1] ?? 0) + MUZZLE_HEIGHT, z]) });
  };
  /** @type {Record<string, () => void>} */
  const actions = { KeyE: () => hands.use(false), KeyC: () => hands.use(true), KeyF: shoot };

  addEventListener('keydown', (event) => {
    const onSlider = event.target instanceof HTMLInputElement && event.code.startsWith('Arrow');
    if (isTyping(event) || onSlider || !(event.code in HEADINGS || event.code in actions)) return;
    event.preventDefault();
    if (event.repeat) return;
    actions[event.code]?.();
    if (event.code in HEADINGS && held.add(event.code)) steer();
  });
  addEventListener('keyup', ({ code }) => held.delete(code) && steer());
  addEventListener('blur', () => {
    if (held.size === 0) return;
    held.clear();
    steer();
  });
  stage.canvas.addEventListener('dblclick', ({ offsetX, offsetY }) => send({ go: rounded(stage.camera.toGround(offsetX, offsetY)) }));
}

/** @param {Vec} point */
const rounded = (point) => point.map((length) => Math.round(Math.max(-1e9, Math.min(length, 1e9))));
