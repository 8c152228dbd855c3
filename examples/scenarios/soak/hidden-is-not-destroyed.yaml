name: what becomes a secret as the rules change is not said to be destroyed
ticks: 10
objects:
  - {id: wall, kind: wall, size: [4, 2, 2]}
actors:
  - {id: ada, at: [0, 0, 9]}
steps:
  - {tick: 1, do: join, actor: ada}
  - {tick: 2, do: set_secret, target: wall, secret: true}
  - {tick: 2, do: set_rules, rules: {secret_range: 6}}
expect:
  - {event: vanished, client: ada, target: wall}
never:
  - {event: vanished, client: ada, destroyed: true}
