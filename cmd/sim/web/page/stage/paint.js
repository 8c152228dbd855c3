/** @import {Actor, Scene, Thing} from '../types.js' */
/** @import {Shape} from './geometry.js' */
/** @import {Pen} from './pen.js' */
import { isDoor } from '../../client/client.js';
import { drawDoor, drawTrigger } from './doors.js';
import { drawActor, drawBadges, drawFurniture } from './figures.js';
import { isSlab } from './floors.js';
import { extent, toWorld } from './geometry.js';
import { COLOR } from './pen.js';

/** Below this scale, names and badges would bury the map. */
const LABEL_SCALE = 0.012;
const FULL_BADGE_SCALE = 0.035;
const FAINT = 0.35;
/** What would be drawn smaller than this is marked with a dot. */
const LEAST_PIXELS = 6;

/**
 * Draws a scene from the floor up.
 * @param {Pen} pen
 * @param {Scene} scene
 */
export function paint(pen, { things, actors, rules, you, site }) {
  /** @type {<T extends Thing | Actor>(shapes: T[], draw: (shape: T) => void) => void} */
  const each = (shapes, draw) => shapes.forEach((shape) => {
    pen.enter(shape);
    pen.context.globalAlpha = 'faint' in shape ? FAINT : 1;
    draw(shape);
    pen.context.globalAlpha = 1;
  });
  const usable = things.filter((thing) => thing.kind !== 'wall');
  each(things.filter(isSlab), ({ size }) => pen.box({ fill: COLOR.slab }, size[0], size[2]));
  each(usable.filter(({ triggerSize }) => triggerSize[0] > 0), (thing) => drawTrigger(pen, thing));
  // The outline hides the seams between walls that touch.
  const walls = things.filter((thing) => thing.kind === 'wall' && !isSlab(thing));
  each(walls, ({ size }) => pen.box({ fill: COLOR.wall, stroke: COLOR.wall }, size[0], size[2]));
  each(actors.filter((actor) => actor.class === 'vehicle'), (vehicle) => drawActor(pen, vehicle, false));
  drawLinks(pen, usable);
  each(usable, (thing) => {
    const isTiny = Math.max(thing.size[0], thing.size[2]) < LEAST_PIXELS * pen.pixel;
    if (isTiny) pen.disc({ fill: dotColor(thing) }, (LEAST_PIXELS / 2) * pen.pixel);
    else if (isDoor(thing.kind)) drawDoor(pen, thing, rules);
    else drawFurniture(pen, thing);
  });
  each(actors.filter((actor) => actor.class !== 'vehicle'), (actor) => drawActor(pen, actor, actor.id === you));
  if (site) {
    const color = site.allowed ? COLOR.good : COLOR.bad;
    each([site], ({ size }) => pen.box({ fill: `${color}40`, stroke: color, width: 1.5, dash: [4, 3] }, size[0], size[2]));
  }
  if (pen.camera.scale < LABEL_SCALE) return;

  const shrink = Math.max(0.6, Math.min(pen.camera.scale / FULL_BADGE_SCALE, 1));
  for (const thing of usable.filter(({ locked, bolted, faint }) => !faint && (locked || bolted))) {
    const behind = thing.size[2] / 2 + (12 * shrink) / pen.camera.scale;
    // A door's badge keeps clear of its swing, and any other of a sign's text.
    pen.atPixel(...pen.camera.toScreen(toWorld(isDoor(thing.kind) ? thing : { at: thing.at, yaw: 32768 }, [0, 0, -behind])));
    pen.context.scale(shrink, shrink);
    drawBadges(pen, thing);
  }
  for (const actor of actors.filter(({ name }) => name)) {
    const [left, top] = pen.camera.toScreen(actor.at);
    pen.atPixel(left, top + actor.radius * pen.camera.scale + (actor.radius ? 10 : 0));
    pen.label(actor.name, actor.id === you ? COLOR.good : COLOR.ink);
  }
}

/** @param {Thing} thing */
export const dotColor = ({ kind }) => (isDoor(kind) ? COLOR.leaf : kind === 'switch' ? COLOR.bad : COLOR.wood);

/**
 * @param {Pen} pen
 * @param {Thing[]} things
 */
function drawLinks(pen, things) {
  /** @type {Map<number, Thing>} */
  const latest = new Map();
  pen.atPixel(0, 0);
  for (const door of things.filter(({ link }) => link)) {
    const partner = latest.get(door.link);
    if (partner) pen.line({ stroke: `${COLOR.leaf}90`, dash: [1, 3] }, pen.camera.toScreen(partner.at), pen.camera.toScreen(door.at));
    latest.set(door.link, door);
  }
}

/**
 * Draws a grid of metres, or of the least power of ten that is not too dense.
 * @param {Pen} pen
 */
export function drawGrid(pen) {
  const { camera } = pen;
  const step = Math.max(1000, 10 ** Math.ceil(Math.log10(10 / camera.scale)));
  const [west, , north] = camera.toGround(0, 0);
  const ink = (/** @type {number} */ line) => ({ fill: line % 10 === 0 ? COLOR.gridMajor : COLOR.grid });
  pen.atPixel(0, 0);
  for (let i = Math.ceil(west / step), left; (left = (i * step - west) * camera.scale) < camera.width; i++) {
    pen.box(ink(i), 1, camera.height, Math.round(left) + 0.5, camera.height / 2);
  }
  for (let i = Math.ceil(north / step), top; (top = (i * step - north) * camera.scale) < camera.height; i++) {
    pen.box(ink(i), camera.width, 1, camera.width / 2, Math.round(top) + 0.5);
  }
  pen.atPixel(16, camera.height - 14);
  pen.line({ stroke: COLOR.faint }, [0, -4], [0, 0], [step * camera.scale, 0], [step * camera.scale, -4]);
  pen.context.translate((step * camera.scale) / 2, -11);
  pen.label(`${step / 1000} m`, COLOR.faint, 10);
}

/**
 * Draws corner marks around something.
 * @param {Pen} pen
 * @param {Shape} shape
 * @param {string} color
 */
export function drawBrackets(pen, shape, color) {
  const [right = 0, down = 0] = extent(shape).map((half) => half * pen.camera.scale + 8);
  pen.atPixel(...pen.camera.toScreen(shape.at));
  for (const x of [-1, 1]) {
    for (const z of [-1, 1]) pen.line({ stroke: color, width: 1.5 }, [x * (right - 6), z * down], [x * right, z * down], [x * right, z * (down - 6)]);
  }
}
