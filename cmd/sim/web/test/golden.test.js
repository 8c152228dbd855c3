import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Client, PacketError } from '../client/client.js';
import { bytes, golden, golden2, hex } from './golden.js';

/** Spells components as the golden file does. */
function speltComponents(components) {
  const entries = Object.entries(components).flatMap(([name, fields]) => {
    const spelt = Object.entries(fields).map(([field, value]) => [`${name}.${field}`, String(value)]);
    return spelt.length > 0 ? spelt : [[name, 'true']];
  });
  return entries.length > 0 && Object.fromEntries(entries);
}

/** Leaves out what is zero, but for a place, and spells a bigint in decimal. */
function withoutEmpty(fields) {
  const given = ([key, value]) => key === 'at' || (Array.isArray(value) ? value.some(Boolean) : value);
  return Object.fromEntries(Object.entries(fields).filter(given).map(([key, value]) => [key, typeof value === 'bigint' ? String(value) : value]));
}

const speltObject = ({ triggerSize, outfit, progress, ...rest }) => withoutEmpty({
  ...rest, with: speltComponents(rest.with), trigger_size: triggerSize, outfit: outfit.items, pose: outfit.pose, progress: Number(progress.toFixed(9)),
});
const byId = (a, b) => a.id - b.id;

function submit(client, { outfit, pose, new_code: newCode, player, ...request }) {
  client.submit({ ...request, newCode, player: player && BigInt(player), outfit: { items: outfit ?? [], pose: pose ?? 0 } });
}

for (const [protocol, file] of [[1, golden], [2, golden2]]) {
  test(`the client plays the golden connection of protocol ${protocol}`, () => {
    const client = new Client(file.epoch);
    const speltActor = (actor) => withoutEmpty({ ...actor, ...client.newestPlace(actor.id), with: speltComponents(actor.with) });
    for (const entry of file.ticks) {
      const where = `tick ${entry.tick}: ${entry.note ?? ''}`;
      const compare = (got, wanted) => wanted && assert.deepEqual({ where, list: got }, { where, list: wanted });
      for (const packet of entry.refuse ?? []) assert.throws(() => client.receive(bytes(packet)), PacketError, where);
      for (const packet of entry.receive ?? []) client.receive(bytes(packet));
      compare(client.step().map(withoutEmpty), (entry.events ?? []).map(withoutEmpty));
      assert.equal(client.tick, entry.tick);
      compare([...client.objects()].sort(byId).map(speltObject), entry.objects);
      compare([...client.actors()].sort(byId).map(speltActor), entry.actors);
      compare(client.blueprints.map(withoutEmpty), entry.blueprints);
      compare(withoutEmpty(client.credentials ?? {}), entry.credentials);
      if (entry.move) client.move(entry.move.step, entry.move.yaw);
      for (const request of entry.submit ?? []) submit(client, request);
      assert.equal(hex(client.packet()), entry.send, where);
    }
    assert.equal(client.protocol, protocol);
  });
}
