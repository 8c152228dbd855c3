package bench

import "github.com/latchkey/latchkey/world"

const (
	squareMetersPerObject = 67
	playersPerToggle      = 25 // each asks as often as the rate limit allows: 40 a tick for 1,000
	firstSteamID          = 76561198000000000
	firstGroupID          = 103582791429521408
)

// workload says what a game is made of.
type workload struct {
	layout           Map
	objects, players int
	clients          int // how many of the players are connected
	among            int // the players keep to the ground of this many objects
	hardened         bool
}

func walledWorkload(objects, players int) workload {
	return workload{layout: Walled, objects: objects, players: players, clients: players, among: objects}
}

func fieldWorkload(doors, players int) workload {
	return workload{layout: Field, objects: doors, players: players, clients: players, among: doors}
}

// scene is a map and the players on it. It knows no engine, so Latchkey and the baseline share it.
type scene interface {
	// object defines object i, whose id is i+1.
	object(i int) world.Object
	// side is the length in metres of the square that the map fills.
	side() float64
	// plan makes the next tick's inputs. Before the first, the steps are where the players start.
	plan(engine, *inputs)
}

func newScene(load workload) (scene, *inputs) {
	in := &inputs{steps: make([]step, load.players), toggles: make([]toggle, 0, load.players/playersPerToggle+1)}
	if load.layout == Walled {
		return newBases(load, in.steps), in
	}
	return newField(load, in.steps), in
}

// inputs are what the players ask for in one tick.
type inputs struct {
	tick    int
	steps   []step
	toggles []toggle
}

func (in *inputs) next(s scene, e engine) {
	in.toggles = in.toggles[:0]
	s.plan(e, in)
	in.tick++
}

// mayToggle reports whether it is a player's turn to ask.
func (in *inputs) mayToggle(player int) bool { return (player+in.tick)%playersPerToggle == 0 }

// step is where a player wants to be after the tick, in metres.
type step struct{ x, z float64 }

// toggle is a player's request.
type toggle struct {
	player, door int
	open         bool
}

// engine is what the players need to see of a simulation.
type engine interface {
	position(player int) step
	isOpen(door int) bool
}
