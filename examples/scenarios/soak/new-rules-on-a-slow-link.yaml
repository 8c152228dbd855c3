name: new rules during a join do not make a slow link seem quick
config: {tick_rate: 20}
ticks: 250
objects:
  - {id: sign7, kind: sign, at: [0, 0, 0]}
actors:
  - {id: player8, at: [0, 0, 0]}
steps:
  - {tick: 1, do: join, actor: player8, latency: 4}
  - {tick: 6, do: set_rules, rules: {lock_window: 1.187}}
  - {tick: 47, do: set_rules, rules: {lock_window: 0}}
  - {tick: 82, do: dress, actor: player8, target: sign7, remote: true}
  - {tick: 82, do: set_rules, rules: {strict_text: true}}
expect:
  - {event: denied, client: player8, reason: wrong_kind, count: 1}
