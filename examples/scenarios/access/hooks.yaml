name: the host's hooks veto and rewrite
objects:
  - {id: front, kind: door}
  - {id: board, kind: sign, at: [2, 1, 0]}
actors:
  - {id: ann, player: 1, at: [0, 0, -3]}
steps:
  - {tick: 1, do: hook, target: front, veto: true}
  - {tick: 1, do: hook, target: board, rewrite: No posters}
  - {tick: 1, do: toggle, actor: ann, target: front, open: true}
  - {tick: 1, do: write, actor: ann, target: board, text: Buy now}
  - {tick: 50, do: hook, target: front}
  - {tick: 50, do: toggle, actor: ann, target: front, open: true}
expect:
  - {tick: 1, event: denied, target: front, reason: vetoed}
  - {tick: 1, event: sign_written, text: No posters}
  - {tick: 50, event: door_opened}
