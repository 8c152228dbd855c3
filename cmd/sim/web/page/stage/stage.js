/** @import {Actor, Room, Scene, Thing, Vec} from '../types.js' */
/** @import {Area} from './geometry.js' */
import { find } from '../dom.js';
import { Camera, READABLE_SCALE } from './camera.js';
import { Effects } from './effects.js';
import { Floors } from './floors.js';
import { boundsOf, pick } from './geometry.js';
import { watchGestures } from './gestures.js';
import { Overview } from './overview.js';
import { drawBrackets, drawGrid, paint } from './paint.js';
import { COLOR, Pen } from './pen.js';
import { Signs } from './signs.js';

const PICK_PIXELS = 8;
const LABEL_PIXELS = 150;
/** From this far out, what is on other floors is dotted in faintly, so that a map of hills and valleys is seen whole. */
const DISTANT_SCALE = 0.002;
const MILLISECONDS_BETWEEN_PLANS = 1000;
const ALL_FLOORS = -1;

/** The top-down view, for the playground and the viewer alike. It draws only when something has changed. */
export class Stage {
  canvas = find('map', HTMLCanvasElement);
  camera = new Camera();
  effects = new Effects();
  signs = new Signs();
  /** The id of the object or the actor that is selected, or 0. */
  selected = 0;
  /** @type {Room | undefined} The room that is selected instead. */
  room;
  /** @type {[number, number] | undefined} Where the pointer is over the map, in pixels. */
  pointer;
  /** @type {() => Scene} */
  scene = () => ({ things: [], actors: [], rules: { barrierMargin: 0, barrierThickness: 0 } });
  /** Whether the tab is a player, whose scene moves between calls of `redraw`. */
  live = false;
  onSelect = () => {};

  #pen = new Pen(this.canvas, this.camera);
  #overview = new Overview(this);
  #floorChoice = find('floor', HTMLSelectElement);
  /** @type {{floors: Floors, bounds: Area} | undefined} */
  #plan;
  #replanning = 0;
  /** @type {number | undefined} A height on the floor that is shown, or nothing for all of them. It outlasts a change of the floors. */
  #height;
  /** @type {{area: Area, aim: string} | undefined} What `fit` showed, and the camera that did. Until that moves, the area is kept fitted. */
  #fitted;
  #due = false;

  constructor() {
    watchGestures(this);
    this.#floorChoice.addEventListener('change', () => this.#showHeight(this.floors.heights[Number(this.#floorChoice.value)]));
    new ResizeObserver(() => {
      this.#dropPlan();
      if (this.#fitted?.aim === this.#aim) this.fit(this.#fitted.area);
      this.#draw();
    }).observe(this.canvas);
  }

  redraw() {
    if (this.#due) return;
    this.#due = true;
    requestAnimationFrame(() => {
      this.#due = false;
      this.#draw();
    });
  }

  /** Takes note that objects have come or gone. The floors and the overview cost the whole map, so they follow a little later. */
  replan() {
    this.#replanning ||= setTimeout(() => this.#dropPlan(), MILLISECONDS_BETWEEN_PLANS);
  }

  get floors() {
    return this.#planned().floors;
  }

  /** Gives the map the focus, so that no field or button takes the keys. */
  takeKeys() {
    this.canvas.focus();
  }

  /**
   * Shows a map for the first time: all of it, and where floors lie over each other, only one.
   * @param {Vec} [entrance] A point on that floor; by default it is the lowest.
   */
  open(entrance) {
    this.#dropPlan();
    const { areStacked, heights } = this.floors;
    this.#showHeight(areStacked ? (entrance?.[1] ?? heights[0]) : undefined);
    this.fit();
  }

  /** @param {Area} area By default, the whole map. */
  fit(area = this.#bounds) {
    this.#measure();
    this.camera.fit(area);
    this.#fitted = { area, aim: this.#aim };
    this.redraw();
  }

  /**
   * Shows the floor above or below, and reports whether there are several.
   * @param {1 | -1} way
   */
  climb(way) {
    const { heights } = this.floors;
    if (heights.length === 1) return false;
    this.#showHeight(heights[this.#floor === ALL_FLOORS ? 0 : Math.max(0, Math.min(this.#floor + way, heights.length - 1))]);
    return true;
  }

  /**
   * Brings a point into view, on its floor and near enough to read.
   * @param {Vec} at
   */
  reveal(at) {
    const { camera } = this;
    if (camera.scale < READABLE_SCALE) Object.assign(camera, { x: at[0], z: at[2], scale: 1.5 * READABLE_SCALE });
    this.follow(at);
  }

  /**
   * Keeps a point that moves in view, and on its floor.
   * @param {Vec} at
   */
  follow(at) {
    if (this.#floor !== ALL_FLOORS && this.#floor !== this.floors.floorOf({ at })) this.#showHeight(at[1]);
    if (!this.camera.shows(this.#planned().bounds) || !this.camera.sees(at, 0)) this.camera.follow(at);
    this.redraw();
  }

  /**
   * Selects something and shows it.
   * @param {Room | Thing | Actor} place
   */
  jumpTo(place) {
    if ('id' in place) {
      if (!this.camera.sees(place.at, 0)) [this.camera.x, , this.camera.z] = place.at;
      this.select(place.id);
      this.reveal(place.at);
    } else {
      this.select(0);
      this.room = place;
      this.fit(boundsOf([{ ...place, yaw: 0 }]));
      this.follow(place.at);
    }
  }

  /** @param {number} id */
  select(id) {
    [this.selected, this.room] = [id, undefined];
    this.onSelect();
    this.redraw();
  }

  /**
   * Returns the object or the actor at a pixel.
   * @param {number} left
   * @param {number} top
   */
  under(left, top) {
    const { things, actors } = this.#floorScene();
    return pick([...things, ...actors], this.camera.toGround(left, top), PICK_PIXELS / this.camera.scale);
  }

  get #bounds() {
    const { things, actors } = this.scene();
    return boundsOf([...things, ...actors]);
  }

  get #aim() {
    return `${this.camera.x} ${this.camera.z} ${this.camera.scale}`;
  }

  get #floor() {
    return this.#height === undefined ? ALL_FLOORS : this.floors.floorOf({ at: [0, this.#height, 0] });
  }

  /** @param {number | undefined} height */
  #showHeight(height) {
    this.#height = height;
    this.#dropPlan();
  }

  #dropPlan() {
    clearTimeout(this.#replanning);
    [this.#plan, this.#replanning] = [undefined, 0];
    this.redraw();
  }

  #planned() {
    if (this.#plan) return this.#plan;
    const floors = new Floors(this.scene().things);
    this.#plan = { floors, bounds: this.#bounds };
    this.#listFloors(floors.heights);
    return this.#plan;
  }

  /** @param {number[]} heights */
  #listFloors(heights) {
    const choice = this.#floorChoice;
    if (choice.dataset.heights !== String(heights)) {
      choice.dataset.heights = String(heights);
      choice.replaceChildren();
      heights.forEach((height, i) => choice.prepend(new Option(`Floor ${i + 1}, at ${height / 1000} m`, String(i))));
      choice.prepend(new Option('All floors', String(ALL_FLOORS)));
      choice.hidden = find('floor-keys').hidden = heights.length === 1;
    }
    choice.value = String(this.#floor);
  }

  /** @returns {Scene} */
  #floorScene() {
    const [scene, floor, floors] = [this.scene(), this.#floor, this.floors];
    if (floor === ALL_FLOORS) return scene;
    const isOn = (/** @type {Thing | Actor} */ shape) => floors.isOn(shape, floor);
    const elsewhere = this.camera.scale < DISTANT_SCALE ? scene.things.filter((thing) => thing.kind !== 'wall' && !isOn(thing)) : [];
    const things = [...elsewhere.map((thing) => ({ ...thing, faint: true })), ...scene.things.filter(isOn)];
    return { ...scene, things, actors: scene.actors.filter(isOn) };
  }

  #measure() {
    Object.assign(this.camera, { width: this.canvas.clientWidth, height: this.canvas.clientHeight });
  }

  #draw() {
    this.#measure();
    const [pen, camera, all] = [this.#pen, this.camera, this.#floorScene()];
    const border = LABEL_PIXELS / camera.scale;
    const things = all.things.filter(({ at, size, triggerSize }) =>
      camera.sees(at, border + Math.max(1.5 * size[0] + size[2], triggerSize[0] + triggerSize[2])));
    const actors = all.actors.filter(({ at, size, radius }) => camera.sees(at, border + radius + size[0] + size[2]));
    const scene = { ...all, things, actors };
    pen.clear();
    drawGrid(pen);
    paint(pen, scene);
    for (const shape of [...things, ...actors]) {
      if (shape.id === this.selected) drawBrackets(pen, shape, COLOR.ink);
      else if (shape.id === scene.usable) drawBrackets(pen, shape, COLOR.good);
    }
    if (this.room) drawBrackets(pen, { ...this.room, yaw: 0 }, COLOR.ink);
    this.signs.show(things, camera, this.selected || (scene.usable ?? 0));
    this.#overview.show(all, this.#planned().bounds, camera);
    const fading = this.effects.draw(pen, scene);
    if (fading || (this.live && things.some(({ open, progress, faint }) => !faint && progress !== Number(open)))) this.redraw();
  }
}
