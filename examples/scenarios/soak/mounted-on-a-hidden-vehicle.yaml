name: a hidden vehicle arrives with the first thing that is mounted on it
config: {tick_rate: 20, rules: {secret_range: 48}}
ticks: 28
objects:
  - {id: slider6, kind: slider, at: [0, 0, 0]}
actors:
  - {id: player9, at: [0, 0, 0]}
  - {id: player10, at: [0, 0, 0]}
  - {id: vehicle14, class: vehicle, at: [-0.889, -1.7, 5.3]}
steps:
  - {tick: 3, do: join, actor: player10, speed_limit: 8.341}
  - {tick: 3, do: lock, target: slider6}
  - {tick: 28, do: spawn, object: {id: slider105, kind: slider, at: [0, 0, 0], mount: vehicle14}}
