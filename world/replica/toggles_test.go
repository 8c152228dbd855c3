package replica_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/world"
)

// atDoors has a player 3 m from two linked doors, on a link of so many ticks each way.
func atDoors(t *testing.T, config world.Config, latency int) (g *game, p *player, door world.ID) {
	g = newGame(t, config)
	door = g.door(0, 0)
	g.spawn(world.Object{Kind: world.Door, At: world.Meters(2, 0, 0), Link: door})
	p = g.enter(world.Actor{At: world.Meters(0, 0, -3)})
	p.weather.latency = latency
	g.run(100 + 4*latency)
	p.events = nil
	return g, p, door
}

// watch runs some ticks, in none of which the door may jump, and returns how far it got open.
func (g *game) watch(p *player, door world.ID, ticks int) (widest float64) {
	for range ticks {
		before := p.Progress(door, 0)
		g.run(1)
		require.InDelta(g.t, before, p.Progress(door, 0), 1.01/25)
		widest = max(widest, p.Progress(door, 0))
	}
	return widest
}

func TestAPredictedToggleSwingsAtOnceAndIsNotPlayedTwice(t *testing.T) {
	g, p, door := atDoors(t, world.Config{}, 5)
	must(p.Predict(p.Me(), toggle(door, true)))
	assert.Positive(t, p.Progress(door, 0.5))
	shown, _ := p.Object(door)
	confirmed, _ := p.Confirmed(door)
	onServer, _ := g.public(door)
	assert.True(t, shown.Open)
	assert.Equal(t, onServer, confirmed)

	g.watch(p, door, 1)
	assert.Equal(t, []string{"door_opened 1 predicted", "door_opened 2 predicted"}, p.told())
	g.watch(p, door, 14)
	g.must(g.Transfer(door, 7, 0)) // sends the whole door, with the server's later swing
	g.watch(p, door, 10)
	assert.InDelta(t, 1, p.Progress(door, 0), 0)
	assert.Equal(t, []string{"accepted 1", "transferred 1", "transferred 2"}, p.told())
	g.run(30)
	g.requireEqual(p, []world.ID{1, 2})
}

func TestADenialSwingsAPredictedDoorBack(t *testing.T) {
	g, p, door := atDoors(t, world.Config{Hooks: world.Hooks{Toggle: func(world.Attempt) bool { return false }}}, 5)
	must(p.Predict(p.Me(), toggle(door, true)))
	assert.InDelta(t, 0.45, g.watch(p, door, 30), 0.05)
	assert.Equal(t, []string{"door_opened 1 predicted", "door_opened 2 predicted", "door_closed 1", "door_closed 2", "denied 1 vetoed"}, p.told())
	g.requireEqual(p, []world.ID{1, 2})
}

func TestAPredictionThatIsNeverAnsweredSwingsBack(t *testing.T) {
	g, p, door := atDoors(t, world.Config{}, 0)
	p.weather.loss = 1
	must(p.Predict(p.Me(), toggle(door, true)))
	g.watch(p, door, 80)
	assert.Equal(t, []string{"door_closed 1", "door_closed 2", "denied 1 timed_out"}, p.told()[2:])
	g.requireEqual(p, []world.ID{1, 2})
}

func TestADoorThatSomeoneElseOpensFirstStaysOpen(t *testing.T) {
	g, p, door := atDoors(t, world.Config{}, 5)
	must(p.Predict(p.Me(), toggle(door, true)))
	g.must(g.Open(door))
	g.watch(p, door, 40)
	assert.Equal(t, []string{"denied 1 no_change"}, p.told()[2:])
	g.requireEqual(p, []world.ID{1, 2})
}

func TestTwoPredictedTogglesInFlightArePlayedOnceEach(t *testing.T) {
	g, p, door := atDoors(t, world.Config{}, 40)
	must(p.Predict(p.Me(), toggle(door, true)))
	g.watch(p, door, 45)
	must(p.Predict(p.Me(), toggle(door, false)))
	g.watch(p, door, 150)
	assert.Equal(t, []string{
		"door_opened 1 predicted", "door_opened 2 predicted", "door_closed 1 predicted", "door_closed 2 predicted", "accepted 1", "accepted 1",
	}, p.told())
	g.requireEqual(p, []world.ID{1, 2})
}

func TestAToggleThatComesTooSoonIsDeniedWithoutAsking(t *testing.T) {
	g, p, door := atDoors(t, world.Config{}, 5)
	must(p.Predict(p.Me(), toggle(door, true)))
	for _, want := range []string{"denied 1 rate_limited", "denied 1 cooldown", "door_closed 1 predicted"} {
		g.run(14)
		p.events = nil
		must(p.Predict(p.Me(), toggle(door, false)))
		g.run(1)
		assert.Equal(t, want, p.told()[0])
	}
	g.run(30)
	assert.Zero(t, count(g.events, world.EventDenied))
}

func TestWhatCannotBePredictedIsOnlySubmitted(t *testing.T) {
	for name, c := range map[string]struct {
		protocol int
		z        float64
		want     []string
	}{
		"protocol 1":     {1, -3, []string{"door_closed 1", "accepted 1"}},
		"too far":        {2, -30, []string{"denied 1 too_far"}},
		"in the doorway": {2, 0, []string{"denied 1 obstructed"}},
	} {
		g, me := newGame(t, world.Config{}), world.Actor{At: world.Meters(0, 0, c.z)}
		door := g.spawn(world.Object{Kind: world.Door, Open: true})
		p := g.connectBy(g.actor(me), world.Connection{Protocol: c.protocol})
		g.settle()
		must(p.Predict(me, toggle(door, false)))
		g.run(3)
		assert.Equal(t, c.want, p.told(), name)
	}
}

func TestPredictedDoorsEndAsTheServersUnderAnyWeather(t *testing.T) {
	g, p, door := atDoors(t, world.Config{}, 5)
	p.weather = weather{loss: 0.3, duplicate: 0.2, latency: 5, jitter: 20}
	open := false
	for tick := range 6000 {
		if g.random.IntN(20) == 0 {
			must(p.Predict(p.Me(), toggle(door+world.ID(tick%2), !open)))
		}
		if g.random.IntN(60) == 0 {
			g.flip(door)
		}
		g.run(1)
		for _, e := range p.events {
			if e.Target == door && (e.Kind == world.EventDoorOpened || e.Kind == world.EventDoorClosed) {
				require.NotEqual(t, open, e.Kind == world.EventDoorOpened, "played twice")
				open = !open
			}
		}
		p.events = nil
		first, _ := p.Object(door)
		second, _ := p.Object(door + 1)
		require.Equal(t, []bool{open, open}, []bool{first.Open, second.Open})
	}
	g.run(500)
	g.requireEqual(p, []world.ID{1, 2})
}

func TestADoorThatIsLinkedDuringAPredictionSwingsWithIt(t *testing.T) {
	g, p, door := atDoors(t, world.Config{}, 5)
	must(p.Predict(p.Me(), toggle(door, true)))
	joined := g.spawn(world.Object{Kind: world.Door, At: world.Meters(4, 0, 0), Link: door})
	for range 40 {
		g.run(1)
		if state, arrived := p.Object(joined); arrived {
			require.True(t, state.Open)
		}
	}
	g.requireEqual(p, []world.ID{1, 2, joined})
}

func TestDoorsSwingBackWhenTheTargetOfTheirPredictionIsRemoved(t *testing.T) {
	for _, target := range []world.ID{1, 2} {
		g, p, door := atDoors(t, world.Config{}, 0)
		third := g.spawn(world.Object{Kind: world.Door, At: world.Meters(4, 0, 0), Link: door})
		g.run(10)
		must(p.Predict(p.Me(), toggle(target, true)))
		g.must(g.Remove(target))
		g.run(60)
		g.requireEqual(p, []world.ID{3 - target, third})
	}
}
