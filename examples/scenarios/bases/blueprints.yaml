name: a client builds from the host's blueprints, and only its owner takes a wall down
config: {hardened: true}
blueprints:
  wall: {kind: wall, size: [3, 3, 0.2]}
  door: {kind: door, locked: true}
actors:
  - {id: ada, player: 1, at: [0, 0, -3]}
  - {id: bob, player: 2, at: [1, 0, -3]}
steps:
  - {tick: 1, do: join, actor: ada, latency: 0.1}
  - {tick: 20, do: build_blueprint, actor: ada, blueprint: wall, id: onBob, at: [1, 0, -3], remote: true}
  - {tick: 60, do: build_blueprint, actor: ada, blueprint: wall, id: north, at: [0, 0, 0], remote: true}
  - {tick: 100, do: build_blueprint, actor: ada, blueprint: door, id: front, at: [-3, 0, -3], yaw: 90, remote: true}
  - {tick: 130, do: spawn, object: {id: button, kind: switch, at: [-1, 1, -5], pressable: true, targets: [front]}}
  - {tick: 140, do: press, actor: bob, target: button}
  - {tick: 150, do: dismantle, actor: bob, target: north}
  - {tick: 160, do: dismantle, actor: ada, target: north, remote: true}
expect:
  - {event: denied, actor: ada, reason: obstructed}
  - {event: spawned, target: north, by: ada}
  - {client: ada, event: appeared, target: front}
  - {event: door_opened, target: front, cause: switch, by: bob}
  - {event: denied, actor: bob, target: north, reason: not_owner}
  - {client: ada, event: vanished, target: north, destroyed: true}
never:
  - {target: onBob}
