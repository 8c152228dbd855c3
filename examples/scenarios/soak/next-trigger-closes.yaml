name: when a link loses its first trigger, the next one's time limit starts
objects:
  - {id: hatch, kind: hatch, link: pair, trigger: {auto_close: false}}
  - {id: slider, kind: slider, at: [3, 0, 0], link: pair}
steps:
  - {tick: 1, do: open, target: hatch}
  - {tick: 20, do: remove, target: hatch}
expect:
  - {tick: 270, event: door_closed, target: slider, cause: timer, count: 1}
