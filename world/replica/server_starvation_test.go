package replica_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/world"
)

// The tests of files named server_* are of what the server sends, with a replica to show the result.

func underBothProtocols(t *testing.T, test func(t *testing.T, connection world.Connection)) {
	for protocol := 1; protocol <= 2; protocol++ {
		t.Run(fmt.Sprint("protocol ", protocol), func(t *testing.T) { test(t, world.Connection{Protocol: protocol}) })
	}
}

func (p *player) has(id world.ID) bool {
	_, held := p.Object(id)
	return held
}

// ticksUntil runs until something holds, and fails if that takes more than so many ticks.
func (g *game) ticksUntil(most int, each func(), holds func() bool) (ticks int) {
	g.t.Helper()
	for ; !holds(); ticks++ {
		require.Less(g.t, ticks, most, "it never came about")
		each()
		g.run(1)
	}
	return ticks
}

func TestANewRegionArrivesOnALongLinkThatIsNeverIdle(t *testing.T) {
	underBothProtocols(t, func(t *testing.T, connection world.Connection) {
		for _, latency := range []int{24, 32, 100} {
			g := newGame(t, world.Config{TickRate: 128})
			busy, far := g.door(100, 0), g.door(450, 0)
			p := g.connectBy(g.actor(world.Actor{At: world.Meters(100, 0, -3)}), connection)
			p.weather.latency = latency
			flip := func() { g.flip(busy) }
			g.ticksUntil(2000, flip, func() bool { return g.Tick() == 1000 })

			p.sent = nil
			g.must(g.Place(p.actor, world.Meters(130, 0, -3)))
			ticks := g.ticksUntil(latency+3, flip, func() bool { return p.has(far) })
			assert.Len(t, p.sent, ticks, "a change goes out in every tick")
		}
	})
}

func TestABigJoinEndsOnALinkOfManySeconds(t *testing.T) {
	underBothProtocols(t, func(t *testing.T, connection world.Connection) {
		for _, roundTrip := range []int{7 * 50, 20 * 50} {
			g := newGame(t, world.Config{})
			ids := g.doors(110, -250, 5)
			p := g.connectBy(g.actor(world.Actor{At: world.Meters(1, 0, 2)}), connection)
			p.weather.latency = roundTrip / 2
			g.run(6 * roundTrip)
			g.requireEqual(p, ids)
			p.sent = nil
			g.run(2 * roundTrip)
			assert.Empty(t, p.sent)
		}
	})
}

func TestAJoinMadeInABlackoutStartsAsSoonAsThatEnds(t *testing.T) {
	g := newGame(t, world.Config{})
	door, p := g.door(0, 0), g.watcherAt(-3)
	g.blackout(p, 500, func() { g.must(g.Turn(p.actor, world.Angle(g.Tick()))) })
	g.ticksUntil(15, func() {}, func() bool { return p.has(door) && p.Self() != 0 })
}

func TestWhatIsDestroyedInALongBlackoutIsStillToldAsDestroyed(t *testing.T) {
	g := newGame(t, world.Config{})
	ids := g.doors(10, 0, 10)
	p := g.connectBy(g.actor(world.Actor{}), world.Connection{Protocol: 2})
	g.settle()
	g.must(g.Remove(ids[50]))
	p.packets = 0
	g.blackout(p, 100, func() { // until the journal has lost the removal, and pages must do
		for _, id := range ids[:20] {
			g.flip(id)
		}
	})
	p.packets = 1
	g.blackout(p, 1, func() {})
	g.run(50)
	assert.Equal(t, []string{"vanished 51 destroyed"}, p.told())
}

// scribbled adds signs, and returns what rewrites them all for each of a player's ten packets a second.
func (g *game) scribbled(p *player, signs int, x float64) func() {
	var ids []world.ID
	for i := range signs {
		ids = append(ids, g.spawn(world.Object{Kind: world.Sign, At: world.Meters(x, 0, float64(i%20))}))
	}
	return func() {
		if p.packets = int(g.Tick()%5) / 4; p.packets > 0 {
			for _, id := range ids {
				g.must(g.SetText(id, fmt.Sprint(g.Tick(), strings.Repeat("x", 220))))
			}
		}
	}
}

func TestNothingStarvesBehindChangesThatFillEveryPacket(t *testing.T) {
	underBothProtocols(t, func(t *testing.T, connection world.Connection) {
		for name, test := range map[string]struct {
			signs int
			x     float64
		}{"in the same region": {6, 100}, "in another": {6, -100}, "beside the door": {6, 5}, "enough to overrun the journal": {300, 100}} {
			t.Run(name, func(t *testing.T) {
				g := newGame(t, world.Config{})
				p := g.connectBy(g.actor(world.Actor{At: world.Meters(1, 0, 1)}), connection)
				scribble := g.scribbled(p, test.signs, test.x)
				g.doors(20, -200, 20)
				door, all := g.door(1, 3), g.AppendObjects(nil)
				g.ticksUntil(50*(5+test.signs/6), scribble, func() bool { return len(p.AppendObjects(nil)) == len(all) })

				g.must(g.Open(door))
				g.ticksUntil(11, scribble, func() bool { state, _ := p.Object(door); return state.Open })

				p.events = nil
				rewritten := map[world.ID]bool{}
				g.ticksUntil(50*(1+test.signs/6), scribble, func() bool {
					for _, e := range p.events {
						if e.Kind == world.EventSignWritten {
							rewritten[e.Target] = true
						}
					}
					p.events = nil
					return len(rewritten) == test.signs
				})
			})
		}
	})
}

func TestANearDoorDoesNotWaitBehindABurstInItsRegion(t *testing.T) {
	g := newGame(t, world.Config{})
	ids := g.doors(60, 0, 2)
	p := g.join(117, 117)
	g.settle()
	for _, id := range ids {
		g.must(g.Open(id))
	}
	g.run(2)
	last, _ := p.Object(ids[len(ids)-1])
	assert.True(t, last.Open)
	assert.Less(t, count(p.events, world.EventDoorOpened), len(ids)/2)
}

func TestWhatAVehicleCarriesInViewNeverVanishes(t *testing.T) {
	underBothProtocols(t, func(t *testing.T, connection world.Connection) {
		for _, riders := range []int{1, 150} {
			rules := world.DefaultRules()
			rules.RegionSize, rules.ViewRegions, rules.ViewMargin = 16*world.Meter, 1, 0
			g := newGame(t, world.Config{Rules: rules})
			truck := g.actor(world.Actor{Class: world.Vehicle})
			for i := range riders {
				g.spawn(world.Object{Kind: world.Sign, Mount: truck, At: world.Meters(0, float64(i)/100, 0), Text: "cargo"})
			}
			p := g.connectBy(g.actor(world.Actor{}), connection)
			g.settle()
			p.weather = weather{loss: 0.4, latency: 4, jitter: 4}
			for range 1500 {
				if g.random.IntN(40) == 0 { // which has every view sent afresh
					rules.HideOwners = !rules.HideOwners
					g.must(g.SetRules(rules))
				}
				if g.random.IntN(6) == 0 { // the two go on together, with the truck in any region of the view
					at := world.Meters(float64(g.random.IntN(64)), 0, 0)
					g.must(g.Place(p.actor, at))
					g.must(g.Place(truck, at.Add(world.Meters(float64(g.random.IntN(31)-15), 0, 0))))
				}
				g.run(1)
				require.Zero(t, count(p.events, world.EventVanished), "%d riders, tick %d", riders, g.Tick())
			}

			p.weather.loss = 0
			g.must(g.Place(truck, world.Meters(500, 0, 0)))
			g.run(200)
			assert.Empty(t, p.AppendObjects(nil), "it still goes when it leaves the view")
		}
	})
}
