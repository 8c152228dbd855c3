package replica_test

import (
	"bytes"
	"flag"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/internal/wire"
	"github.com/latchkey/latchkey/world"
)

var seeds = flag.Uint64("seeds", 12, "how many random worlds to replicate")

// witness holds one player to the guarantees.
type witness struct {
	*player
	c       *chaos
	shown   map[world.ID]facts   // what the events so far add up to
	reached map[world.ID]*[6]int // for each field, how far into the object's history
	heardAt world.Tick           // when the newest packet of earlier ticks was made
	asked   map[world.RequestID]bool
}

func (c *chaos) witness(connection world.Connection) *witness {
	w := &witness{
		player: c.connectBy(c.actor(world.Actor{At: c.near(world.Vec{}, halfWorld)}), connection), c: c,
		shown: map[world.ID]facts{}, reached: map[world.ID]*[6]int{}, asked: map[world.RequestID]bool{},
	}
	w.onPacket = w.inspect
	return w
}

func (w *witness) check(ok bool, format string, args ...any) {
	if !ok {
		w.c.t.Helper()
		w.c.t.Fatalf("tick %d, client %d: "+format, append([]any{w.c.Tick(), w.client}, args...)...)
	}
}

// inspect checks that a packet tells only of what its client may see.
func (w *witness) inspect(packet []byte) {
	var u wire.Update
	w.c.must(u.Decode(packet, w.epoch))
	w.check(!bytes.Contains(packet, []byte("the code")), "a code was sent")
	for _, o := range u.Objects {
		w.check(w.c.sees(w.actor, o.ID, viewMargin), "object %d was sent from out of view", o.ID)
	}
	for _, door := range u.Doors {
		w.check(w.c.sees(w.actor, door.ID, viewMargin), "door %d was sent from out of view", door.ID)
	}
}

// hear checks that each event is news, and that together they tell the replica's state.
func (w *witness) hear() {
	for _, e := range w.events {
		w.hearOne(e)
	}
	w.events, w.heardAt = nil, w.down.newest
	held := w.AppendObjects(nil)
	w.check(len(held) == len(w.shown), "%d objects are held, and events tell of %d", len(held), len(w.shown))
	links := map[world.ID]facts{}
	for _, id := range held {
		state, _ := w.Object(id)
		now, shown := factsOf(state), w.shown[id]
		w.check(now.open == shown.open && now.bolted == shown.bolted && now.text == shown.text, "%+v is shown as %+v", state, shown)
		w.advance(id, now)
		if partner, linked := links[state.Link]; linked && state.Link != 0 {
			w.check(partner == now, "the doors of link %d disagree", state.Link)
		}
		links[state.Link] = now
	}
}

func (w *witness) hearOne(e world.Event) {
	if e.Request != 0 {
		w.check(w.asked[e.Request], "%+v answers no pending request", e)
		delete(w.asked, e.Request)
		return
	}
	before, known := w.shown[e.Target]
	w.check(known != (e.Kind == world.EventAppeared), "%+v, and known is %t", e, known)
	after := before
	switch e.Kind {
	case world.EventAppeared:
		w.check(w.c.lastSeen[e.Target] >= w.heardAt, "%d is back from removal", e.Target)
	case world.EventVanished:
		delete(w.shown, e.Target)
		return
	case world.EventDoorOpened, world.EventDoorClosed:
		after.open = e.Kind == world.EventDoorOpened
	case world.EventBolted, world.EventUnbolted:
		after.bolted = e.Kind == world.EventBolted
	case world.EventSignWritten:
		after.text = e.Text
	default:
		return
	}
	w.check(e.Immediate || after != before, "%+v came twice", e)
	w.shown[e.Target] = after
}

// advance checks that no field has gone back in the object's history.
func (w *witness) advance(id world.ID, now facts) {
	if w.reached[id] == nil {
		w.reached[id] = new([6]int)
	}
	for field, same := range [...]func(facts) bool{
		func(f facts) bool { return f.open == now.open },
		func(f facts) bool { return f.bolted == now.bolted },
		func(f facts) bool { return f.locked == now.locked },
		func(f facts) bool { return f.owner == now.owner },
		func(f facts) bool { return f.text == now.text },
		func(f facts) bool { return f.outfit == now.outfit },
	} {
		step := slices.IndexFunc(w.c.history[id][w.reached[id][field]:], same)
		w.check(step >= 0, "field %d of object %d went back", field, id)
		w.reached[id][field] += step
	}
}

func (w *witness) ask() {
	a, _ := w.c.Actor(w.actor)
	target, _ := w.Nearest(w.c.near(a.At, 10*world.Meter), 20*world.Meter)
	state, _ := w.Object(target)
	request := world.Request{Action: world.ActionToggle, Target: target, Open: !state.Open}
	switch {
	case state.Kind.HasText():
		request.Action, request.Text = world.ActionWrite, "request "+strconv.Itoa(w.c.serial)
	case state.Kind == world.Mannequin:
		request.Action, request.Outfit.Items[3] = world.ActionDress, uint32(w.c.serial)
	}
	w.c.serial++
	id, err := w.Submit(request)
	w.c.must(err)
	w.asked[id] = true
}

// requireConverged checks that the replica holds all it must, only what it may, and as the server does.
func (w *witness) requireConverged() {
	for _, id := range w.c.vehicles {
		vehicle, _ := w.c.Actor(id)
		w.c.must(w.PlaceVehicle(id, vehicle.At, vehicle.Yaw))
	}
	held := w.AppendObjects(nil)
	w.c.requireEqual(w.player, slices.DeleteFunc(w.c.AppendObjects(nil), func(id world.ID) bool {
		_, holds := slices.BinarySearch(held, id)
		return !w.c.sees(w.actor, id, 0) && (!holds || !w.c.sees(w.actor, id, viewMargin))
	}))

	lo, hi := world.Meters(-200, -10, -200), world.Meters(200, 10, 200)
	want, err := w.c.AppendSolids(nil, lo, hi)
	w.c.must(err)
	got, err := w.AppendSolids(nil, lo, hi)
	w.c.must(err)
	want = slices.DeleteFunc(want, func(s world.Solid) bool { return !slices.Contains(held, s.Object) })
	w.check(slices.Equal(want, got), "the solids are %v, not %v", got, want)
}

func (c *chaos) anyWeather() weather {
	if c.oneIn(5) {
		return weather{loss: 1}
	}
	return weather{c.random.Float64() / 2, c.random.Float64() / 3, c.random.IntN(10), c.random.IntN(12)}
}

// tick runs one tick. The server's state goes into the history before any packet is made of it.
func (c *chaos) tick(witnesses []*witness) {
	c.Step()
	c.remember()
	for _, w := range witnesses {
		c.transmit(w.player)
		c.exchange(w.player)
		w.hear()
	}
}

func TestReplicasKeepEveryGuaranteeOverRandomWorldsAndLinks(t *testing.T) {
	for seed := range *seeds {
		t.Run(strconv.FormatUint(seed, 10), func(t *testing.T) {
			c := newChaos(t, seed)
			link := world.Connection{Protocol: 1 + int(seed%2)}
			perfect, capped, eager, sparse := c.witness(world.Connection{Protocol: link.Protocol, Reliable: seed%3 == 0}), c.witness(link), c.witness(link), c.witness(link)
			all := []*witness{perfect, capped, eager, sparse}
			perfect.packets, capped.limit, eager.packets = 100, 800, 5
			for range 300 {
				c.stir()
				if c.oneIn(10) { // a packet made between commands and Step
					c.remember()
					c.transmit(eager.player)
				}
				if w := pick(c, all); c.oneIn(2) {
					w.ask()
				}
				if w := pick(c, all[1:]); c.oneIn(10) {
					w.weather = c.anyWeather()
				}
				sparse.packets = int(c.Tick()%5) / 4
				c.tick(all)
				perfect.requireConverged()
			}
			sparse.packets = 1
			windDown(c, all)
		})
	}
}

// windDown waits out the world's timers, and then wants every replica right and every link silent.
func windDown(c *chaos, all []*witness) {
	for _, w := range all[1:] {
		w.weather.loss = min(w.weather.loss, 0.5)
	}
	for quiet := 0; quiet < 300; quiet++ {
		require.Less(c.t, c.Tick(), world.Tick(2000), "the links never fall silent")
		c.tick(all)
		for _, w := range all {
			if len(w.sent) > 0 {
				quiet, w.sent = 0, nil
			}
		}
	}
	for _, w := range all {
		w.requireConverged()
		require.Empty(c.t, w.asked, "every request has its one answer")
	}
	for text, times := range c.written {
		require.Equal(c.t, 1, times, "%q applied more than once", text)
	}
}
