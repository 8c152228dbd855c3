name: every key and every action as the writer prints them
config: {tick_rate: 60, singleplayer: true, markup: lenient, seed: 9, rules: {door_size: [1, 2, 0.1], reach: 30, flood_drops: 3, cooldown: 0, seal_joints: false}}
ticks: 90
components: {health: {fields: {cause: text, dead: bool, points: int}, visible: passers}, mark: {visible: none}}
blueprints: {fence: {kind: wall, size: [2, 1, 0.1], with: {mark: {}}}}
objects:
  - {id: left, kind: door, type: 4, at: [-1, 0, 0], yaw: 33.3, size: [1, 2, 0.1], locked: true, override: unlocked, owner: 76561190000000001, group: 7, key: brass, code: "0451", open: true, bolted: true, double: true, swing: 0, link: left}
  - {id: right, kind: gate, at: [3, 0, 0], locked: true, override: unlocked, owner: 76561190000000001, group: 7, key: brass, code: "0451", open: true, bolted: true, link: left, trigger: {}}
  - {id: lab, kind: slider, at: [9, 0, 0], trigger: {size: [2, 2, 2], classes: [prop], tags: [red], auto_close: false, close_delay: 0, max_open: 0}}
  - {id: cab, kind: slider, at: [0, 0, 1], mount: truck, trigger: false}
  - {id: board, kind: sign, at: [0, 1, 5], text: {base64: "/w=="}}
  - {id: chest, kind: storage, at: [1, 0, 5]}
  - {id: dummy, kind: mannequin, at: [2, 0, 5], outfit: [1, 2, 3, 4, 5, 6, 7], pose: 2}
  - {id: panel, kind: switch, at: [3, 1, 5], targets: [lab], armed: false, opens: false, live_while_open: true, retrigger: 1.5, pressable: true, trigger: {}}
  - {id: inner, kind: hatch, at: [-5, 0, 5], owner: 1, code: "7", close_after: 0, clear_after: 1.5, interlock: airlock, secret: true, with: {health: {cause: axe, dead: true, points: -9223372036854775808}}, relock_after: 4}
  - {id: pump, kind: fixture, at: [-7, 0, 5]}
actors:
  - {id: ada, at: [0, 0, -3], player: 1, group: 2, admin: true, keys: [brass], tags: [red], radius: 0.3, height: 1.8}
  - {id: bob, at: [0, 0, -5], player: 2, with: {mark: {}}}
  - {id: truck, class: vehicle, at: [20, 0, 0], yaw: 90, size: [3, 3, 6]}
steps:
  - {tick: 1, do: join, actor: ada, filter: true, protocol: 2, actors: false, predict: true, speed_limit: 5, loss: 0.1, duplicate: 0.25, latency: 0.06, jitter: 0.02, max_bytes: 1200, interval: 0.04, say: hello}
  - {tick: 2, do: toggle, actor: ada, target: left, open: false, code: "1"}
  - {tick: 3, do: write, actor: ada, target: board, text: "a\nb"}
  - {tick: 4, do: open_storage, actor: ada, target: chest}
  - {tick: 5, do: close_storage, actor: ada, target: chest}
  - {tick: 6, do: dress, actor: ada, target: dummy, outfit: [7, 0, 0, 0, 0, 0, 0], pose: 1}
  - {tick: 7, do: build, actor: ada, object: {id: built, kind: hatch, at: [0, 0, -8]}}
  - {tick: 8, do: unbolt, target: left}
  - {tick: 9, do: close, target: left}
  - {tick: 10, do: open, target: left}
  - {tick: 11, do: lock, target: left}
  - {tick: 12, do: unlock, target: left}
  - {tick: 13, do: bolt, target: lab, open: true}
  - {tick: 14, do: arm, target: panel}
  - {tick: 15, do: shoot, from: [3, 1.2, 9], to: [3, 1.2, 4], actor: bob}
  - {tick: 16, do: disarm, target: panel}
  - {tick: 17, do: transfer, target: chest, owner: 3, group: 0}
  - {tick: 18, do: set_text, target: board, text: ""}
  - {tick: 19, do: set_key, target: chest, key: iron}
  - {tick: 20, do: set_code, target: chest, code: ""}
  - {tick: 21, do: spawn, object: {id: screen, kind: wall, at: [0, 0, 9], size: [4, 3, 0.2]}}
  - {tick: 22, do: place, actor: truck, to: [30, 0, 0], yaw: 0}
  - {tick: 23, do: move, actor: ada, to: [0, 0, -4]}
  - {tick: 24, do: walk, actor: ada, to: [1, 0, -4], speed: 2}
  - {tick: 25, do: kill, actor: ada}
  - {tick: 26, do: revive, actor: ada}
  - {tick: 27, do: update, actor: ada, group: 0, admin: false, keys: [], tags: [blue]}
  - {tick: 28, do: network, actor: ada}
  - {tick: 29, do: remove, target: screen}
  - {tick: 30, do: set_lock, actor: ada, target: inner, locked: true}
  - {tick: 31, do: change_code, actor: ada, target: inner, new_code: "8"}
  - {tick: 32, do: grant, actor: ada, target: inner, player: 5}
  - {tick: 33, do: revoke, actor: ada, target: inner, player: 5}
  - {tick: 34, do: enter_code, actor: bob, target: inner, code: "9"}
  - {tick: 35, do: press, actor: ada, target: panel}
  - {tick: 36, do: add_guest, target: inner, player: 6}
  - {tick: 37, do: remove_guest, target: inner, player: 6}
  - {tick: 38, do: reset_code, target: inner, new_code: ""}
  - {tick: 39, do: set_secret, target: inner, secret: false}
  - {tick: 40, do: set, target: pump, with: {health: {points: 3}, mark: {}}}
  - {tick: 41, do: unset, target: pump, component: mark}
  - {tick: 42, do: release, target: chest}
  - {tick: 43, do: actuate, target: panel}
  - {tick: 44, do: build_blueprint, actor: ada, blueprint: fence, id: paling, at: [5, 0, -6], yaw: 90}
  - {tick: 45, do: dismantle, actor: ada, target: paling}
  - {tick: 46, do: veto, actor: bob, target: inner, action: toggle}
  - {tick: 47, do: allow}
  - {tick: 48, do: join, actor: bob, protocol: 1, reliable: true}
  - {tick: 49, do: set_rules, hardened: true, rules: {reach: 6}}
  - {tick: 50, do: set_rules, rules: {hide_owners: false}}
  - {tick: 80, do: probe, target: left, client: ada}
  - {tick: 81, do: leave, actor: ada}
expect:
  - {tick: {min: 1, max: 80}, client: ada, event: state, owner: 76561190000000001, open: true, count: 1}
  - {event: denied, reason: automatic, count: 1}
never:
  - {event: state, x: {max: -0.5}}
  - {event: state, health.points: {min: -3}, mark.present: true}
