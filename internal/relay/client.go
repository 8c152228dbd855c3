package relay

import (
	"math"
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/internal/wire"
)

// never is a tick that does not come.
const never components.Tick = math.MaxInt64

// header is all that a tick reads of a client that has nothing to hear. Headers lie
// side by side in the roster, a cache line each.
type header struct {
	client        *Client // nil if the header is free
	id            uint32
	actorsVersion uint32           // as of which viewer is good
	viewer        *components.Body // nil once the actor is removed
	viewBounds    geom.Rect        // the view holds while the actor is in here
	lookAt        components.Tick  // when next to look for secrets
	overdueAt     components.Tick  // when next to give up a packet in flight
	protocol      wire.Protocol
	awake         bool // it may have something to be told
}

// Client is one connection. What a tick with one change reads comes first.
type Client struct {
	*header
	unread   [maxWatches / 64]uint64 // a bit for each watch with entries to read
	watches  []watch                 // of the view's regions, nearest first
	flights  flights
	reliable bool
	viewDue  bool // the view needs a packet even if nothing else does
	epoch    uint32
	traffic  traffic

	// The first room of flights.recent, so that it comes into the cache with the rest.
	firstFlights [4]flight

	viewSince uint64 // the first packet that has the present view
	actorSync *actorSync
	backlog   backlog
	migrants  []migrant // in order of id
	secrets   []secret  // in order of id
	pages     []pendingPage
	pending   queue[note]
	inbox     inbox

	view        wire.Area
	viewWidened bool // a packet has given a wider view, for the sake of a migrant
	setup       setupProgress
	lookedAt    components.Tick

	actor       components.ID
	user        *user
	placeInUser int
	class       components.Class
	who         components.Credentials
	access      map[components.ID]Access // of the objects in view of which it knows more than a stranger
}

func (r *Relay) newClient(a store.Actor, c Connection) *Client {
	widest := 2*r.store.Rules.ViewRegions + 2 // with the regions that linger
	client := &Client{
		actor: a.ID(), class: a.Body().Class, who: a.Credentials(),
		epoch: c.Epoch, reliable: c.Reliable, viewDue: true, viewSince: 1,
		header:  &header{protocol: max(wire.Protocol1, wire.Protocol(c.Protocol)), awake: true, viewBounds: nowhere(), lookAt: never, overdueAt: never},
		watches: make([]watch, 0, widest*widest),
		pages:   make([]pendingPage, 0, widest*widest),
		flights: flights{oldest: 1, window: minWindow, timeout: r.milliseconds(200)},
	}
	client.flights.recent.items = client.firstFlights[:0]
	client.flights.notes.reserve(2 * headroom)
	client.flights.pages.reserve(headroom)
	client.pending.reserve(headroom / 2)
	if client.extended() {
		client.migrants = make([]migrant, 0, headroom/4)
	}
	if r.settings.secretRange > 0 {
		client.secrets = make([]secret, 0, headroom/2)
	}
	if r.settings.hideOwners {
		client.access = make(map[components.ID]Access, headroom)
	}
	return client
}

func (client *Client) extended() bool { return client.protocol >= wire.Protocol2 }

// note names something that a client has been told, or is to be.
type note struct {
	id    components.ID
	span  wire.Span // of topicValues
	topic topic
}

// topic is what a note is about.
type topic uint8

const (
	topicMotion      topic = iota // of a door and those linked with it
	topicValues                   // of an object or an actor
	topicWhole                    // all of an object and those linked with it, or that it is gone
	topicSecret                   // whatever the client should hold of a secret
	topicActor                    // whatever it should hold of an actor
	topicPose                     // an actor's exact pose
	topicSetup                    // up to the offset in id, of the version whose low bits are in span
	topicCredentials              // of its own actor, with the keys from span.First up to span.Last
)

// covers reports whether looking n up says all that looking other up would.
func (n note) covers(other note) bool {
	if n.id != other.id {
		return false
	}
	if n.topic == topicWhole {
		return other.topic <= topicWhole
	}
	return n.topic == other.topic && n.span.First <= other.span.First && n.span.Last >= other.span.Last
}

// schedule has something looked up for a client. One with too much pending gets its whole view again instead.
func (client *Client) schedule(n note) {
	client.awake = true
	queued := client.pending.all()
	// Only a note of the same topic will do, since looking up a whole object can leave values for later.
	if slices.ContainsFunc(queued[max(0, len(queued)-headroom):], func(q note) bool { return q.topic == n.topic && q.covers(n) }) {
		return
	}
	if len(queued) < maxNotes+len(client.secrets) {
		client.pending.push(n)
		return
	}
	client.startOver()
}

// startOver schedules the whole view in place of the pending notes, and whatever pages will not put right.
func (client *Client) startOver() {
	client.pending.clear()
	client.scheduleCredentials()
	for i := range client.watches {
		client.schedulePage(wholePage(client.watches[i].cell), client.flights.sent)
	}
	for i := range client.migrants {
		client.pending.push(note{id: client.migrants[i].id, topic: topicWhole})
	}
	for i := range client.secrets {
		client.pending.push(note{id: client.secrets[i].id, topic: topicSecret})
	}
	if client.actorSync != nil {
		for i := range client.actorSync.peers {
			peer := &client.actorSync.peers[i]
			peer.due = peer.state != peerHidden
		}
	}
}
