name: a slow walk into a corner, where rounding spends more than the whole move, comes to rest
config: {tick_rate: 128}
ticks: 60
objects:
  - {id: gate, kind: gate, yaw: 270, size: [1.4, 0.219, 2.05]}
  - {id: hatch, kind: hatch, at: [-1.644, 0, 1.545], yaw: 200.35, size: [0.622, 1.4, 0.3]}
actors:
  - {id: walker, at: [-2.015, 0.2, 0.95]}
steps:
  - {tick: 1, do: walk, actor: walker, to: [6.877, 0, -0.237], speed: 2.357}
  - {tick: 60, do: probe, target: walker}
expect:
  - {event: state, target: walker, x: {min: -1.45, max: -1.4}}
