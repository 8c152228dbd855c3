name: a running world is hardened, and the host hides a door and releases a chest
objects:
  - {id: chest, kind: storage, at: [0, 0, 7]}
  - {id: hideout, kind: door, at: [0, 0, -60]}
actors:
  - {id: ada, player: 1}
steps:
  - {tick: 1, do: join, actor: ada}
  - {tick: 1, do: open_storage, actor: ada, target: chest}
  - {tick: 10, do: release, target: chest}
  - {tick: 20, do: set_rules, hardened: true}
  - {tick: 50, do: open_storage, actor: ada, target: chest}
  - {tick: 60, do: set_rules, rules: {reach: 8}}
  - {tick: 100, do: open_storage, actor: ada, target: chest}
  - {tick: 100, do: probe, target: hideout, client: ada}
  - {tick: 110, do: set_secret, target: hideout, secret: true}
  - {tick: 360, do: probe, target: hideout, client: ada}
expect:
  - {tick: 10, event: storage_closed, actor: ada}
  - {tick: 50, event: denied, reason: too_far}
  - {tick: 100, event: storage_opened}
  - {tick: 100, client: ada, target: hideout, known: true}
  - {tick: 360, client: ada, target: hideout, known: false}
