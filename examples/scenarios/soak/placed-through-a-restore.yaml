name: a vehicle stays where the host placed it when the replica drops its actor
ticks: 2
actors:
  - {id: vehicle7, class: vehicle, at: [0, 0, 0], yaw: 57.79}
steps:
  - {tick: 1, do: join, actor: vehicle7, speed_limit: 7.55}
  - {tick: 1, do: spawn, object: {id: wall9, kind: wall, at: [0, 0, 0], size: [0.55, 2.857, 0.2], mount: vehicle7}}
  - {tick: 1, do: join, actor: vehicle7}
  - {tick: 2, do: restore}
expect:
  - {event: actor_vanished, client: vehicle7, target: vehicle7, count: 1}
  - {event: appeared, client: vehicle7, target: wall9, count: 2}
