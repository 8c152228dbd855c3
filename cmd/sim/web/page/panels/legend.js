/** @import {Actor, Thing} from '../types.js' */
import { find, make } from '../dom.js';
import { Camera } from '../stage/camera.js';
import { drawDoor, drawTrigger } from '../stage/doors.js';
import { drawActor, drawBadges, drawFurniture } from '../stage/figures.js';
import { COLOR, Pen } from '../stage/pen.js';
import { BLANK } from '../blank.js';

const RULES = { barrierMargin: 125, barrierThickness: 100 };

/** @typedef {(pen: Pen) => void} Icon */

/** @type {(fields: Partial<Thing>, lift?: number) => Icon} */
const door = (fields, lift = 0) => (pen) => {
  pen.context.translate(0, -lift);
  drawDoor(pen, { ...BLANK, size: [1000, 200, 200], colliders: true, ...fields }, RULES);
};

/** @type {(kind: Thing['kind'], fields?: Partial<Thing>) => Icon} */
const furniture = (kind, fields) => (pen) => drawFurniture(pen, { ...BLANK, kind, size: [560, 560, 560], ...fields });

/** @type {(fields: Partial<Thing>) => Icon} */
const badge = (fields) => (pen) => {
  pen.atPixel(pen.camera.width / 2, pen.camera.height / 2);
  drawBadges(pen, { ...BLANK, ...fields });
};

/** @type {(kind: Actor['class']) => Icon} */
const actor = (kind) => (pen) => drawActor(pen, { class: kind, radius: 340, size: [900, 0, 640], dead: false }, false);

/** @type {Record<string, Icon>} */
const ICONS = {
  door: door({ progress: 0.45 }, 280),
  gate: door({ kind: 'gate' }),
  hatch: door({ kind: 'hatch', size: [700, 200, 700] }),
  'colliders off': door({ kind: 'hatch', size: [1000, 200, 300], colliders: false }),
  barrier: (pen) => pen.box({ fill: COLOR.barrier }, 1000, RULES.barrierThickness),
  trigger: (pen) => drawTrigger(pen, { ...BLANK, triggerSize: [950, 0, 750] }),
  lock: badge({ locked: true }),
  code: badge({ locked: true, coded: true }),
  bolt: badge({ bolted: true }),
  sign: furniture('sign'),
  storage: furniture('storage'),
  mannequin: furniture('mannequin'),
  switch: furniture('switch'),
  button: furniture('switch', { pressable: true }),
  plate: furniture('switch', { triggerSize: [1, 1, 1] }),
  fixture: furniture('fixture'),
  player: actor('player'),
  npc: actor('npc'),
};

/** Fills the legend, with the code that draws the map, so that the two cannot differ. */
export function showLegend() {
  for (const [name, draw] of Object.entries(ICONS)) {
    const canvas = make('canvas');
    const pen = new Pen(canvas, Object.assign(new Camera(), { width: 24, height: 22, scale: 0.022 }));
    Object.assign(canvas.style, { width: `${pen.camera.width}px`, height: `${pen.camera.height}px` });
    pen.clear();
    pen.enter(BLANK);
    draw(pen);
    find('legend').append(make('li', canvas, name));
  }
}
