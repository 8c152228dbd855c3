name: a trigger that is linked after the bolt is released does not react to that
objects:
  - {id: shutter, kind: shutter, open: true, bolted: true, link: pair}
steps:
  - {tick: 1, do: unbolt, target: shutter}
  - {tick: 1, do: spawn, object: {id: slider, kind: slider, at: [3, 0, 0], open: true, link: pair, trigger: {close_delay: 0}}}
expect:
  - {tick: 251, event: door_closed, target: slider, cause: timer}
never:
  - {tick: {max: 250}, event: door_closed}
