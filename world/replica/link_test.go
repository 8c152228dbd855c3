package replica_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/replica"
)

// weather is how a link treats packets, in both directions. The zero value is perfect.
type weather struct {
	loss, duplicate float64
	latency, jitter int // ticks
}

type parcel struct {
	made, due world.Tick
	data      []byte
}

// pipe is one direction of a link.
type pipe struct {
	parcels []parcel
	newest  world.Tick // when the newest parcel delivered was made
}

func (p *pipe) send(data []byte, now world.Tick, w weather, random *rand.Rand) {
	for again := len(data) > 0; again; again = random.Float64() < w.duplicate {
		if random.Float64() >= w.loss {
			p.parcels = append(p.parcels, parcel{now, now + world.Tick(w.latency+random.IntN(w.jitter+1)), data})
		}
	}
}

func (p *pipe) deliver(now world.Tick, receive func([]byte)) {
	slices.SortStableFunc(p.parcels, func(a, b parcel) int { return cmp.Compare(a.due, b.due) })
	for len(p.parcels) > 0 && p.parcels[0].due <= now {
		receive(p.parcels[0].data)
		p.newest, p.parcels = max(p.newest, p.parcels[0].made), p.parcels[1:]
	}
}

// game is a world with clients on simulated links.
type game struct {
	*world.World
	t       testing.TB
	random  *rand.Rand
	players []*player
	events  []world.Event // the server's, from the start
}

type player struct {
	*replica.Replica
	actor   world.ID
	client  world.ClientID
	epoch   uint32
	weather weather
	limit   int // on the server's packets
	packets int // how many to ask for in a tick

	down, up pipe
	sent     [][]byte      // by the server, from the start
	events   []world.Event // not yet read by told
	onPacket func([]byte)  // sees each packet as the server makes it
	onStep   func()        // follows each Step of the replica
}

func newGame(t testing.TB, config world.Config) *game {
	w, err := world.New(config)
	require.NoError(t, err)
	return &game{World: w, t: t, random: rand.New(rand.NewPCG(1, 2))}
}

func (g *game) must(err error) {
	if err != nil {
		g.t.Helper()
		require.NoError(g.t, err)
	}
}

func (g *game) spawn(o world.Object) world.ID {
	g.t.Helper()
	id, err := g.Spawn(o)
	g.must(err)
	return id
}

func (g *game) door(x, z float64) world.ID {
	return g.spawn(world.Object{Kind: world.Door, At: world.Meters(x, 0, z)})
}

// doors loads a square of doors, row by row from a corner.
func (g *game) doors(side int, corner, spacing float64) []world.ID {
	objects := make([]world.Object, side*side)
	for i := range objects {
		objects[i] = world.Object{Kind: world.Door, At: world.Meters(corner+spacing*float64(i%side), 0, corner+spacing*float64(i/side))}
	}
	ids, err := g.Load(objects...)
	g.must(err)
	return ids
}

func (g *game) actor(a world.Actor) world.ID {
	g.t.Helper()
	id, err := g.AddActor(a)
	g.must(err)
	return id
}

// join adds a player at a place, with a client on a perfect link.
func (g *game) join(x, z float64) *player {
	return g.connect(g.actor(world.Actor{At: world.Meters(x, 0, z)}), false)
}

func (g *game) connect(actor world.ID, reliable bool) *player {
	return g.connectBy(actor, world.Connection{Reliable: reliable})
}

// enter adds an actor that may walk at 5 m/s, with a client of protocol 2 that is sent actors.
func (g *game) enter(a world.Actor) *player {
	p := g.connectBy(g.actor(a), world.Connection{Protocol: 2, Actors: true})
	g.must(g.SetSpeedLimit(p.actor, world.Speed{Ground: 5 * world.Meter}))
	return p
}

func (g *game) connectBy(actor world.ID, connection world.Connection) *player {
	p := &player{actor: actor, epoch: uint32(len(g.players) + 1), packets: 1}
	connection.Epoch = p.epoch
	var err error
	p.client, err = g.Connect(actor, connection)
	g.must(err)
	p.Replica, err = replica.New(replica.Config{Epoch: p.epoch, Reliable: connection.Reliable})
	g.must(err)
	g.players = append(g.players, p)
	return p
}

func (g *game) run(ticks int) {
	for range ticks {
		g.events = append(g.events, g.Step()...)
		for _, p := range g.players {
			g.transmit(p)
			g.exchange(p)
		}
	}
}

func (g *game) transmit(p *player) {
	for range p.packets {
		packet, err := g.AppendPacket(nil, p.client, p.limit)
		if g.must(err); len(packet) == 0 {
			return
		}
		if len(packet) > cmp.Or(p.limit, 1200) {
			g.t.Fatalf("a packet of %d bytes is over the cap", len(packet))
		}
		if p.sent = append(p.sent, packet); p.onPacket != nil {
			p.onPacket(packet)
		}
		p.down.send(packet, g.Tick(), p.weather, g.random)
	}
}

func (g *game) exchange(p *player) {
	p.down.deliver(g.Tick(), func(packet []byte) { g.must(p.Receive(packet)) })
	p.events = append(p.events, p.Step()...)
	if p.onStep != nil {
		p.onStep()
	}
	packet, err := p.AppendPacket(nil, 0)
	g.must(err)
	p.up.send(packet, g.Tick(), p.weather, g.random)
	p.up.deliver(g.Tick(), func(packet []byte) { g.must(g.Receive(p.client, packet)) })
}

// settle runs until joins are over on a perfect link, and forgets the events so far.
func (g *game) settle() {
	for busy := true; busy; {
		busy = false
		g.run(1)
		for _, p := range g.players {
			busy = busy || len(p.sent) > 0
			p.sent, p.events = nil, nil
		}
	}
}

// told returns a player's events since the last call, as "door_opened 3", with a "!" if immediate.
func (p *player) told() []string {
	var lines []string
	for _, e := range p.events {
		line := fmt.Sprintf("%v %d %s", e.Kind, e.Target, e.Text)
		if e.Reason != world.Allowed {
			line = fmt.Sprintf("%v %d %s", e.Kind, e.Target, p.ReasonName(e.Reason))
		}
		if e.Predicted {
			line += "predicted"
		}
		if e.Destroyed {
			line += "destroyed"
		}
		if line = strings.TrimSpace(line); e.Immediate {
			line += "!"
		}
		lines = append(lines, line)
	}
	p.events = nil
	return lines
}

// count returns how many events are of a kind.
func count(events []world.Event, kind world.EventKind) (n int) {
	for _, e := range events {
		if e.Kind == kind {
			n++
		}
	}
	return n
}

// public returns an object's state on the server without what clients are not told.
func (g *game) public(id world.ID) (world.ObjectState, bool) {
	state, ok := g.Object(id)
	state.Occupants, state.Holder, state.Armed = 0, 0, false
	return state, ok
}

// requireEqual checks that a player holds exactly these objects, as the server has them.
func (g *game) requireEqual(p *player, ids []world.ID) {
	g.t.Helper()
	if held := p.AppendObjects(nil); !slices.Equal(ids, held) {
		require.Equal(g.t, ids, held, "tick %d", g.Tick())
	}
	for _, id := range ids {
		want, _ := g.public(id)
		if got, _ := p.Object(id); got != want {
			require.Equal(g.t, want, got, "tick %d", g.Tick())
		}
	}
}
