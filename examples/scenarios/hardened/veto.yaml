name: one hook bans a player from everything, before any code is looked at
config: {hardened: true}
objects:
  - {id: front, kind: door, locked: true, owner: 1, code: "1234"}
  - {id: dummy, kind: mannequin, at: [2, 0, -2]}
actors:
  - {id: mallory, player: 2, at: [0, 0, -3]}
  - {id: ada, player: 1, at: [1, 0, -3]}
steps:
  - {tick: 1, do: veto, actor: mallory}
  - {tick: 1, do: toggle, actor: mallory, target: front, open: true, code: "0000"}
  - {tick: 1, do: dress, actor: mallory, target: dummy, pose: 1}
  - {tick: 1, do: build, actor: mallory, object: {id: graffiti, kind: sign, at: [0, 1, -6]}}
  - {tick: 1, do: dress, actor: ada, target: dummy, pose: 2}
  - {tick: 40, do: restore}
  - {tick: 50, do: allow, actor: mallory, action: dress}
  - {tick: 50, do: dress, actor: mallory, target: dummy, pose: 3}
  - {tick: 50, do: enter_code, actor: mallory, target: front, code: "1234"}
expect:
  - {tick: 1, event: denied, actor: mallory, reason: vetoed, count: 3}
  - {tick: 1, event: dressed, actor: ada}
  - {tick: 50, event: dressed, actor: mallory}
  - {tick: 50, event: denied, target: front, reason: vetoed}
