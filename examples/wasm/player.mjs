// Stands in for a page, under Node. Each line in and out is a tick's packet in hex, where a page would have a socket.
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { startReplica } from './replica.mjs';

const [runtime, wasm, epoch] = process.argv.slice(2);
await import(pathToFileURL(runtime).href);
const replica = await startReplica(readFileSync(wasm), Number(epoch), false);

const DOOR = 1;
const PRESSES_USE_AT = 50;
const STOPS_AT = 80;
let tick = 0;
const say = (/** @type {string} */ text) => console.error(`tick ${tick} page: ${text}`);
const where = () => `at ${replica.pose(replica.self(), 1).at.join(', ')}`;

for await (const line of createInterface({ input: process.stdin })) {
  tick++;
  if (line) replica.receive(Buffer.from(line, 'hex'));
  for (const { event, predicted } of replica.step()) say(predicted ? `${event}, predicted` : event);

  replica.move([0, 0, tick < STOPS_AT ? 100 : 0], 0);
  if (tick === PRESSES_USE_AT) {
    replica.use();
    say(`pressed use ${where()}; half a tick later the door is ${replica.object(DOOR, 0.5).progress} open`);
  }
  if (tick === STOPS_AT) say(`stopped ${where()}`);
  console.log(Buffer.from(replica.packet()).toString('hex'));
}
