name: what a vehicle carries stays with its client when it becomes a secret as it crosses a border
config: {tick_rate: 7, rules: {secret_range: 48}}
ticks: 4
objects:
  - {id: wall3, kind: wall, at: [123.613, 0, -815859.931], size: [21.1, 1.6, 0.001]}
  - {id: shutter4, kind: shutter, at: [0.493, -1.05, -1.531], mount: vehicle8}
actors:
  - {id: vehicle8, class: vehicle, at: [0, 0, 0]}
  - {id: prop11, at: [128.7, -0.094, -815862.031]}
steps:
  - {tick: 1, do: join, actor: prop11}
  - {tick: 1, do: place, actor: vehicle8, to: [125.778, 0, -815858.814]}
  - {tick: 1, do: walk, actor: vehicle8, to: [131.65, 0, -815865.931], speed: 8.419}
  - {tick: 4, do: set_secret, target: shutter4, secret: true}
expect:
  - {event: appeared, client: prop11, target: shutter4, count: 1}
never:
  - {event: vanished, client: prop11, target: shutter4}
