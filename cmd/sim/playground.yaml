name: The yard
config: {hardened: true, rules: {request_timeout: 3}}
components:
  fuel: {fields: {litres: int, grade: text}, visible: all}
blueprints:
  wall: {kind: wall, size: [2, 3, 0.2]}
  door: {kind: door}
  sign: {kind: sign}
  storage: {kind: storage}
objects:
  # The cottage is anybody's.
  - {id: cottage, kind: door, at: [-12, 0, -3], yaw: 180}
  - {id: window, kind: shutter, at: [-9, 1, -3], yaw: 180, size: [1.6, 1.2, 0.2]}
  - {id: cellar, kind: hatch, at: [-12.6, 0, -7.7]}
  - {id: dummy, kind: mannequin, at: [-8, 0, -8]}
  - {id: diary, kind: note, at: [-9.6, 1, -5.2], text: "A <i>note</i> takes\nany number of lines."}
  - {id: guestbook, kind: sign, at: [-10.4, 1, 0.6], text: "<b>Guest book</b>\nWalk up and press <color=#f5b544>E</color>"}

  # Three ways through a lock: a group, a code and a key.
  - {id: clubhouse, kind: door, double: true, at: [-3.5, 0, -3], yaw: 180, size: [2.4, 2.4, 0.2], locked: true, owner: 1, group: 7}
  - {id: club-rules, kind: sign, at: [-3.5, 1, -6], locked: true, owner: 1, group: 7, text: "<color=#5fd99a><b>Group 7</b></color> only\n<s>and friends</s>"}
  - {id: locker, kind: storage, at: [-6, 0, -8]}
  - {id: vault, kind: door, at: [3, 0, -3], yaw: 180, locked: true, owner: 1, code: "0451"}
  - {id: vault-hint, kind: sign, at: [2.9, 1, -5.6], locked: true, owner: 1, text: "The code is <u>not</u> <mark=#f5b54455>0451</mark>\nThe chest's key is <i>brass</i>"}
  - {id: chest, kind: storage, at: [5, 0, -8.2], locked: true, owner: 1, key: brass}

  # One slider opens for whoever is near. The other is locked, so it waits for a shot.
  - {id: lab, kind: slider, at: [10.5, 0, -3]}
  - {id: lab-notice, kind: sign, at: [10.5, 1, -6.6], text: "<smallcaps>Laboratory</smallcaps>\nH<sub>2</sub>O and E = mc<sup>2</sup>"}
  - {id: range, kind: slider, double: true, at: [10.5, 0, 3.5], locked: true, owner: 1}
  - {id: bullseye, kind: switch, at: [13.2, 1, 2.6], targets: [range]}
  - {id: way-out, kind: switch, at: [13.2, 1, 7.6], targets: [range]}
  - {id: range-notice, kind: sign, at: [7.2, 1, 2.6], text: "Point at a <color=#ff7b7b>switch</color>\nand press <color=#f5b544>F</color>"}

  # The garage's gates are linked, and the van carries a door.
  - {id: west-gate, kind: gate, at: [-11.5, 0, 3.5], size: [3.4, 3, 0.2], link: garage}
  - {id: east-gate, kind: gate, double: true, at: [-6.5, 0, 3.5], size: [3.4, 3, 0.2], link: garage}
  - {id: tailgate, kind: door, double: true, mount: van, at: [0, 0, -2], yaw: 180, size: [1.8, 2, 0.2]}

  - {id: cell, kind: door, at: [-1.5, 0, 3.5], bolted: true}
  - {id: cell-notice, kind: sign, at: [-2.4, 1, 7.8], locked: true, owner: 1, text: "<b>Bolted</b>, even\nfor an admin"}
  - {id: porch, kind: door, at: [3.5, 0, 3.5]}
  - {id: porch-notice, kind: sign, at: [3.5, 1, 8.2], text: "The leaf waits for Sam.\nIt never pushes."}

  # Past the airlock, a button lets anyone into the shed and a plate lets them out. A code makes a guest of the plant room.
  - {id: outer-lock, kind: door, at: [14, 0, 0.2], yaw: 270, interlock: airlock, close_after: 30}
  - {id: inner-lock, kind: door, at: [16.5, 0, 0.2], yaw: 90, interlock: airlock, close_after: 30}
  - {id: airlock-notice, kind: sign, at: [15.25, 1, -0.8], locked: true, owner: 1, text: "<b>Airlock</b>: one\ndoor at a time"}
  - {id: shed, kind: door, at: [19.5, 0, -3], yaw: 180, locked: true, owner: 1, close_after: 3}
  - {id: button, kind: switch, at: [21, 1, -2.4], pressable: true, targets: [shed]}
  - {id: plate, kind: switch, at: [17, 0, -4.6], trigger: {size: [1.4, 0.5, 1.4]}, targets: [shed]}
  - {id: shed-notice, kind: sign, at: [18, 1, -6.6], locked: true, owner: 1, text: "Step on the plate\nto get out"}
  - {id: plant-room, kind: slider, at: [19.5, 0, 3.5], locked: true, owner: 1, code: "1234"}
  - {id: plant-notice, kind: sign, at: [19.5, 1, 8.2], locked: true, owner: 1, text: "Code <b>1234</b> makes\nyou a guest"}
  - {id: generator, kind: fixture, at: [15.4, 0, 7.4], size: [1, 1, 1.4], with: {fuel: {litres: 40, grade: diesel}}}

  - {id: north-wall, kind: wall, at: [4, 0, -9], size: [36.3, 3, 0.3]}
  - {id: south-wall, kind: wall, at: [4, 0, 9], size: [36.3, 3, 0.3]}
  - {id: west-wall, kind: wall, at: [-14, 0, 0], size: [0.3, 3, 17.7]}
  - {id: east-wall, kind: wall, at: [22, 0, 0], size: [0.3, 3, 17.7]}
  - {id: wall-1, kind: wall, at: [-13.3, 0, -3], size: [1.4, 3, 0.3]}
  - {id: wall-2, kind: wall, at: [-10.6, 0, -3], size: [1.6, 3, 0.3]}
  - {id: wall-3, kind: wall, at: [-6.45, 0, -3], size: [3.5, 3, 0.3]}
  - {id: wall-4, kind: wall, at: [0.05, 0, -3], size: [4.7, 3, 0.3]}
  - {id: wall-5, kind: wall, at: [6.55, 0, -3], size: [5.9, 3, 0.3]}
  - {id: wall-6, kind: wall, at: [12.75, 0, -3], size: [2.5, 3, 0.3]}
  - {id: wall-7, kind: wall, at: [-13.6, 0, 3.5], size: [0.8, 3, 0.3]}
  - {id: wall-8, kind: wall, at: [-9, 0, 3.5], size: [1.6, 3, 0.3]}
  - {id: wall-9, kind: wall, at: [-3.45, 0, 3.5], size: [2.7, 3, 0.3]}
  - {id: wall-10, kind: wall, at: [1, 0, 3.5], size: [3.8, 3, 0.3]}
  - {id: wall-11, kind: wall, at: [6.8, 0, 3.5], size: [5.4, 3, 0.3]}
  - {id: wall-12, kind: wall, at: [12.75, 0, 3.5], size: [2.5, 3, 0.3]}
  - {id: wall-13, kind: wall, at: [-7, 0, -6], size: [0.3, 3, 6]}
  - {id: wall-14, kind: wall, at: [0, 0, -6], size: [0.3, 3, 6]}
  - {id: wall-15, kind: wall, at: [6, 0, -6], size: [0.3, 3, 6]}
  - {id: wall-16, kind: wall, at: [-4, 0, 6.25], size: [0.3, 3, 5.5]}
  - {id: wall-17, kind: wall, at: [1, 0, 6.25], size: [0.3, 3, 5.5]}
  - {id: wall-18, kind: wall, at: [6, 0, 6.25], size: [0.3, 3, 5.5]}
  - {id: wall-19, kind: wall, at: [14, 0, -4.7], size: [0.3, 3, 8.6]}
  - {id: wall-20, kind: wall, at: [14, 0, 4.9], size: [0.3, 3, 8.2]}
  - {id: wall-21, kind: wall, at: [16.5, 0, -1.7], size: [0.3, 3, 2.6]}
  - {id: wall-22, kind: wall, at: [16.5, 0, 2.15], size: [0.3, 3, 2.7]}
  - {id: wall-23, kind: wall, at: [16.45, 0, -3], size: [4.9, 3, 0.3]}
  - {id: wall-24, kind: wall, at: [21.05, 0, -3], size: [1.9, 3, 0.3]}
  - {id: wall-25, kind: wall, at: [16.25, 0, 3.5], size: [4.5, 3, 0.3]}
  - {id: wall-26, kind: wall, at: [21.25, 0, 3.5], size: [1.5, 3, 0.3]}
  - {id: sill, kind: wall, at: [-9, 0, -3], size: [1.6, 1, 0.3]}
actors:
  - {id: Ada, player: 1, group: 7, at: [-1.5, 0, 0.2]} # tabs arrive beside the first player
  - {id: Sam, player: 2, at: [3.2, 0, 4.5]}
  - {id: zombie, class: npc, at: [0, 0, 5.2]}
  - {id: barrel, class: prop, at: [7.2, 0, 7.6]}
  - {id: van, class: vehicle, at: [-10.6, 0, 6.6], yaw: 260}
steps:
  - {tick: 1, do: open, target: porch}
