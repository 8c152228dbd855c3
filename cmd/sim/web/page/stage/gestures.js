/** @import {Stage} from './stage.js' */
import { find } from '../dom.js';

const DRAG_PIXELS = 4;
const PIXELS_PER_LINE = 16;

/**
 * Lets a mouse or a finger pan, zoom and select.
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

  const buttons = { 'zoom-in': () => camera.zoom(1.5), 'zoom-out': () => camera.zoom(1 / 1.5), 'zoom-fit': () => stage.fit() };
  for (const [id, act] of Object.entries(buttons)) {
    find(id).addEventListener('click', () => {
      act();
      stage.redraw();
    });
  }
}
