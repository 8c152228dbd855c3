name: a client cannot open storage with its last packet, and so hold it for good
config: {hardened: true}
ticks: 30
objects:
  - {id: chest, kind: storage}
actors:
  - {id: ada, player: 1, at: [0, 0, -2]}
steps:
  - {tick: 1, do: join, actor: ada}
  - {tick: 5, do: open_storage, actor: ada, target: chest, remote: true}
  - {tick: 6, do: leave, actor: ada}
never:
  - {event: storage_opened}
