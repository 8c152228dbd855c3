name: a client walks and opens a door at once, and the server agrees
objects:
  - {id: front, kind: door}
  - {kind: wall, at: [0, 0, 4], size: [20, 3, 0.2]}
actors:
  - {id: ada, player: 1, at: [0, 0, -3]}
steps:
  - {tick: 1, do: join, actor: ada, predict: true, speed_limit: 5, latency: 0.1}
  - {tick: 50, do: toggle, actor: ada, target: front, open: true, remote: true}
  - {tick: 100, do: walk, actor: ada, to: [0, 0, 9], speed: 50, remote: true, say: ten times the limit}
  - {tick: 109, do: probe, target: ada, client: ada}
  - {tick: 300, do: probe, target: ada}
expect:
  - {tick: 50, client: ada, event: door_opened, predicted: true}
  - {client: ada, event: door_opened, count: 1}
  - {tick: 109, client: ada, target: ada, z: -2}
  - {tick: 300, target: ada, z: 3.5}
never:
  - {client: ada, event: corrected}
