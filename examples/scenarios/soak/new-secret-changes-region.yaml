name: what becomes a secret as its vehicle changes region does not flicker
config: {tick_rate: 1}
ticks: 5
objects:
  - {id: wall3, kind: wall, at: [0, 0, 0], size: [249.894, 0.944, 0.001], mount: vehicle13}
  - {id: wall4, kind: wall, type: 3244365066, at: [-1.462, 0.427, -0.356], size: [2.603, 0.9, 0.001], mount: vehicle13, secret: true}
actors:
  - {id: vehicle13, class: vehicle, at: [-2, -11679.191, -384.575]}
steps:
  - {tick: 1, do: join, actor: vehicle13, predict: true}
  - {tick: 1, do: spawn, object: {id: wall102, kind: wall, at: [0, 0, 0], yaw: 90, size: [3.883, 1.369, 1.1], mount: vehicle13}}
  - {tick: 2, do: set_rules, hardened: true, rules: {reach: 20, build_reach: 16}}
  - {tick: 2, do: place, actor: vehicle13, to: [384, -11679.641, 2.45]}
never:
  - {event: vanished, client: vehicle13}
