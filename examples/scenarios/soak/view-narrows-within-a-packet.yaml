name: a view that was kept wide for a secret narrows, though the secret's record is dropped in the middle of a packet
config: {rules: {region_size: 3, view_margin: 1.5, secret_range: 6}}
ticks: 3
objects:
  - {id: hatch, kind: hatch, mount: van, secret: true}
  - {id: shutter, kind: shutter, at: [3.85, 0.7, 2.793]}
actors:
  - {id: ada, at: [1.047, 0, 1.2]}
  - {id: van, class: vehicle, at: [3.161, 0, 4.35]}
steps:
  - {tick: 1, do: join, actor: ada}
  - {tick: 2, do: network, actor: ada, loss: 1}
  - {tick: 2, do: place, actor: van, to: [2.35, 0, 0.875]}
  - {tick: 3, do: place, actor: ada, to: [-5.95, 0, 4.769]}
  - {tick: 3, do: network, actor: ada}
expect:
  - {tick: 3, event: vanished, client: ada, target: shutter}
