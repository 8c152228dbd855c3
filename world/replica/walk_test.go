package replica_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/latchkey/latchkey/world"
)

const (
	roomSide = 5.0 // metres
	rooms    = 4   // along each side of the map
)

// walledMap is a square of rooms at a yaw, with a pillar in each and a door in every inner wall.
func walledMap(degrees float64, automatic bool) (objects []world.Object) {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	add := func(o world.Object, x, z, turn float64) {
		o.At, o.Yaw = world.Meters(x*cos+z*sin, 0, z*cos-x*sin), world.Degrees(degrees+turn)
		objects = append(objects, o)
	}
	wall := func(width float64) world.Object {
		return world.Object{Kind: world.Wall, Size: world.Meters(width, 3, 0.2)}
	}
	doors := []world.Object{
		{Kind: world.Door}, {Kind: world.Door, Double: true}, {Kind: world.Slider, NoTrigger: true},
		{Kind: world.Door, ClearAfter: 400 * time.Millisecond}, {Kind: world.Door, Locked: true, Owner: 99},
	}
	if automatic {
		doors = append(doors, world.Object{Kind: world.Slider}, world.Object{Kind: world.Door, Trigger: &world.Trigger{}})
	}
	const half, doorway = rooms * roomSide / 2, 1.4
	for line := range rooms + 1 {
		for room := range rooms {
			across, along := float64(line)*roomSide-half, (float64(room)+0.5)*roomSide-half
			both := func(o world.Object, offset float64) {
				add(o, along+offset, across, 0)
				add(o, across, along+offset, 90)
			}
			if line == 0 || line == rooms {
				both(wall(roomSide), 0)
				continue
			}
			door := doors[(line*rooms+room)%len(doors)]
			door.Size = world.Meters(doorway, 2.4, 0.2)
			both(door, 0)
			both(wall((roomSide-doorway)/2), (roomSide+doorway)/4)
			both(wall((roomSide-doorway)/2), -(roomSide+doorway)/4)
			add(wall(0.6), along+1, across+1.5, 30)
		}
	}
	return objects
}

// walk is what came of a player's walk through the walled map.
type walk struct {
	ticks, corrected int
	sliding          int // ticks in which something was in the way
	toggles          int // that were predicted
	bytes            int // of the server's packets
	sends            int
}

// walker presses along walls, heads for doors and toggles them, as soon as the prompt allows.
type walker struct {
	*player
	g       *game
	random  *rand.Rand
	heading float64
	pace    float64 // metres a tick
	walk
}

func (w *walker) step() {
	me := w.Me()
	id, _ := w.NearestFor(me)
	door, near := w.Object(id)
	switch roll := w.random.IntN(100); {
	case roll < 2:
		w.heading, w.pace = w.random.Float64()*2*math.Pi, []float64{0, 0.04, 0.1, 0.1, 0.3}[w.random.IntN(5)]
	case roll < 4 && near:
		w.heading, w.pace = math.Atan2(float64(door.At.X-me.At.X), float64(door.At.Z-me.At.Z))+w.random.Float64()/2-0.25, 0.1
	}
	sin, cos := math.Sincos(w.heading)
	by := world.Meters(w.pace*sin, 0, w.pace*cos)
	if hit, _ := w.CanMove(me, me.At.Add(by)); hit.Object != 0 {
		w.sliding++
	}
	w.g.must(w.Move(by, world.Degrees(w.heading*180/math.Pi)))
	request := toggle(id, !door.Open)
	if w.random.IntN(40) == 0 && w.Can(w.Me(), request) == world.Allowed {
		_, err := w.Predict(w.Me(), request)
		w.g.must(err)
	}
	if w.ticks++; count(w.events, world.EventCorrected) > 0 {
		w.corrected++
	}
	for _, e := range w.events {
		if e.Predicted {
			w.toggles++
		}
	}
	w.events = w.events[:0]
}

// outing is the terms of a walk.
type outing struct {
	loss      float64
	automatic bool // some doors have triggers, and close by themselves
	npcs      int
}

const walkTicks = 3000

// walkAbout has a round trip of 200 ms, and up to 60 ms more each way. The npcs all move, and are all in view.
func walkAbout(t testing.TB, seed uint64, terms outing) walk {
	rules := world.HardenedRules()
	rules.SecretRange = 0
	g := newGame(t, world.Config{Rules: rules})
	g.random = rand.New(rand.NewPCG(seed, 1))
	_, err := g.Load(walledMap(float64(seed*17%90), terms.automatic)...)
	g.must(err)
	p := g.enter(world.Actor{Player: 7, At: world.Meters(-1, 0, -2)})
	crowd := make([]world.ID, terms.npcs)
	for i := range crowd {
		crowd[i] = g.actor(world.Actor{Class: world.NPC})
	}
	p.weather = weather{latency: 5, jitter: 3, loss: terms.loss}
	g.run(100)

	w := &walker{player: p, g: g, random: rand.New(rand.NewPCG(seed, 2))}
	p.onStep, p.onPacket = w.step, func(packet []byte) { w.bytes, w.sends = w.bytes+len(packet), w.sends+1 }
	for tick := range walkTicks {
		for i, npc := range crowd {
			sin, cos := math.Sincos(float64(tick)/100 + float64(i))
			g.must(g.Place(npc, world.Meters(float64(8+i)*sin, 0, float64(8+i)*cos)))
		}
		g.run(1)
		g.events, p.sent = g.events[:0], p.sent[:0]
	}
	result := w.walk

	p.onStep = nil
	g.run(100)
	truth, _ := g.Actor(p.actor)
	assert.Zero(t, p.Unconfirmed())
	assert.Equal(t, truth.At, p.Me().At)
	return result
}

func TestAPredictingPlayerIsNotCorrectedOnAWalledMap(t *testing.T) {
	for seed := range uint64(2) {
		clean, lossy := walkAbout(t, seed, outing{}), walkAbout(t, seed, outing{loss: 0.1, automatic: seed == 0})
		assert.Zero(t, clean.corrected, "seed %d", seed)
		assert.LessOrEqual(t, lossy.corrected, walkTicks/100, "seed %d", seed)
		assert.Greater(t, clean.sliding, walkTicks/5, "the walk is too easy")
		assert.Greater(t, clean.toggles, 4, "the walk is too easy")
	}
}

// BenchmarkPrediction walks for a minute in each iteration, on another seed each time.
func BenchmarkPrediction(b *testing.B) {
	for _, terms := range []outing{{}, {loss: 0.1}, {automatic: true}, {loss: 0.1, automatic: true}} {
		b.Run(fmt.Sprintf("loss=%.0f%%/automatic=%t", 100*terms.loss, terms.automatic), func(b *testing.B) {
			var all walk
			var seed uint64
			for ; b.Loop(); seed++ {
				w := walkAbout(b, seed, terms)
				all.ticks, all.corrected, all.sliding, all.toggles = all.ticks+w.ticks, all.corrected+w.corrected, all.sliding+w.sliding, all.toggles+w.toggles
			}
			const npcs = 32
			alone, crowded := walkAbout(b, 0, terms), walkAbout(b, 0, outing{terms.loss, terms.automatic, npcs})
			b.ReportMetric(float64(all.ticks), "ticks")
			b.ReportMetric(float64(all.corrected), "corrections")
			b.ReportMetric(100*float64(all.corrected)/float64(all.ticks), "%corrected")
			b.ReportMetric(100*float64(all.sliding)/float64(all.ticks), "%sliding")
			b.ReportMetric(float64(all.toggles), "toggles")
			b.ReportMetric((float64(crowded.bytes)/float64(crowded.sends)-float64(alone.bytes)/float64(alone.sends))/npcs, "B/actor/packet")
		})
	}
}
