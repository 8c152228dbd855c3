name: a code opens a locked slider, and only managers are sent the guests
config: {hardened: true}
objects:
  - {id: lab, kind: slider, locked: true, owner: 1, code: "0451"}
actors:
  - {id: owner, player: 1, at: [0, 0, -20]}
  - {id: visitor, player: 2, at: [0, 0, -1]}
steps:
  - {tick: 1, do: join, actor: owner}
  - {tick: 1, do: join, actor: visitor}
  - {tick: 10, do: enter_code, actor: visitor, target: lab, code: "0451", remote: true}
  - {tick: 100, do: reset_code, target: lab, new_code: "1138"}
expect:
  - {tick: 11, event: granted, player: 2}
  - {tick: 11, event: door_opened, cause: trigger, by: visitor}
  - {client: owner, event: component_added, component: latchkey.guests}
  - {tick: 100, client: owner, event: component_removed, component: latchkey.guests}
never:
  - {client: visitor, component: latchkey.guests}
