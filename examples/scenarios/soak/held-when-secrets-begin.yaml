name: a note stays with a client that sees it when secrets begin, though its record has to wait for room
config: {tick_rate: 20}
ticks: 51
components: {loot: {fields: {a: int, b: text}, visible: passers}}
objects:
  - {id: note8, kind: note, at: [0, 0, 0], with: {loot: {b: xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx}}}
actors:
  - {id: vehicle16, class: vehicle, at: [-2.35, 0.605, -1.05]}
  - {id: npc17, at: [-3.797, 1.45, -2.992]}
  - {id: vehicle18, at: [0, 0, 0]}
steps:
  - {tick: 1, do: join, actor: npc17, latency: 2, max_bytes: 1060}
  - {tick: 1, do: build, actor: vehicle18, object: {id: door101, kind: door, at: [0, 0, 0], mount: vehicle16}}
  - {tick: 2, do: place, actor: vehicle16, to: [0, 0, 0]}
  - {tick: 11, do: set_rules, rules: {secret_range: 48}}
expect:
  - {event: appeared, client: npc17, target: note8, count: 1}
never:
  - {event: vanished, client: npc17, target: note8}
