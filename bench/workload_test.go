package bench

import (
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/replica"
)

func TestTheFieldIsWhatTheDocsSay(t *testing.T) {
	const doors = 10_000
	g := mustGame(t, workload{objects: doors, players: 1000, among: doors})
	var automatic, locked int
	var farthest world.Length
	for id := range world.ID(doors) {
		door, _ := g.world.Object(id + 1)
		farthest = max(farthest, door.At.X, door.At.Z)
		if door.Automatic {
			automatic++
		}
		if door.Locked {
			locked++
		}
	}
	assert.InEpsilon(t, doors/5, automatic, 0.05)
	assert.InEpsilon(t, doors/3, locked, 0.05)
	assert.InEpsilon(t, 67, farthest.Meters()*farthest.Meters()/doors, 0.01)

	changes := 0
	for range 100 {
		changes += mustTick(t, g).doorChanges
		require.Len(t, g.inputs.toggles, 40)
	}
	assert.GreaterOrEqual(t, changes, 15*100)
}

func TestTheWalledMapIsWhatTheDocsSay(t *testing.T) {
	const objects, players, ticks = 10_000, 200, 500
	g := mustGame(t, workload{layout: Walled, objects: objects, players: players, among: objects})
	kinds := map[world.Kind]int{}
	for id := range world.ID(objectsPerBase) {
		o, _ := g.world.Object(id + 1)
		kinds[o.Kind]++
	}
	assert.Equal(t, map[world.Kind]int{world.Wall: 17, world.Door: 4, world.Slider: 1, world.Storage: 2, world.Sign: 1}, kinds)
	assert.InEpsilon(t, 67, g.scene.side()*g.scene.side()/objects, 0.01)

	var changes, slides float64
	for range ticks {
		changes += float64(mustTick(t, g).doorChanges)
		for i, id := range g.players {
			if player, _ := g.world.Actor(id); player.At != g.moves[i] {
				slides++
			}
		}
	}
	assert.InDelta(t, 0.25, slides/(players*ticks), 0.03, "the share of moves that meet a solid")
	assert.InDelta(t, 10, changes/ticks*1000/players, 2, "changes a tick for 1,000 players")
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	if testing.CoverMode() != "" {
		t.Skip("coverage counters defeat the inlining that keeps values on the stack")
	}
	for _, load := range []workload{fieldWorkload(5000, 100), walledWorkload(5000, 100)} {
		g := warmGame(t, load)
		// One run of many ticks, because AllocsPerRun rounds its mean down.
		allocations := testing.AllocsPerRun(1, func() {
			for tick := range 500 {
				at := g.moves[tick%len(g.moves)].Add(world.Meters(0, 1, 0))
				check(t, g.world.Shoot(at, at.Add(world.Meters(30, 0, 20))))
				mustTick(t, g)
			}
		})
		assert.Zero(t, allocations, "%+v", load)
	}
}

func TestTheBaselineDoesTheSameWork(t *testing.T) {
	ours, err := Run(t.Context(), Options{Doors: 2000, Players: 100, Ticks: 300})
	require.NoError(t, err)
	theirs, err := Run(t.Context(), Options{Doors: 2000, Players: 100, Ticks: 300, Baseline: true})
	require.NoError(t, err)
	assert.InEpsilon(t, ours.DoorChangesPerTick, theirs.DoorChangesPerTick, 0.15)
	assert.Positive(t, ours.BytesPerTick)
}

func TestStandInClientsSendWhatReplicasSend(t *testing.T) {
	g := mustGame(t, workload{objects: 2000, players: 100, clients: 1, among: 2000})
	genuine, err := replica.New(replica.Config{Epoch: epoch})
	require.NoError(t, err)
	for range 200 {
		mustTick(t, g)
		if len(g.packet) > 0 {
			require.NoError(t, genuine.Receive(g.packet))
		}
		genuine.Step()
		ack, err := genuine.AppendPacket([]byte{}, 0)
		require.NoError(t, err)
		require.Equal(t, ack, g.clients[0].ack)
	}
	assert.NotEmpty(t, genuine.AppendObjects(nil))
}

func TestEightWorldsOnEightGoroutinesHashAsTheyDoAlone(t *testing.T) {
	const worlds = 8
	play := func(n int) (hashes []uint64) {
		g, err := newGame(fieldWorkload(100+n, 50))
		for i := 0; i < 200 && err == nil; i++ {
			_, err = g.tick()
			hashes = append(hashes, g.world.Hash())
		}
		assert.NoError(t, err)
		return hashes
	}
	var inTurn, together [worlds][]uint64
	var running sync.WaitGroup
	for n := range worlds {
		inTurn[n] = play(n)
	}
	for n := range worlds {
		running.Go(func() { together[n] = play(n) })
	}
	running.Wait()
	assert.Equal(t, inTurn, together)
	assert.NotEqual(t, inTurn[0], inTurn[1])
}

func TestLimitOptions(t *testing.T) {
	for want, options := range map[string]Options{
		"doors is 0":        {Players: 1, Ticks: 1},
		"doors is 20000001": {Doors: 20_000_001, Ticks: 1},
		"players is -1":     {Doors: 1, Players: -1, Ticks: 1},
		"ticks is 0":        {Doors: 1},
		"doors is 4000001":  {Doors: 4_000_001, Ticks: 1, Map: Walled},
		`map is "maze"`:     {Doors: 1, Ticks: 1, Map: "maze"},
	} {
		_, err := Run(t.Context(), options)
		require.ErrorContains(t, err, want)
	}
}

func TestTheSmallestWorkloadsRun(t *testing.T) {
	for doors := 1; doors < 8; doors++ {
		for _, layout := range []Map{"", Walled} {
			result, err := Run(t.Context(), Options{Doors: doors, Players: doors - 1, Ticks: 1, Map: layout})
			require.NoError(t, err)
			assert.Equal(t, doors, result.Doors)
		}
	}
}
