import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Client, PacketError } from '../client/client.js';
import { bytes, golden, hex } from './golden.js';

/** Spells an object's state as the golden file does. */
function spelt({ at, triggerSize, outfit, owner, group, progress, with: components, ...rest }) {
  const fields = {
    ...rest, with: Object.keys(components).length > 0 && components, trigger_size: triggerSize, outfit: outfit.items, pose: outfit.pose,
    owner: owner && String(owner), group: group && String(group), progress: Number(progress.toFixed(9)),
  };
  const given = ([, value]) => (Array.isArray(value) ? value.some(Boolean) : value);
  return { at, ...Object.fromEntries(Object.entries(fields).filter(given)) };
}

const withoutEmpty = (event) => Object.fromEntries(Object.entries(event).filter(([, value]) => value));

test('the client plays the golden connection', () => {
  const client = new Client(golden.epoch);
  assert.ok(golden.ticks.length > 0);
  for (const entry of golden.ticks) {
    const where = `tick ${entry.tick}: ${entry.note ?? ''}`;
    for (const packet of entry.refuse ?? []) assert.throws(() => client.receive(bytes(packet)), PacketError, where);
    for (const packet of entry.receive ?? []) client.receive(bytes(packet));
    const events = client.step().map(withoutEmpty);
    assert.equal(client.tick, entry.tick);
    assert.deepEqual({ where, events }, { where, events: entry.events ?? [] });
    if (entry.objects) {
      const objects = [...client.objects()].sort((a, b) => a.id - b.id).map(spelt);
      assert.deepEqual({ where, objects }, { where, objects: entry.objects });
    }
    for (const { outfit, pose, ...request } of entry.submit ?? []) {
      client.submit({ ...request, outfit: { items: outfit ?? [], pose: pose ?? 0 } });
    }
    assert.equal(hex(client.packet()), entry.send, where);
  }
});
