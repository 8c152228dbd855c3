import assert from 'node:assert/strict';
import test from 'node:test';
import { BLANK } from '../page/blank.js';
import { entriesOf } from '../page/playground/sentences.js';
import { legible } from '../page/stage/contrast.js';
import { Floors } from '../page/stage/floors.js';
import { toWorld } from '../page/stage/geometry.js';
import { roomsOf } from '../page/stage/rooms.js';

const wall = (at, size) => ({ ...BLANK, kind: 'wall', at, size });

/** Four walls around a square of 6 m. */
const hut = (frame) => [[0, -3000, 0], [0, 3000, 0], [-3000, 0, 16384], [3000, 0, 16384]].map(([x, z, yaw]) =>
  ({ ...wall(toWorld(frame, [x, 0, z]), [6100, 3000, 100]), yaw: frame.yaw + yaw }));

test('a hut is one room at any yaw, and none without a wall', () => {
  for (let yaw = 0; yaw < 16384; yaw += 1000) {
    const walls = hut({ at: [5e8, 0, -7000], yaw });
    const rooms = roomsOf(walls, 0);
    assert.equal(rooms.length, 1, `yaw ${yaw}`);
    assert.ok(Math.hypot(rooms[0].at[0] - 5e8, rooms[0].at[2] + 7000) < 400);
    assert.deepEqual(roomsOf(walls.slice(1), 0), []);
  }
});

test('huts that are far apart are each found, and a roof hides none', () => {
  const places = [[0, 0, 0], [9e8, 0, 0], [9e8, 0, -9e8], [20000, 0, 0]];
  const roof = wall([0, 3000, 0], [7000, 100, 7000]);
  assert.equal(roomsOf([roof, ...places.flatMap((at) => hut({ at, yaw: 0 }))], 0).length, places.length);
});

test('a slab belongs to the floor on top of it, and a tall wall to every floor that it crosses', () => {
  const [slab, tower] = [wall([0, 3000, 0], [6000, 100, 6000]), wall([0, 0, 0], [500, 6000, 500])];
  const [[below], [above]] = [hut({ at: [0, 0, 0], yaw: 0 }), hut({ at: [0, 3100, 0], yaw: 0 })];
  const floors = new Floors([below, above, slab, tower]);
  assert.deepEqual(floors.heights, [0, 3100]);
  assert.deepEqual([below, above, slab, tower].map((thing) => [0, 1].filter((floor) => floors.isOn(thing, floor))), [[0], [1], [1], [0, 1]]);
  assert.ok(floors.areStacked);
});

test('huts on a hillside are not stacked', () => {
  assert.ok(!new Floors([[0, 0, 0], [50000, 9000, 0]].flatMap((at) => hut({ at, yaw: 0 }))).areStacked);
});

test('only text that could not be read gets a backing', () => {
  assert.deepEqual(legible('#ffff00ff', ''), { color: '#ffff00ff', backgroundColor: '' });
  assert.deepEqual(legible('#000000ff', '#ffff00ff'), { color: '#000000ff', backgroundColor: '#ffff00ff' });
  assert.equal(legible('#000080ff', '').backgroundColor, '#fff');
  assert.equal(legible('', '#ffffffff').backgroundColor, '#000');
  assert.equal(legible('#ffffff00', '').color, '#ffffff');
});

test('the log tells a transfer from an owner that is only shown', () => {
  const events = [
    { event: 'transferred', target: 1 }, { event: 'transferred', target: 2, immediate: true },
    { event: 'vanished', target: 3 }, { event: 'vanished', target: 4, destroyed: true },
  ];
  assert.deepEqual(entriesOf(events, 1, (id) => `#${id}`).map(({ sentence }) => sentence),
    ['#3 is gone from view', '#2 is shown with another owner', '#1 is transferred', '#4 is no more']);
});
