name: a deserter's opening stays a closing, though the rules change in that tick
config: {rules: {region_size: 3, view_margin: 0.6, storage_recheck: 0.25}}
ticks: 2
objects:
  - {id: storage4, kind: storage, at: [0, 0, 0]}
actors:
  - {id: vehicle10, at: [0, 0, 0]}
steps:
  - {tick: 1, do: join, actor: vehicle10}
  - {tick: 1, do: open_storage, actor: vehicle10, target: storage4, remote: true}
  - {tick: 2, do: leave, actor: vehicle10}
  - {tick: 2, do: set_rules, rules: {view_margin: 1.5, storage_recheck: 0}}
never:
  - {event: storage_opened}
