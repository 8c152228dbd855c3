name: a plate has its turn between those of linked doors
config: {singleplayer: true}
ticks: 3
objects:
  - {id: gate3, kind: gate, at: [0, 0, 0], override: locked, owner: 3, group: 9223372036854775808, key: iron, code: "0451", open: true, link: gate3, trigger: {max_open: 0.019}}
  - {id: switch6, kind: switch, at: [-0.991, 0, -1.7], yaw: 270, mount: vehicle16, targets: [gate3], trigger: {}}
  - {id: slider10, kind: slider, at: [-2.477, -1.257, 0.123], override: locked, owner: 3, group: 9223372036854775808, key: iron, code: "0451", open: true, link: gate3}
actors:
  - {id: player15, at: [0, 0, 0]}
  - {id: vehicle16, class: vehicle, at: [-2.384, -0.716, -1.99], yaw: 49.356}
steps:
  - {tick: 1, do: place, actor: player15, to: [-3.397, -1.257, -0.487]}
  - {tick: 2, do: close, target: gate3}
  - {tick: 2, do: place, actor: player15, to: [-4.335, -0.716, -0.468]}
