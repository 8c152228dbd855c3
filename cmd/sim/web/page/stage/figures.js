/** @import {Actor, Thing} from '../types.js' */
/** @import {Pen} from './pen.js' */
import { COLOR } from './pen.js';

const DETAIL = { stroke: COLOR.ground, width: 1.25 };

/**
 * Draws an object that is neither a door nor a wall.
 * @param {Pen} pen In the object's frame.
 * @param {Thing} thing
 */
export function drawFurniture(pen, { kind, size: [width, , depth], outfit, armed, holder, pressable, triggerSize }) {
  const [x, z, radius] = [width / 2, depth / 2, Math.min(width, depth) / 2];
  if (kind === 'storage') {
    pen.box({ fill: COLOR.wood, stroke: holder ? COLOR.good : COLOR.wood, width: 2 }, width, depth);
    pen.line(DETAIL, [-x, -z], [x, z], [-x, z], [x, -z], [-x, -z]);
  } else if (kind === 'mannequin') {
    const [clothes = 0] = outfit.items;
    pen.draw({ fill: clothes ? `hsl(${clothes * 67} 70% 62%)` : COLOR.prop }, (path) => path.ellipse(0, z * 1.1, x * 1.1, z * 1.2, 0, Math.PI, 0));
    pen.disc({ fill: COLOR.ink, ...DETAIL }, radius * 0.6, 0, -z * 0.6);
  } else if (kind === 'switch' && (pressable || triggerSize[0] > 0)) {
    const color = armed === false ? COLOR.faint : pressable ? COLOR.barrier : COLOR.trigger;
    pen.box({ fill: COLOR.ground, stroke: color, width: 1.5 }, width, depth);
    if (pressable) pen.disc({ fill: color }, radius * 0.6);
    else pen.box({ fill: color }, width * 0.55, depth * 0.55);
  } else if (kind === 'switch') {
    const color = armed === false ? COLOR.faint : COLOR.bad;
    pen.disc({ fill: COLOR.ground, stroke: color, width: 2 }, radius);
    pen.disc({ fill: color }, radius * 0.45);
  } else if (kind === 'fixture') {
    pen.box({ fill: `${COLOR.prop}30`, stroke: COLOR.prop, width: 1.5 }, width, depth);
    pen.line({ fill: COLOR.prop }, [0, -radius * 0.6], [radius * 0.6, 0], [0, radius * 0.6], [-radius * 0.6, 0]);
  } else {
    pen.box({ fill: kind === 'sign' ? '#d9c08e' : COLOR.ink }, width, depth);
    for (const row of [-0.35, 0.35]) pen.line(DETAIL, [-x * 0.6, z * row], [x * 0.6, z * row]);
  }
}

/**
 * @param {Pen} pen In the actor's frame.
 * @param {Pick<Actor, 'class' | 'size' | 'radius' | 'dead'>} actor
 * @param {boolean} isYou
 */
export function drawActor(pen, actor, isYou) {
  const color = actor.dead ? COLOR.wall : isYou ? COLOR.good : COLOR[actor.class];
  if (actor.class === 'vehicle') {
    const [width, , depth] = actor.size;
    pen.box({ fill: `${color}40`, stroke: color, width: 1.5 }, width, depth);
    pen.box({ fill: `${color}90` }, width * 0.8, depth * 0.12, 0, depth * 0.28);
    return;
  }
  const radius = Math.max(actor.radius, 4 * pen.pixel);
  pen.disc({ fill: `${color}50`, stroke: color, width: 1.5 }, radius);
  if (!actor.dead) pen.disc({ fill: color }, radius / 2);
}

/**
 * Draws the marks of a lock and a bolt side by side.
 * @param {Pen} pen In pixels about the place for them.
 * @param {Pick<Thing, 'locked' | 'coded' | 'bolted'>} thing
 */
export function drawBadges(pen, { locked, coded, bolted }) {
  const badges = [...(locked ? [coded ? drawKeypad : drawPadlock] : []), ...(bolted ? [drawBolt] : [])];
  pen.context.translate(-10 * (badges.length - 1), 0);
  for (const badge of badges) {
    pen.disc({ fill: badge === drawBolt ? COLOR.bad : COLOR.ink, ...DETAIL }, 9);
    badge(pen);
    pen.context.translate(20, 0);
  }
}

/** @param {Pen} pen */
function drawPadlock(pen) {
  pen.draw({ ...DETAIL, width: 1.5 }, (path) => path.ellipse(0, -1, 2.5, 4, 0, Math.PI, 0));
  pen.box({ fill: COLOR.ground }, 8, 6, 0, 2);
}

/** @param {Pen} pen */
function drawKeypad(pen) {
  for (const x of [-3.5, 0, 3.5]) for (const z of [-3.5, 0, 3.5]) pen.disc({ fill: COLOR.ground }, 1.25, x, z);
}

/** @param {Pen} pen */
function drawBolt(pen) {
  pen.box({ fill: COLOR.ground }, 12, 2.5);
  for (const x of [-3, 3]) pen.box({ fill: COLOR.ground }, 2, 8, x);
}
