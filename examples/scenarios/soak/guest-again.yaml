name: a client is told that it is a guest again after a transfer dropped it
ticks: 30
objects:
  - {id: storage11, kind: storage, at: [0, 0, 0], owner: 3}
actors:
  - {id: player12, at: [0, 0, 0], player: 2}
steps:
  - {tick: 1, do: join, actor: player12}
  - {tick: 1, do: lock, target: storage11}
  - {tick: 1, do: set_code, target: storage11, code: "1234"}
  - {tick: 1, do: enter_code, actor: player12, target: storage11, code: "1234"}
  - {tick: 14, do: transfer, target: storage11, owner: 0}
  - {tick: 26, do: enter_code, actor: player12, target: storage11, code: "1234"}
  - {tick: 26, do: open_storage, actor: player12, target: storage11, remote: true}
expect:
  - {event: granted, target: storage11, count: 2}
  - {event: accepted, client: player12, count: 1}
