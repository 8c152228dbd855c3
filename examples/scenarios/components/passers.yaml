name: a component for passers follows the lock, and a protocol 1 client gets none
components:
  stock: {fields: {coins: int}, visible: passers}
  fuel: {fields: {litres: int}}
objects:
  - {id: till, kind: door, locked: true, owner: 1, key: brass, with: {stock: {coins: 40}}}
  - {id: generator, kind: fixture, at: [3, 0, 0], with: {fuel: {litres: 9}}}
actors:
  - {id: clerk, player: 2, at: [0, 0, -3]}
  - {id: veteran, player: 1, at: [1, 0, -3], with: {fuel: {litres: -1}}}
steps:
  - {tick: 1, do: join, actor: clerk}
  - {tick: 1, do: join, actor: veteran, protocol: 1}
  - {tick: 10, do: probe, target: till, client: clerk}
  - {tick: 10, do: probe, target: generator, client: clerk}
  - {tick: 10, do: probe, target: veteran, client: clerk}
  - {tick: 10, do: probe, target: till, client: veteran}
  - {tick: 10, do: probe, target: generator, client: veteran}
  - {tick: 20, do: update, actor: clerk, keys: [brass]}
  - {tick: 30, do: probe, target: till, client: clerk}
  - {tick: 40, do: set_key, target: till, key: iron}
  - {tick: 50, do: probe, target: till, client: clerk}
expect:
  - {client: clerk, stock.coins: 40, count: 1}
  - {client: clerk, stock.coins: 40, tick: 30}
  - {client: clerk, event: component_removed, target: till, component: stock}
  - {client: clerk, target: generator, fuel.litres: 9}
  - {client: clerk, target: veteran, fuel.litres: {max: -1}}
  - {client: veteran, target: generator, known: false}
never:
  - {client: veteran, stock.coins: {min: 0}}
