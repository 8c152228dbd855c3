name: a secret that comes into sight later in the tick is still too far for its request
config: {tick_rate: 30, rules: {view_regions: 0, view_margin: 1, sight: true, secret_range: 48}}
ticks: 12
objects:
  - {id: door3, kind: door, at: [0, 0, 0], owner: 1, code: "1234", link: door3, trigger: {}}
  - {id: gate4, kind: gate, at: [0, 0, 0], owner: 1, code: "1234", link: door3, close_after: 0.213}
  - {id: storage7, kind: storage, at: [2.202, 0, -0.45]}
actors:
  - {id: player13, at: [-3.136, 0, 0.451]}
  - {id: npc14, at: [0, 0, 0]}
steps:
  - {tick: 1, do: join, actor: player13}
  - {tick: 1, do: network, actor: player13, latency: 0.093}
  - {tick: 5, do: write, actor: player13, target: storage7, text: "", remote: true}
  - {tick: 6, do: place, actor: npc14, to: [4.052, 0, -2.2]}
  - {tick: 9, do: move, actor: npc14, to: [0, 0, 0]}
expect:
  - {event: denied, client: player13, reason: too_far}
