/** @import {BarrierRule, Thing} from '../types.js' */
/** @import {Ink, Pen} from './pen.js' */
import { COLOR } from './pen.js';

const SOLID = { fill: COLOR.leaf };
const INTANGIBLE = { fill: `${COLOR.leaf}28`, stroke: COLOR.leaf, width: 1.25, dash: [3, 2] };
const GUIDE = { stroke: `${COLOR.leaf}50`, dash: [2, 3] };

/**
 * @param {Pen} pen In the door's frame.
 * @param {Thing} door
 */
export function drawTrigger(pen, { triggerSize: [width, , depth], occupants }) {
  pen.box({ fill: COLOR.trigger + (occupants ? '38' : '18'), stroke: `${COLOR.trigger}b0`, dash: [5, 4] }, width, depth);
}

/**
 * @param {Pen} pen In the door's frame.
 * @param {Thing} door
 * @param {BarrierRule} rules
 */
export function drawDoor(pen, door, { barrierMargin, barrierThickness }) {
  const [width, , depth] = door.size;
  const flat = door.kind === 'hatch';
  pen.box({ fill: COLOR.ground, stroke: `${COLOR.leaf}38` }, width, depth);
  if (door.barrier && flat) {
    pen.box({ fill: `${COLOR.barrier}30`, stroke: COLOR.barrier, width: 1.5 }, width + 2 * barrierMargin, depth + 2 * barrierMargin);
  }
  for (const side of door.double ? [1, -1] : [1]) {
    pen.context.save();
    pen.context.scale(side, 1);
    pen.context.translate(-width / 2, 0);
    leafOf(door)(pen, door, door.double ? width / 2 : width, door.colliders ? SOLID : INTANGIBLE);
    pen.context.restore();
  }
  if (door.barrier && !flat) pen.box({ fill: COLOR.barrier }, width + 2 * barrierMargin, barrierThickness);
}

/** @typedef {(pen: Pen, door: Thing, length: number, ink: Ink) => void} Leaf Draws a leaf whose closed pose runs from x = 0 to its length. */

/** @param {Thing} door */
function leafOf({ kind, double }) {
  if (kind === 'hatch') return standing;
  if (kind === 'slider') return sliding;
  return kind === 'gate' && !double ? lifting : swinging;
}

/** @type {Leaf} */
function swinging(pen, { size: [, , depth], progress }, length, ink) {
  pen.context.translate(depth / 2, 0);
  pen.draw(GUIDE, (path) => path.arc(0, 0, Math.abs(length - depth / 2), 0, Math.PI / 2));
  pen.context.rotate((progress * Math.PI) / 2);
  pen.box(ink, length, depth, (length - depth) / 2);
}

/** @type {Leaf} */
function sliding(pen, { size: [, , depth], progress }, length, ink) {
  pen.box(GUIDE, length, depth, -length / 2);
  pen.box(ink, length, depth, length / 2 - progress * length);
}

/**
 * From above, a gate would look the same at any height. So it fades as it lifts, and leaves its bars.
 * @type {Leaf}
 */
function lifting(pen, { size: [, , depth], progress }, length, ink) {
  pen.context.save();
  pen.context.globalAlpha *= 1 - 0.8 * progress;
  pen.box(ink, length, depth, length / 2);
  pen.context.restore();
  const bars = Math.max(3, Math.min(Math.round(length / 500), 40));
  for (let i = 0; i < bars; i++) pen.box(SOLID, depth / 3, depth * (2 - 1.2 * progress), ((i + 0.5) * length) / bars);
}

/** @type {Leaf} */
function standing(pen, { size: [, height, depth], progress }, length, ink) {
  const angle = (progress * Math.PI) / 2;
  const shadow = depth * Math.cos(angle) + height * Math.sin(angle);
  pen.box(ink, length, shadow, length / 2, (shadow - depth) / 2);
  for (const plank of [1 / 3, 2 / 3]) {
    pen.line({ stroke: `${COLOR.ground}70` }, [length * plank, -depth / 2], [length * plank, shadow - depth / 2]);
  }
}
