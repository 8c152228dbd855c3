import assert from 'node:assert/strict';
import { test } from 'node:test';
import { intBytes, uintBytes } from '../client/bytes.js';
import { Client, PacketError } from '../client/client.js';
import { Inputs } from '../client/inputs.js';
import { bytes, golden2, hex } from './golden.js';

const [YOU, NPC, GENERATOR] = [100, 102, 15];
const NPC_SLOT = 2;
const JOINING = 4;
const joining = golden2.ticks.slice(0, JOINING).map((entry) => (entry.receive ?? []).map(bytes));

function joined() {
  const client = new Client(golden2.epoch);
  for (const packets of joining) {
    for (const packet of packets) client.receive(packet);
    client.step();
    client.packet();
  }
  return client;
}

const extension = (type, body) => [0xfe, type, body.length, ...body];
const packetAt = (tick, ...records) => Uint8Array.from([...bytes('02efbeadde'), ...uintBytes(tick), ...uintBytes(tick), ...records.flat(), 0xff]);
/** A rounded pose of the npc, at a multiple of 16 mm along X. */
const npcAt = (x) => extension(7, [...intBytes(x), 0, 0, NPC_SLOT << 2, 0, 0, 0, 0, 0]);
const selfWith = (input, queued) => extension(5, [YOU, ...uintBytes(input), 0, queued, 0, 0, 0, 0, 0, 100, 0]);

test('a field of 64 bits is a bigint, an array has its whole length, and what has not changed is the same object', () => {
  const client = joined();
  const { kit } = client.object(GENERATOR).with;
  assert.deepEqual([kit.lit, kit.i32, kit.i64, kit.u64, kit['at.x'], kit.name], [true, -(2 ** 31), -(2n ** 63n), 2n ** 64n - 1n, -1500, 'é😀']);
  assert.deepEqual([kit.slots, kit.notes], [[0, -2, 3, 0], ['a', '']]);
  client.step();
  assert.equal(client.object(GENERATOR).with.kit, kit);
  assert.deepEqual([client.self, client.stride, client.ready], [YOU, { ground: 500, vertical: 100 }, true]);
});

test('a damaged packet is applied, or refused with no change, and throws nothing else', () => {
  const packets = joining.flat();
  let refused = 0;
  for (const [which, packet] of packets.entries()) {
    for (let i = 0; i < packet.length; i += 5) {
      const client = new Client(golden2.epoch);
      for (const earlier of packets.slice(0, which)) client.receive(earlier);
      client.step();
      const damaged = Uint8Array.from(packet);
      damaged[i] ^= 1 << (i % 8);
      try {
        client.receive(damaged);
        assert.ok([...client.objects(), ...client.actors()].every(({ at }) => at.every(Number.isFinite)));
      } catch (error) {
        if (!(error instanceof PacketError)) throw error;
        refused++;
        assert.deepEqual(client.step(), []);
        client.receive(packet);
      }
    }
  }
  assert.ok(refused > 0);
});

test('a request that does not fit its layout is an error that names the field', () => {
  assert.throws(() => new Client(1).submit({ action: 'press', target: 1 }), /needs protocol 2, and a client that is ready/);
  const client = joined();
  const wish = (payload) => ({ action: 'custom', name: 'wish', payload });
  for (const [request, cause] of [
    [{ action: 'custom', name: 'kick' }, /no request named kick/],
    [wish({ answer: 256 }), /wish.answer is of type uint8/],
    [wish({ answer: 1.5 }), /wish.answer/],
    [wish({ by: 2 ** 53 }), /wish.by/],
    [wish({ loud: 1 }), /wish.loud is of type bool/],
    [wish({ words: ['a', 'b', 'c', 'd'] }), /wish.words must be an array of at most 3/],
    [wish({ words: ['123456789'] }), /wish.words has 9 bytes/],
    [wish({ anser: 1 }), /wish has no field anser/],
    [{ action: 'grant', target: 1 }, /needs a player/],
    [{ action: 'dismantle' }, /target/],
  ]) {
    assert.throws(() => client.submit(request), cause);
  }
  assert.throws(() => client.move([NaN, 0, 0], 0), /step/);
  assert.throws(() => client.move([0, 0, 0], Infinity), /yaw/);
  assert.equal(client.packet(), undefined);
});

test('inputs are repeated until the server has them, and held back while they pile up there', () => {
  const client = joined();
  for (let i = 0; i < 20; i++) client.move([0, 0, 1.4], -1);
  assert.equal(hex(client.packet()), '82efbeadde020000' + 'fe0106' + '01' + 'fc02ffff' + '30' + 'ff');
  client.receive(packetAt(5, selfWith(10, 10)));
  assert.ok(!hex(client.packet()).includes('fe01'));
  client.move([0, 0, 0], -1);
  assert.equal(client.packet(), undefined);
  for (let i = 0; i < 10; i++) client.move([0, 0, 1], 0);
  assert.match(hex(client.packet()), /fe0103158402ff$/, 'nine of ten');
});

test('the clock follows a stall of the server without a jump', () => {
  const client = joined();
  let server = JOINING;
  for (let step = 0; step < 150; step++) {
    if (step < 20 || step > 50) client.receive(packetAt(++server));
    const [before, promised] = [client.time(0), client.time(1)];
    client.step();
    assert.ok(client.time(0) > before && Math.abs(client.time(0) - promised) < 1e-9);
  }
  assert.equal(client.tick, server);
});

test('an actor is drawn evenly between poses that come in every third tick', () => {
  const client = joined();
  let last = 0;
  for (let tick = JOINING + 1; tick < 120; tick++) {
    if (tick % 3 === 0) client.receive(packetAt(tick, npcAt(tick * 160)));
    client.step();
    for (const fraction of [0, 0.5]) {
      const [x] = client.actor(NPC, fraction).at;
      if (tick > 60) assert.ok(Math.abs(x - last - 80) < 1, `tick ${tick}: ${x - last}`);
      last = x;
    }
  }
  assert.equal(client.tick - client.poseTick, 3);
});

test('the inputs of an actor that is destroyed stop', () => {
  const client = joined();
  client.move([0, 0, 1], 0);
  client.receive(packetAt(5, extension(4, [YOU])));
  client.packet();
  client.move([0, 0, 1], 0);
  assert.deepEqual([client.stride, client.packet()], [{ ground: 0, vertical: 0 }, undefined]);
});

test('on a reliable link an input is sent once, in the first packet with room for it', () => {
  const inputs = new Inputs();
  inputs.confirm({ input: 0, queued: 0, stride: { ground: 100, vertical: 0 } });
  inputs.add([0, 0, 1], 0, 50);
  assert.deepEqual([5, 6, 6].map((room) => hex(inputs.pack(room, true))), ['', 'fe0103010402', '']);
});
