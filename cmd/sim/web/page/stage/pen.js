/** @import {Camera} from './camera.js' */
/** @import {Frame} from './geometry.js' */
import { radians } from './geometry.js';

export const COLOR = {
  ground: '#0d121a', grid: '#151c28', gridMajor: '#1d2736', slab: '#46546b30', wall: '#46546b', ink: '#e3e9f2', faint: '#8d9bb0',
  leaf: '#f5b544', barrier: '#4fd6f0', trigger: '#a78bfa', bad: '#ff7b7b', good: '#5fd99a',
  wood: '#b58a52', player: '#6aa8ff', npc: '#e98fc6', prop: '#9aa5b5', vehicle: '#6f86a8',
};

const FONT = getComputedStyle(document.documentElement).fontFamily;

/** @typedef {{fill?: string, stroke?: string, width?: number, dash?: number[]}} Ink Widths and dashes are in pixels. */

/** A canvas that is drawn on in an object's own millimetres, or in pixels about a point. */
export class Pen {
  /** The length of a pixel in the present units. */
  pixel = 1;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Camera} camera
   */
  constructor(canvas, camera) {
    const context = canvas.getContext('2d');
    if (!context) throw new Error('the browser has no 2D canvas');
    this.context = context;
    this.camera = camera;
  }

  /** Clears the canvas, and sizes it for the camera and the display. */
  clear() {
    const { canvas } = this.context;
    const width = Math.round(this.camera.width * devicePixelRatio);
    const height = Math.round(this.camera.height * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.atPixel(0, 0);
    this.context.clearRect(0, 0, this.camera.width, this.camera.height);
  }

  /**
   * @param {number} left
   * @param {number} top
   */
  atPixel(left, top) {
    this.context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, left * devicePixelRatio, top * devicePixelRatio);
    this.pixel = 1;
  }

  /**
   * Enters a frame. The camera is subtracted first, since a canvas loses precision far from its origin.
   * @param {Frame} frame
   */
  enter({ at, yaw }) {
    this.atPixel(...this.camera.toScreen(at));
    this.context.scale(this.camera.scale, this.camera.scale);
    this.context.rotate(-radians(yaw));
    this.pixel = 1 / this.camera.scale;
  }

  /**
   * @param {Ink} ink
   * @param {(path: CanvasRenderingContext2D) => void} trace
   */
  draw({ fill, stroke, width = 1, dash = [] }, trace) {
    const { context } = this;
    context.beginPath();
    trace(context);
    if (fill) {
      context.fillStyle = fill;
      context.fill();
    }
    if (stroke) {
      context.strokeStyle = stroke;
      context.lineWidth = width * this.pixel;
      context.setLineDash(dash.map((length) => length * this.pixel));
      context.stroke();
    }
  }

  /**
   * Draws a rectangle about a centre, never thinner than a pixel.
   * @param {Ink} ink
   * @param {number} width
   * @param {number} depth
   */
  box(ink, width, depth, x = 0, z = 0) {
    const [w, d] = [Math.max(width, this.pixel), Math.max(depth, this.pixel)];
    this.draw(ink, (path) => path.rect(x - w / 2, z - d / 2, w, d));
  }

  /**
   * @param {Ink} ink
   * @param {number} radius
   */
  disc(ink, radius, x = 0, z = 0) {
    this.draw(ink, (path) => path.arc(x, z, radius, 0, 2 * Math.PI));
  }

  /**
   * @param {Ink} ink
   * @param {...[number, number]} points
   */
  line(ink, ...points) {
    this.draw(ink, (path) => points.forEach(([x, z]) => path.lineTo(x, z)));
  }

  /**
   * Writes centred text with a dark rim. The units must be pixels.
   * @param {string} text
   * @param {string} color
   */
  label(text, color, size = 11) {
    const { context } = this;
    Object.assign(context, {
      font: `600 ${size}px ${FONT}`, textAlign: 'center', textBaseline: 'middle',
      lineJoin: 'round', lineWidth: 4, strokeStyle: COLOR.ground, fillStyle: color,
    });
    context.setLineDash([]);
    context.strokeText(text, 0, 0, 240);
    context.fillText(text, 0, 0, 240);
  }
}
