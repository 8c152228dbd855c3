/** @type {import('./types.js').Thing} An object with every field zero. */
export const BLANK = {
  id: 0, kind: 'door', type: 0, at: [0, 0, 0], yaw: 0, size: [0, 0, 0], vehicle: 0,
  locked: false, owner: '0', group: '0', key: '', coded: false, guest: false,
  open: false, bolted: false, double: false, link: 0, automatic: false, triggerSize: [0, 0, 0],
  progress: 0, colliders: false, barrier: false,
  text: '', outfit: { items: [0, 0, 0, 0, 0, 0, 0], pose: 0 }, with: {},
};
