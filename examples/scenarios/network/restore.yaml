name: a restored world goes on in mid-swing, and its client starts again
objects:
  - {id: front, kind: door}
actors:
  - {id: ann, player: 1, at: [0, 0, -3]}
steps:
  - {tick: 1, do: join, actor: ann}
  - {tick: 5, do: toggle, actor: ann, target: front, open: true}
  - {tick: 5, do: restore}
  - {tick: 15, do: restore}
expect:
  - {tick: 5, event: door_opened, cause: request}
  - {tick: 15, event: vanished, client: ann}
  - {tick: 15, event: door_opened, client: ann, immediate: true}
  - {tick: 30, event: colliders_on}
