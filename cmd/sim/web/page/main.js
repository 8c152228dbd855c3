/** @import {Hello, Shell} from './types.js' */
import { find, setText } from './dom.js';
import { showLegend } from './panels/legend.js';
import { Playground } from './playground/playground.js';
import { Stage } from './stage/stage.js';
import { Viewer } from './viewer/viewer.js';

export const stage = new Stage();
showLegend();

const socket = new WebSocket(new URL('socket', location.href.replace(/^http/, 'ws')));
socket.binaryType = 'arraybuffer';

/** @type {Hello | undefined} */
let hello;
/** @type {Playground | Viewer | undefined} */
let mode;

// The first message says which mode this is, the second starts it, and the rest are the mode's own.
socket.addEventListener('message', ({ data }) => {
  const message = typeof data === 'string' ? JSON.parse(data) : new Uint8Array(data);
  if (mode) mode.hear(message);
  else if (hello) mode = new (hello.mode === 'viewer' ? Viewer : Playground)(shellFor(hello), message);
  else hello = message;
});

socket.addEventListener('close', ({ reason }) => {
  const cause = reason || (hello ? 'the server has stopped, or dropped this tab' : 'the server is full or has stopped');
  find('offline').textContent = `Disconnected: ${cause}. Reload to try again.`;
  find('offline').hidden = false;
});

/**
 * @param {Hello} hello
 * @returns {Shell}
 */
function shellFor(hello) {
  document.body.dataset.mode = hello.mode;
  document.title = `${hello.title} · Latchkey`;
  find('title').textContent = hello.title;
  return {
    hello,
    stage,
    send(message) {
      if (socket.readyState === WebSocket.OPEN) socket.send(message instanceof Uint8Array ? message : JSON.stringify(message));
    },
    nameOf: (id) => hello.names?.[id] ?? `#${id}`,
    showTick: (tick) => setText(find('clock'), `tick ${tick} · ${(tick / hello.tickRate).toFixed(2)} s`),
  };
}
