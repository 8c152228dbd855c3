name: a wide player who sinks past the corner of a door has not crossed it
ticks: 3
objects:
  - {id: near, kind: door, at: [0, 0, 0]}
  - {id: turned, kind: door, at: [-1, 0, -2.25], yaw: 135.357}
actors:
  - {id: wide, at: [-1.491, 2.462, -1.4], radius: 0.795}
steps:
  - {tick: 2, do: move, actor: wide, to: [-0.55, 0.062, -0.98]}
  - {tick: 3, do: probe, target: wide}
expect:
  - {event: state, target: wide, x: -0.616, y: 0.121, z: -0.912}
