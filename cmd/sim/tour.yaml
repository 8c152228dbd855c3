name: A tour of Latchkey
ticks: 850
objects:
  - {id: gatehouse, kind: door, at: [0, 0, 0], locked: true, owner: 1}
  - {id: notice, kind: sign, at: [2, 1, 0], locked: true, owner: 1}
  - {id: vault, kind: door, at: [12, 0, 0], locked: true, owner: 1, code: "0451"}
  - {id: lab, kind: slider, at: [-12, 0, 0]}
  - {id: panel, kind: switch, at: [-15, 1, 0], targets: [lab]}
actors:
  - {id: ada, player: 1, at: [1, 0, -3]}
  - {id: mallory, player: 2, at: [0, 0, -4]}
  - {id: zombie, class: npc, at: [13, 0, 6]}
steps:
  - say: Rows with > are inputs. Players only ask and the server decides. The gatehouse is Ada's.
    tick: 1
    do: toggle
    actor: mallory
    target: gatehouse
    open: true
  - {tick: 10, do: toggle, actor: ada, target: gatehouse, open: true}

  - say: A closing door is sealed from its first tick, so no dash gets through, at any speed.
    tick: 60
    do: toggle
    actor: ada
    target: gatehouse
    open: false
  - {tick: 61, do: move, actor: mallory, to: [0, 0, 500]}
  - {tick: 61, do: probe, target: mallory}

  - say: Mallory is leaning on the leaf. It never pushes her; it waits until she has gone.
    tick: 95
    do: probe
    target: gatehouse
  - {tick: 100, do: walk, actor: mallory, to: [8, 0, -3]}

  - say: A code opens a lock too, and the noise carries.
    tick: 220
    do: toggle
    actor: mallory
    target: vault
    open: true
    code: "1234"
  - {tick: 250, do: toggle, actor: mallory, target: vault, open: true, code: "0451"}

  - say: Shooting the panel opens the lab, which shuts itself when nobody comes.
    tick: 300
    do: shoot
    from: [-15, 1.2, -20]
    to: [-15, 1.2, 20]

  - say: The lab opens for whoever is near, unless the host has bolted it.
    tick: 600
    do: bolt
    target: lab
  - {tick: 610, do: place, actor: ada, to: [-12, 0, -1.5]}
  - {tick: 650, do: unbolt, target: lab}

  - say: A client that joins late gets real packets, over a bad link, and finds things as they are.
    tick: 700
    do: join
    actor: mallory
    latency: 0.06
    loss: 0.2
    filter: true

  - say: Sign text is checked by the server. Masking it is each client's choice.
    tick: 800
    do: write
    actor: ada
    target: notice
    text: <size=900>KEEP OUT
  - {tick: 830, do: write, actor: ada, target: notice, text: "<b>No</b> sh1t, keep out"}
expect:
  - {tick: 1, event: denied, actor: mallory, reason: locked}
  - {tick: 10, event: door_opened, target: gatehouse, actor: ada}
  - {tick: 61, event: state, target: mallory, z: {max: -0.45}}
  - {tick: 95, event: state, target: gatehouse, barrier: true, colliders: false}
  - {tick: {min: 101}, event: colliders_on, target: gatehouse}
  - {tick: 220, event: denied, reason: wrong_code}
  - {tick: 250, event: alerted, actor: zombie}
  - {tick: 300, event: door_opened, target: lab, cause: switch}
  - {tick: 550, event: door_closed, target: lab, cause: timer}
  - {tick: 650, event: door_opened, target: lab, cause: trigger}
  - {client: mallory, event: door_opened, target: vault, immediate: true}
  - {tick: 800, event: denied, reason: bad_markup}
  - {client: mallory, event: sign_written, display: "<b>No</b> ****, keep out"}
never:
  - {event: door_opened, target: gatehouse, actor: mallory}
  - {event: door_opened, target: lab, tick: {min: 600, max: 649}}
