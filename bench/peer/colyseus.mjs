// Replicates a trace of doors and changes with @colyseus/schema, a StateView to
// each client, and prints what that cost. BenchmarkColyseus writes the trace to
// standard input.
import { Decoder, Encoder, StateView, schema, t } from "@colyseus/schema";
import { readFileSync } from "node:fs";

/**
 * @typedef {object} TraceDoor
 * @property {number} kind
 * @property {number} x Millimetres, as are y and z.
 * @property {number} y
 * @property {number} z
 * @property {number} yaw 65,536ths of a turn.
 * @property {string} owner Decimal, as is group.
 * @property {string} group
 * @property {boolean} locked
 *
 * @typedef {object} TraceTick
 * @property {number[]} changed The indexes of the doors that change.
 * @property {number[][]} coming For each client, the indexes of the doors that come into view.
 * @property {number[][]} going And of those that leave it.
 *
 * @typedef {object} Trace
 * @property {TraceDoor[]} doors
 * @property {number[][]} views For each client, the indexes of the doors it sees at first.
 * @property {TraceTick[]} ticks
 * @property {number} warmUp How many ticks at the start are not measured.
 */

/** @type {Trace} */
const trace = JSON.parse(readFileSync(0, "utf8"));

// The least that a client needs: no size, swing, bolt or collider state, all of which Latchkey sends.
const Door = schema(
  {
    kind: t.uint8(), x: t.int32(), y: t.int32(), z: t.int32(), yaw: t.uint16(),
    owner: t.biguint64(), group: t.biguint64(), locked: t.boolean(), open: t.boolean(),
  },
  "Door",
);
const State = schema({ doors: t.map(Door).view() }, "State");

Encoder.BUFFER_SIZE = 128 << 20;
const state = new State();
const encoder = new Encoder(state);
const doors = trace.doors.map((door, index) => {
  const made = new Door({ ...door, owner: BigInt(door.owner), group: BigInt(door.group), open: false });
  state.doors.set(String(index), made);
  return made;
});
const views = trace.views.map((indexes) => {
  const view = new StateView();
  for (const index of indexes) view.add(doors[index]);
  return view;
});

/** @returns {Uint8Array[]} Each client's patch. */
function encodePatches() {
  const cursor = { offset: 0 };
  encoder.encode(cursor);
  const shared = cursor.offset;
  const patches = views.map((view) => encoder.encodeView(view, shared, cursor));
  encoder.discardChanges();
  return patches;
}

/** @param {Uint8Array[]} patches */
const totalBytes = (patches) => patches.reduce((sum, patch) => sum + patch.length, 0);

// One client decodes everything, to show that the bytes counted do the job.
const witness = new Decoder(new State());
const firstSync = encodePatches();
witness.decode(firstSync[0]);

const witnessed = new Set(trace.views[0]);
let nanoseconds = 0n;
let bytes = 0;
trace.ticks.forEach(({ changed, coming, going }, tick) => {
  const start = process.hrtime.bigint();
  for (const index of changed) doors[index].open = !doors[index].open;
  views.forEach((view, client) => {
    for (const index of going[client]) view.remove(doors[index]);
    for (const index of coming[client]) view.add(doors[index]);
  });
  const patches = encodePatches();
  if (tick >= trace.warmUp) {
    nanoseconds += process.hrtime.bigint() - start;
    bytes += totalBytes(patches);
  }
  witness.decode(patches[0]);
  for (const index of going[0]) witnessed.delete(index);
  for (const index of coming[0]) witnessed.add(index);
});

const agrees = [...witnessed].every((index) => witness.state.doors.get(String(index))?.open === doors[index].open);
if (!agrees || witness.state.doors.size !== witnessed.size) {
  throw new Error("the decoded state differs from the server's view");
}
console.log(JSON.stringify({ syncBytes: totalBytes(firstSync), bytes, nanoseconds: Number(nanoseconds) }));
