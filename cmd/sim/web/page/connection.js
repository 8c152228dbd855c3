/** @import {Hello} from './types.js' */
import { find } from './dom.js';

const MILLISECONDS_BETWEEN_TRIES = 1000;

/**
 * Keeps a socket open to the server, and says so while there is none.
 * @param {(hello: Hello) => void} greet Takes the first message of each connection.
 * @param {(message: never) => void} hear Takes the rest: parsed JSON, or a Uint8Array.
 * @returns {(message: object) => void} Sends JSON, or a Uint8Array as it is. Without a connection it does nothing.
 */
export function connect(greet, hear) {
  /** @type {WebSocket} */
  let socket;
  let wasGreeted = false;
  const open = () => {
    socket = new WebSocket(new URL('socket?watch', location.href.replace(/^http/, 'ws')));
    socket.binaryType = 'arraybuffer';
    find('retry').hidden = true;
    socket.onmessage = ({ data }) => {
      socket.onmessage = (next) => hear(/** @type {never} */ (typeof next.data === 'string' ? JSON.parse(next.data) : new Uint8Array(next.data)));
      wasGreeted = true;
      find('offline').hidden = true;
      greet(JSON.parse(data));
    };
    // A server that gives a reason would most likely give it again, so trying again is then left to the user.
    socket.onclose = ({ reason }) => {
      const cause = wasGreeted ? 'The server has stopped, or cannot be reached.' : 'The server is full, or has stopped.';
      find('offline-cause').textContent = reason ? `The server closed this tab: ${reason}.` : `${cause} This page rejoins as soon as it can.`;
      find('offline').hidden = false;
      find('retry').hidden = !reason;
      if (!reason) setTimeout(open, MILLISECONDS_BETWEEN_TRIES);
    };
  };
  find('retry').addEventListener('click', open);
  open();
  return (message) => {
    if (socket.readyState === WebSocket.OPEN) socket.send(message instanceof Uint8Array ? message : JSON.stringify(message));
  };
}
