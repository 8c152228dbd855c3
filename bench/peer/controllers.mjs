// Walks a trace of players through a map with Jolt's and Rapier's character
// controllers, and prints what that cost. BenchmarkControllers writes the trace to
// standard input. Gravity, stairs and snapping to the ground are off, as Latchkey has none.
import rapier from "@dimforge/rapier3d-compat";
import initJolt from "jolt-physics";
import { readFileSync } from "node:fs";

/**
 * @typedef {[x: number, z: number]} Place Metres on the ground.
 *
 * @typedef {object} Box
 * @property {[number, number, number]} at Metres, to the centre of the bottom face.
 * @property {[number, number, number]} size Metres.
 * @property {number} degrees
 *
 * @typedef {object} Trace
 * @property {Box[]} boxes
 * @property {Place[]} starts By player.
 * @property {Place[][]} ticks For each tick, where each player wants to be.
 * @property {Place[]} ends Where Latchkey left each player.
 * @property {number} warmUp How many ticks at the start are not measured.
 *
 * @callback Mover Moves a player by so many metres, and updates its place.
 * @param {number} player
 * @param {Place} place
 * @param {number} x
 * @param {number} z
 * @returns {void}
 */

/** @type {Trace} */
const trace = JSON.parse(readFileSync(0, "utf8"));

// A capsule is the shape that both are tuned for. With the gap that they keep, it is as wide as our cylinder.
const gapMeters = 0.02;
const radiusMeters = 0.4 - gapMeters;
const middleMeters = 1;
const halfShaftMeters = middleMeters - 0.4;
const tickSeconds = 0.02;

/** @param {Box} box */
function rotationOf(box) {
  const half = (box.degrees * Math.PI) / 360;
  return { x: 0, y: Math.sin(half), z: 0, w: Math.cos(half) };
}

/** @returns {Promise<Mover>} */
async function joltMover() {
  const Jolt = await initJolt();
  const pairs = new Jolt.ObjectLayerPairFilterTable(1);
  pairs.EnableCollision(0, 0);
  const layers = new Jolt.BroadPhaseLayerInterfaceTable(1, 1);
  layers.MapObjectToBroadPhaseLayer(0, new Jolt.BroadPhaseLayer(0));
  const settings = new Jolt.JoltSettings();
  settings.mMaxBodies = trace.boxes.length;
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = layers;
  settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(layers, 1, pairs, 1);
  const jolt = new Jolt.JoltInterface(settings);
  const system = jolt.GetPhysicsSystem();

  for (const box of trace.boxes) {
    const [x, y, z] = box.at;
    const [width, height, depth] = box.size;
    const { y: sin, w: cos } = rotationOf(box);
    const shape = new Jolt.BoxShape(new Jolt.Vec3(width / 2, height / 2, depth / 2), 0);
    const body = new Jolt.BodyCreationSettings(shape, new Jolt.RVec3(x, y + height / 2, z), new Jolt.Quat(0, sin, 0, cos), Jolt.EMotionType_Static, 0);
    system.GetBodyInterface().CreateAndAddBody(body, Jolt.EActivation_DontActivate);
    if (system.GetNumBodies() % 1000 === 0) system.OptimizeBroadPhase(); // or its tree runs out of nodes
  }
  system.OptimizeBroadPhase();

  const character = new Jolt.CharacterVirtualSettings();
  character.mShape = new Jolt.CapsuleShape(halfShaftMeters, radiusMeters);
  character.mCharacterPadding = gapMeters;
  const players = trace.starts.map(([x, z]) => new Jolt.CharacterVirtual(character, new Jolt.RVec3(x, middleMeters, z), new Jolt.Quat(0, 0, 0, 1), system));
  const [velocity, gravity, allocator] = [new Jolt.Vec3(), new Jolt.Vec3(0, 0, 0), jolt.GetTempAllocator()];
  const anyBroadLayer = new Jolt.DefaultBroadPhaseLayerFilter(jolt.GetObjectVsBroadPhaseLayerFilter(), 0);
  const anyLayer = new Jolt.DefaultObjectLayerFilter(pairs, 0);
  const [anyBody, anyShape] = [new Jolt.BodyFilter(), new Jolt.ShapeFilter()];
  return (player, place, x, z) => {
    velocity.Set(x / tickSeconds, 0, z / tickSeconds);
    players[player].SetLinearVelocity(velocity);
    players[player].Update(tickSeconds, gravity, anyBroadLayer, anyLayer, anyBody, anyShape, allocator);
    const at = players[player].GetPosition();
    [place[0], place[1]] = [at.GetX(), at.GetZ()];
  };
}

/** @returns {Promise<Mover>} */
async function rapierMover() {
  await rapier.init();
  const world = new rapier.World({ x: 0, y: 0, z: 0 });
  for (const box of trace.boxes) {
    const [x, y, z] = box.at;
    const [width, height, depth] = box.size;
    world.createCollider(rapier.ColliderDesc.cuboid(width / 2, height / 2, depth / 2).setTranslation(x, y + height / 2, z).setRotation(rotationOf(box)));
  }
  world.step(); // builds the broad phase, which one capsule for all players then stays out of
  const capsule = world.createCollider(rapier.ColliderDesc.capsule(halfShaftMeters, radiusMeters));
  const controller = world.createCharacterController(gapMeters);
  controller.disableSnapToGround();
  const moved = { x: 0, y: 0, z: 0 };
  return (_player, place, x, z) => {
    capsule.setTranslation({ x: place[0], y: middleMeters, z: place[1] });
    controller.computeColliderMovement(capsule, { x, y: 0, z });
    controller.computedMovement(moved);
    place[0] += moved.x;
    place[1] += moved.z;
  };
}

/**
 * Sends each player from where this engine left it toward where ours wanted to be.
 * @param {Mover} move
 */
function walk(move) {
  const maxStrideMeters = 0.12;
  const alikeMeters = 0.25;
  const places = structuredClone(trace.starts);
  let start = 0n;
  trace.ticks.forEach((goals, tick) => {
    if (tick === trace.warmUp) start = process.hrtime.bigint();
    places.forEach((place, player) => {
      const x = goals[player][0] - place[0];
      const z = goals[player][1] - place[1];
      const part = Math.min(1, maxStrideMeters / Math.sqrt(x * x + z * z));
      move(player, place, x * part, z * part);
    });
  });
  const nanoseconds = Number(process.hrtime.bigint() - start);
  const alike = places.filter(([x, z], player) => Math.hypot(x - trace.ends[player][0], z - trace.ends[player][1]) < alikeMeters);
  return { nanoseconds, alike: alike.length / places.length };
}

console.log(JSON.stringify({ jolt: walk(await joltMover()), rapier: walk(await rapierMover()) }));
