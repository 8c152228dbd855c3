/** @typedef {[x: number, y: number, z: number]} Vec In millimetres. */

/**
 * The Go replica. A method throws what the Go one returns as an error.
 * @typedef {object} Replica
 * @property {(packet: Uint8Array) => void} receive
 * @property {() => {event: string, target: number, predicted: boolean, at: Vec}[]} step
 * @property {(step: Vec, yaw: number) => void} move Once after each step.
 * @property {() => number} use Toggles the nearest door, and returns the request's number.
 * @property {() => Uint8Array} packet It is empty if there is nothing to send.
 * @property {() => number} self The id of the player's own actor, or 0.
 * @property {(actor: number, fraction: number) => {at: Vec, yaw: number}} pose
 * @property {(id: number, fraction: number) => {kind: string, at: Vec, yaw: number, size: Vec, progress: number}} object
 */

/**
 * @typedef {object} Globals What Go's wasm_exec.js and then ./replica define.
 * @property {new () => {importObject: WebAssembly.Imports, run: (instance: WebAssembly.Instance) => Promise<void>}} Go
 * @property {(epoch: number, reliable: boolean) => Record<string, (...args: unknown[]) => unknown>} newLatchkeyReplica
 */

/**
 * Starts a replica. Load Go's wasm_exec.js first.
 * @param {BufferSource} wasm The build of ./replica.
 * @param {number} epoch
 * @param {boolean} reliable
 */
export async function startReplica(wasm, epoch, reliable) {
  const globals = /** @type {Globals} */ (/** @type {unknown} */ (globalThis));
  const go = new globals.Go();
  go.run((await WebAssembly.instantiate(wasm, go.importObject)).instance);
  const methods = Object.entries(globals.newLatchkeyReplica(epoch, reliable));
  return /** @type {Replica} */ (Object.fromEntries(methods.map(([name, method]) => [name, (/** @type {unknown[]} */ ...args) => {
    const result = method(...args);
    if (result instanceof Error) throw result;
    return result;
  }])));
}
