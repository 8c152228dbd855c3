name: a secret that drives off unseen does not keep a client's view wide
config: {rules: {region_size: 3, view_margin: 0.375, secret_range: 48}}
ticks: 3
objects:
  - {id: boot, kind: storage, at: [0.85, -0.3, -1.424], mount: van}
  - {id: wall, kind: wall, at: [-999992.1, -1.715, -0.7], size: [0.446, 1.35, 1.921]}
  - {id: ramp, kind: door, size: [2.05, 2.714, 1.495], mount: van}
actors:
  - {id: ada}
  - {id: van, class: vehicle}
steps:
  - {tick: 1, do: join, actor: ada}
  - {tick: 1, do: place, actor: van, to: [-999995.95, 1.619, 4.298], yaw: 192.524}
  - {tick: 1, do: place, actor: ada, to: [-999995.053, 0, -2.373]}
  - {tick: 2, do: move, actor: van, to: [-999997.524, 0, -0.617]}
  - {tick: 3, do: move, actor: van, to: [0, 0, 0]}
  - {tick: 3, do: place, actor: ada, to: [-999995.001, 0, 6.374]}
  - {tick: 3, do: walk, actor: ada, to: [-999995.237, 0, 23.999]}
expect:
  - {tick: 3, event: vanished, client: ada, target: wall}
