package relay

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/internal/wire"
)

// Package world/replica tests what clients see. These tests are of what only the inside shows.

const eye components.ID = 1 << 30

// rig is a relay with one client, among doors 1 to n that share its region.
type rig struct {
	*Relay
	t      *testing.T
	id     uint32
	client *Client
	doors  int
}

func newRig(t *testing.T, doors int) *rig {
	s := store.New(store.Rules{TickRate: 50, RegionSize: 128 * components.Meter, ViewRegions: 1, MaxLinked: 8, RequestsPerTick: 8}, store.Server)
	r := &rig{Relay: New(s), t: t, doors: doors}
	for i := range doors {
		r.addDoor(components.ID(i + 1))
	}
	var actor store.ActorRecord
	actor.ID, actor.Radius = eye, 1
	s.InsertActor(&actor)
	var err error
	r.id, err = r.Connect(eye, Connection{})
	require.NoError(t, err)
	r.client = r.clients.headerOf(r.id).client
	return r
}

func (r *rig) addDoor(id components.ID) {
	r.store.Insert(&store.ObjectRecord{
		Identity:  components.Identity{ID: id, Kind: components.KindDoor},
		Placement: components.Placement{At: components.Vec{X: components.Length(id%100) * components.Meter}, Size: components.Vec{X: 1, Y: 1, Z: 1}},
		Collider:  components.Collider{Leaves: true},
	})
}

func (r *rig) flip(id components.ID) {
	o, _ := r.store.Object(id)
	o.Touch()
	o.Door().Open = !o.Door().Open
}

// flush stands in for the diff, where every change is a door's motion.
func (r *rig) flush() {
	for _, change := range r.Changes() {
		o, _ := r.store.Object(change.ID)
		r.Publish(o, NewMotion)
	}
	r.Flushed()
}

// counter is a tick's queue that only counts.
type counter int

func (*counter) Full() bool { return false }

func (c *counter) Add(components.ID, components.Request) (int, error) {
	*c++
	return 0, nil
}

// tick ends a tick and returns the client's next packet.
func (r *rig) tick() []byte {
	r.store.Tick++
	r.flush()
	r.Answer(func(int) components.Reason { return components.Allowed })
	r.EndTick()
	packet, err := r.Own.AppendPacket(nil, r.id, 0)
	require.NoError(r.t, err)
	return packet
}

// reply returns how many of its requests entered the tick.
func (r *rig) reply(reply wire.Reply) (entered int) {
	packet, _, _ := reply.Append(nil, 0, wire.MaxPacket)
	require.NoError(r.t, r.Own.Receive(r.id, packet, (*counter)(&entered)))
	return entered
}

func (r *rig) sync() {
	for len(r.tick()) > 0 {
		r.reply(wire.Reply{Ack: wire.Ack{Newest: r.client.flights.sent}})
	}
}

func (r *rig) decoded(packet []byte) *wire.Update {
	var u wire.Update
	require.NoError(r.t, u.Decode(packet, 0))
	return &u
}

func (r *rig) requireBounded() {
	client, f := r.client, &r.client.flights
	require.LessOrEqual(r.t, f.count(), uint64(maxWindow))
	require.LessOrEqual(r.t, f.recent.len(), maxWindow)
	require.LessOrEqual(r.t, cap(f.notes.items), 4*maxNotes)
	require.LessOrEqual(r.t, f.pages.len(), pageWindow*wire.DefaultPacket/5)
	require.LessOrEqual(r.t, cap(client.pending.items), 4*maxNotes)
	require.LessOrEqual(r.t, len(client.pages), 2*len(client.watches)+maxPageScraps)
	require.LessOrEqual(r.t, cap(client.inbox.answers.items), 4*wire.MaxRequests)
	for _, g := range r.regions {
		if g.journal != nil {
			require.LessOrEqual(r.t, len(g.journal.entries), 3*r.doors)
		}
	}
}

func TestMemoryIsBoundedWhateverAClientDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for name, behave := range map[string]func(r *rig){
		"never acks": func(*rig) {},
		"acks nonsense": func(r *rig) {
			r.reply(wire.Reply{Ack: wire.Ack{Newest: random.Uint64N(r.client.flights.sent + 1), Missed: random.Uint64()}})
		},
		"misses nearly all": func(r *rig) {
			if r.store.Tick%60 == 0 {
				r.reply(wire.Reply{Ack: wire.Ack{Newest: r.client.flights.sent, Missed: math.MaxUint64}})
			}
		},
		"floods": func(r *rig) {
			entered := 0
			for range 5 {
				var reply wire.Reply
				for i := range uint64(wire.MaxRequests) {
					reply.Requests = append(reply.Requests, wire.Request{Number: r.client.inbox.newest + 1 + i, Request: components.Request{Action: components.ActionToggle}})
				}
				entered += r.reply(reply)
			}
			require.Equal(r.t, 8, entered)
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, 400)
			for range 400 {
				for id := range components.ID(r.doors) {
					r.flip(id + 1)
				}
				r.tick()
				behave(r)
				r.requireBounded()
			}
		})
	}
}

func TestAClientWithTooMuchPendingGetsPagesInstead(t *testing.T) {
	r := newRig(t, 10)
	r.sync()
	for i := range components.ID(maxNotes + 1) {
		r.client.schedule(note{id: 1 + i})
	}
	r.client.awake = true
	u := r.decoded(r.tick())
	assert.Empty(t, u.Doors)
	assert.Len(t, u.Objects, 10)
	assert.Len(t, u.Pages, 9)
}

func TestScrapsOfPagesMergeOnceThereAreTooMany(t *testing.T) {
	r := newRig(t, 1)
	r.sync()
	for i := range components.ID(1000) {
		r.client.schedulePage(wire.Page{First: 10*i + 1, Last: 10*i + 2}, 0)
		r.requireBounded()
	}
	for i := range components.ID(1000) {
		assert.Condition(t, func() bool {
			for _, page := range r.client.pages {
				if page.First <= 10*i+1 && page.Last >= 10*i+2 {
					return true
				}
			}
			return false
		})
	}
}

func TestNothingIsKeptOfRegionsThatNobodyWatches(t *testing.T) {
	r := newRig(t, 10)
	r.sync()
	assert.Nil(t, r.regions[wire.Cell{}].journal)
	r.flip(1)
	r.flush()
	_, err := r.Disconnect(r.id)
	require.NoError(t, err)
	r.flip(2)
	r.EndTick()
	assert.Empty(t, r.regions)
	assert.Empty(t, r.Changes())
	assert.Len(t, r.spare.journals, 1)
}

func TestClientIDsWrapPastZeroAndThoseInUse(t *testing.T) {
	r := newRig(t, 0)
	r.clients.last = math.MaxUint32 - 1
	for _, want := range []uint32{math.MaxUint32, 2} {
		id, err := r.Connect(eye, Connection{})
		require.NoError(t, err)
		assert.Equal(t, want, id)
	}
}

func TestCountersCrossThirtyTwoBits(t *testing.T) {
	const start = 1<<32 - 5
	r := newRig(t, 3)
	r.sync()
	f, g := &r.client.flights, r.regions[wire.Cell{}]
	f.sent, f.acked, f.oldest = start, start, start+1
	g.base, g.head, r.store.Tick, r.client.inbox.newest = start, start, start, start
	for i := range r.client.watches {
		r.client.watches[i].read = r.client.watches[i].region.head
	}

	ack := wire.Ack{Newest: start}
	for i := range uint64(12) {
		// Each round door 1 changes twice, and door 2 in a packet that is lost.
		r.flip(2)
		r.tick()
		r.flip(1)
		r.flush()
		r.flip(1)
		u := r.decoded(r.tick())
		require.Len(t, u.Doors, 1)
		require.False(t, u.Doors[0].Motion(0).Open)
		ack.Apply(u.Number)
		request := wire.Request{Number: start + 1 + i, Request: components.Request{Action: components.ActionToggle}}
		require.Equal(t, 1, r.reply(wire.Reply{Ack: ack, Requests: []wire.Request{request}}))

		u = r.decoded(r.tick())
		require.Equal(t, []wire.Outcome{{Number: request.Number}}, u.Outcomes)
		require.Len(t, u.Doors, 1)
		require.Equal(t, components.ID(2), u.Doors[0].ID)
		ack.Apply(u.Number)
		r.reply(wire.Reply{Ack: ack})
		require.Empty(t, r.tick())
	}
}
