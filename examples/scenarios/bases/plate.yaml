name: a pressure plate opens a vault door, whose barrier clears late
objects:
  - {id: vault, kind: door, at: [0, 0, 6], locked: true, owner: 1, clear_after: 1}
  - {id: plate, kind: switch, at: [0, 0, 0], trigger: {size: [1, 1, 1]}, targets: [vault]}
actors:
  - {id: ada, player: 2, at: [0, 0, -3]}
  - {id: bob, player: 3, at: [3, 0, 0]}
steps:
  - {tick: 10, do: place, actor: ada, to: [0, 0, 0]}
  - {tick: 40, do: place, actor: bob, to: [0.2, 0, 0], say: the plate is not empty}
expect:
  - {event: switch_pressed, target: plate, count: 1}
  - {tick: 10, event: door_opened, target: vault, by: ada}
  - {tick: 60, event: barrier_off, target: vault}
