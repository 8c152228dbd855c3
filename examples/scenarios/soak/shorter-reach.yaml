name: a shorter reach takes storage from a holder who has not moved
ticks: 2
objects:
  - {id: chest, kind: storage}
actors:
  - {id: ada, at: [-6, 0, -9]}
steps:
  - {tick: 1, do: open_storage, actor: ada, target: chest}
  - {tick: 2, do: set_rules, rules: {reach: 5}}
expect:
  - {tick: 2, event: storage_closed, target: chest}
