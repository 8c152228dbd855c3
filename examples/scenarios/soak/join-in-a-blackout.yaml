name: a client that joins in a blackout is sent the world soon after it ends
config: {tick_rate: 30}
ticks: 138
objects:
  - {id: door4, kind: door, at: [-421252.857, 0, 862247.369]}
  - {id: wall6, kind: wall, at: [-421251.231, 0, 862255.649], size: [2, 3.55, 0.25], key: iron}
  - {id: wall7, kind: wall, at: [-421248.504, -0.2, 862249.844], yaw: 270.005, size: [1.55, 3.9, 6.88], group: 1}
actors:
  - {id: prop9, at: [-421253.844, 0.677, 862247.649], player: 18446744073709551615}
  - {id: player13, at: [-421251.177, 0, 862247.749], player: 18446744073709551615}
steps:
  - {tick: 1, do: transfer, target: door4, owner: 18446744073709551615}
  - {tick: 1, do: join, actor: player13, speed_limit: 7.37, loss: 1}
  - {tick: 3, do: bolt, target: door4}
  - {tick: 4, do: place, actor: prop9, to: [-421253.423, 2.4, 862246.929]}
  - {tick: 5, do: kill, actor: prop9}
  - {tick: 7, do: transfer, target: door4, owner: 3}
  - {tick: 10, do: lock, target: door4}
  - {tick: 96, do: walk, actor: player13, to: [0, 0, 0]}
  - {tick: 101, do: network, actor: player13}
expect:
  - {event: appeared, client: player13, target: door4}
