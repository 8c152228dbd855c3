name: a client's request applies once, or times out
objects:
  - {id: front, kind: door}
actors:
  - {id: ann, player: 1, at: [0, 0, -3]}
steps:
  - {tick: 1, do: join, actor: ann, duplicate: 1}
  - {tick: 5, do: toggle, actor: ann, target: front, open: true, remote: true}
  - {tick: 50, do: network, actor: ann, loss: 1}
  - {tick: 60, do: toggle, actor: ann, target: front, open: false, remote: true}
expect:
  - {tick: 6, event: door_opened, count: 1}
  - {tick: 6, event: accepted, client: ann, count: 1}
  - {tick: 109, event: denied, client: ann, reason: timed_out}
never:
  - {event: denied}
  - {event: door_closed}
