/** @import {Stage} from './stage.js' */
import { find, onKeys } from '../dom.js';

const DRAG_PIXELS = 4;
const PAN_PIXELS = 60;
const PIXELS_PER_LINE = 16;

/**
 * Lets a mouse, a finger or the keys pan, zoom and select.
 * @param {Stage} stage
 */
export function watchGestures(stage) {
  const { canvas, camera } = stage;
  let travelled = 0;
  canvas.addEventListener('pointerdown', (event) => {
    canvas.setPointerCapture(event.pointerId);
    travelled = 0;
    stage.pointer = [event.offsetX, event.offsetY];
  });
  canvas.addEventListener('pointermove', ({ pointerId, isPrimary, offsetX, offsetY }) => {
    if (!isPrimary) return;
    if (stage.pointer && canvas.hasPointerCapture(pointerId)) {
      const [right, down] = [offsetX - stage.pointer[0], offsetY - stage.pointer[1]];
      travelled += Math.hypot(right, down);
      camera.pan(right, down);
      stage.redraw();
    }
    stage.pointer = [offsetX, offsetY];
  });
  canvas.addEventListener('click', ({ offsetX, offsetY }) => {
    if (travelled < DRAG_PIXELS) stage.select(stage.under(offsetX, offsetY)?.id ?? 0);
  });
  canvas.addEventListener('wheel', (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_LINE);
    camera.zoom(Math.exp(-pixels / 500), event.offsetX, event.offsetY);
    stage.redraw();
  }, { passive: false });

  canvas.addEventListener('pointerleave', () => (stage.pointer = undefined));

  const zoom = (/** @type {number} */ factor) => () => {
    camera.zoom(factor);
    stage.redraw();
  };
  const pan = (/** @type {number} */ right, /** @type {number} */ down) => () => {
    if (stage.live) return false; // the keys walk
    camera.pan(right * PAN_PIXELS, down * PAN_PIXELS);
    return stage.redraw();
  };
  const [zoomIn, zoomOut, fit] = [zoom(1.5), zoom(1 / 1.5), () => stage.fit()];
  for (const [id, act] of Object.entries({ 'zoom-in': zoomIn, 'zoom-out': zoomOut, 'zoom-fit': fit })) find(id).addEventListener('click', act);
  onKeys({
    '+': zoomIn, '=': zoomIn, '-': zoomOut, 0: fit, PageUp: () => stage.climb(1), PageDown: () => stage.climb(-1), Escape: () => stage.select(0),
    KeyW: pan(0, 1), KeyA: pan(1, 0), KeyS: pan(0, -1), KeyD: pan(-1, 0),
  });
}
