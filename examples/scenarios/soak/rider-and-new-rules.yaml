name: what a vehicle carries stays with its client when it jumps in the tick of new rules
ticks: 10
objects:
  - {id: ramp, kind: door, mount: van}
actors:
  - {id: van, class: vehicle}
steps:
  - {tick: 1, do: join, actor: van}
  - {tick: 2, do: place, actor: van, to: [9000, 0, 0]}
  - {tick: 2, do: set_rules, rules: {view_regions: 1}}
expect:
  - {event: appeared, client: van, target: ramp, count: 1}
