package script

import (
	"strings"

	"github.com/latchkey/latchkey/world"
)

// atSpawn is what an actor gives as its place to arrive at a spawn point.
const atSpawn = "spawn"

// SpawnPoint returns where a player arrives after so many others have: at each
// spawn point in turn. It reports false if the scenario has none.
func (s *Scenario) SpawnPoint(earlier int) (world.Vec, bool) {
	if len(s.SpawnPoints) == 0 {
		return world.Vec{}, false
	}
	return s.SpawnPoints[earlier%len(s.SpawnPoints)], true
}

func spawnPointsKey() field[Scenario] {
	return key("spawn_points", "Where players arrive, each in turn; by default the level's.", listOf(point()),
		func(s *Scenario) *[]world.Vec { return &s.SpawnPoints })
}

func actorAtKey() field[Actor] {
	f := atKey(func(a *Actor) *world.Vec { return &a.At })
	readPoint := f.read
	f.schema = schema{AnyOf: []schema{point().schema, {Const: atSpawn}}}.
		described(f.schema.Description + " The word spawn is the next spawn point.")
	f.read = func(r *reader, n *node, a *Actor) {
		if !strings.EqualFold(n.Text, atSpawn) {
			readPoint(r, n, a)
			return
		}
		at, ok := r.SpawnPoint(r.arrivals)
		if !ok {
			r.failAt(n.Line, "at is spawn, but there are no spawn_points here or in a level")
		}
		a.At = at
		r.arrivals++
	}
	return f
}
