import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Client, PacketError } from '../client/client.js';
import { bytes, golden, hex } from './golden.js';

const [join, toggles] = golden.ticks.flatMap((entry) => entry.receive ?? []).map(bytes);
const NUMBER = 5;
const WELCOME_FLAGS = 7;
const toggle = { action: 'toggle', target: 1, open: true };

function joined(packet = join) {
  const client = new Client(golden.epoch);
  client.receive(packet);
  client.step();
  client.packet();
  return client;
}

test('a packet cut anywhere is refused and changes nothing', () => {
  const client = new Client(golden.epoch);
  for (let length = 0; length < join.length; length++) {
    assert.throws(() => client.receive(join.subarray(0, length)), PacketError);
  }
  assert.deepEqual([client.rules, [...client.objects()], client.packet()], [undefined, [], undefined]);
});

test('a damaged packet is applied or refused, and throws nothing else', () => {
  let refused = 0;
  for (let i = 0; i < join.length; i++) {
    for (const flip of [0x01, 0x10, 0x80, 0xff]) {
      const damaged = Uint8Array.from(join);
      damaged[i] ^= flip;
      try {
        for (const { progress } of joined(damaged).objects()) assert.ok(progress >= 0 && progress <= 1);
      } catch (error) {
        if (!(error instanceof PacketError)) throw error;
        refused++;
      }
    }
  }
  assert.ok(refused > 0);
});

test('a frame between two ticks gets a pose between theirs', () => {
  const client = joined();
  client.receive(toggles);
  client.step();
  const [now, half] = [client.object(1).progress, client.object(1, 0.5).progress];
  client.step();
  assert.ok(now < half && half < client.object(1).progress);
});

test('after a gap of more than 64 packets, every bit of the mask is set', () => {
  const client = joined();
  client.receive(bytes('01efbeadde' + '8080808080808001' + 'ff'));
  assert.equal(hex(client.packet()), '81efbeadde' + '8080808080808001' + 'ffffffffffffffffff01' + '00');
});

test('with acknowledgements off, only requests are sent, and repeated only after an outcome', () => {
  const packet = Uint8Array.from(join);
  packet[WELCOME_FLAGS] |= 2;
  const client = joined(packet);
  client.receive(toggles);
  assert.equal(client.packet(), undefined);
  client.submit(toggle);
  client.submit(toggle);
  assert.equal(hex(client.packet()), '81efbeadde020002' + '011101' + '021101');
  client.step();
  assert.equal(client.packet(), undefined);
  client.receive(bytes('01efbeadde03' + 'f50100' + 'ff'));
  assert.equal(hex(client.packet()), '81efbeadde030001' + '021101');
});

test('a request made before the welcome does not time out when the clock jumps', () => {
  const client = new Client(golden.epoch);
  client.submit(toggle);
  const late = Uint8Array.from(join);
  late[WELCOME_FLAGS + 1] = 127;
  client.receive(late);
  assert.deepEqual(client.step().filter(({ event }) => event === 'denied'), []);
  assert.equal(client.tick, 127);
});

test('a packet carries the oldest requests that fit', () => {
  const client = joined();
  for (let i = 0; i < 3; i++) client.submit({ action: 'write', target: 7, text: 'x'.repeat(500) });
  const packet = client.packet();
  assert.equal(packet[7], 2);
  assert.ok(packet.length <= 1200);
});

test('a request that the wire cannot carry is an error, and uses no number', () => {
  const client = joined();
  for (const [request, cause] of [
    [{ action: 'open', target: 1 }, /action open/],
    [{ ...toggle, target: 1.5 }, /target 1.5/],
    [{ ...toggle, code: 'é'.repeat(65) }, /code has 130 bytes/],
    [{ action: 'write', target: 7, text: 'x'.repeat(1001) }, /text has 1001 bytes/],
    [{ action: 'dress', target: 10, outfit: { items: [-1], pose: 0 } }, /item -1/],
  ]) {
    assert.throws(() => client.submit(request), cause);
  }
  for (let number = 1; number <= 64; number++) assert.equal(client.submit(toggle), number);
  assert.throws(() => client.submit(toggle), /64 requests/);
});

/** Steps until a request is denied, and returns how many steps that took. */
function stepsToTimeOut(client) {
  client.submit(toggle);
  let steps = 1;
  while (!client.step().some(({ reason }) => reason === 'timed_out')) steps++;
  return steps;
}

test('a request waits three round trips, as repeated welcomes and late answers show them', () => {
  const client = joined();
  assert.equal(stepsToTimeOut(client), client.rules.requestTimeout);
  const again = Uint8Array.from(join);
  again[NUMBER] = 2;
  client.receive(again);
  assert.equal(stepsToTimeOut(client), 3 * 11);
  client.receive(bytes('01efbeadde03' + 'f50200' + 'ff'));
  assert.equal(stepsToTimeOut(client), 3 * 33);
});

test('on a reliable link, a request waits for 3 s until an answer has been timed', () => {
  const packet = Uint8Array.from(join);
  packet[WELCOME_FLAGS] |= 2;
  const client = joined(packet);
  assert.equal(stepsToTimeOut(client), 3 * client.rules.tickRate);
});
