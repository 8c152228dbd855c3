package bench

import (
	"encoding/binary"
	"errors"
	"fmt"
	"time"

	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/world"
)

// sample is what one tick cost and did.
type sample struct {
	step, replicate time.Duration
	doorChanges     int
	bytes           int
}

// simulation is a game that can be timed: Latchkey or the baseline.
type simulation interface {
	tick() (sample, error)
}

// game is a host that drives a world through its public API.
type game struct {
	world   *world.World
	scene   scene
	inputs  *inputs
	open    []bool // by object, kept from events
	players []world.ID
	moves   []world.Vec
	clients []client
	events  []world.Event // of the last tick
	packet  []byte
	digest  uint64 // of every position and event so far, to compare two builds by
}

// client stands in for a replica, which would run on another machine. It
// acknowledges each packet a tick later, with the bytes that a replica sends.
type client struct {
	id     world.ClientID
	newest uint64
	ack    []byte // empty when none is due
}

const epoch = 1

func newGame(load workload) (*game, error) {
	w, err := world.New(world.Config{Rules: rulesOf(load)})
	if err != nil {
		return nil, err
	}
	g := &game{world: w, open: make([]bool, load.objects), moves: make([]world.Vec, load.players)}
	g.scene, g.inputs = newScene(load)
	if err := loadObjects(w, g.scene, load.objects); err != nil {
		return nil, err
	}
	for i, at := range g.inputs.steps {
		id, err := w.AddActor(world.Actor{At: world.Meters(at.x, 0, at.z), Player: world.PlayerID(firstSteamID + uint64(i))})
		if err != nil {
			return nil, err
		}
		g.players = append(g.players, id)
	}
	return g, g.connect(g.players[:load.clients]...)
}

func loadObjects(w *world.World, s scene, count int) error {
	batch := make([]world.Object, 0, 1024)
	for i := range count {
		if batch = append(batch, s.object(i)); len(batch) == cap(batch) || i == count-1 {
			if _, err := w.Load(batch...); err != nil {
				return err
			}
			batch = batch[:0]
		}
	}
	return nil
}

func (g *game) connect(actors ...world.ID) error {
	for _, actor := range actors {
		id, err := g.world.Connect(actor, world.Connection{Epoch: epoch})
		if err != nil {
			return err
		}
		g.clients = append(g.clients, client{id: id, ack: make([]byte, 0, 32)})
	}
	return nil
}

func (g *game) position(player int) step {
	state, _ := g.world.Actor(g.players[player])
	g.note(uint64(state.At.X), uint64(state.At.Z))
	return step{state.At.X.Meters(), state.At.Z.Meters()}
}

func (g *game) note(results ...uint64) {
	for _, result := range results {
		g.digest = store.Mix(g.digest ^ result)
	}
}

func (g *game) isOpen(door int) bool { return g.open[door] }

func (g *game) tick() (sample, error) { return g.tickWith(g.replicate) }

func (g *game) tickWith(replicate func() (bytes int, err error)) (s sample, err error) {
	g.inputs.next(g.scene, g)
	for i, to := range g.inputs.steps {
		g.moves[i] = world.Meters(to.x, 0, to.z)
	}

	start := time.Now()
	stepErr := g.step()
	stepped := time.Now()
	s.bytes, err = replicate()
	s.step, s.replicate = stepped.Sub(start), time.Since(stepped)

	for _, e := range g.events {
		g.note(uint64(e.Kind), uint64(e.Target), uint64(e.Actor), uint64(e.Reason))
		if e.Kind == world.EventDoorOpened || e.Kind == world.EventDoorClosed {
			g.open[e.Target-1] = e.Kind == world.EventDoorOpened
			s.doorChanges++
		}
	}
	return s, errors.Join(stepErr, err)
}

func (g *game) step() error {
	for i, to := range g.moves {
		if err := g.world.Move(g.players[i], to); err != nil {
			return err
		}
	}
	for _, t := range g.inputs.toggles {
		if err := g.world.Toggle(g.players[t.player], world.ID(t.door+1), t.open); err != nil {
			return err
		}
	}
	g.events = g.world.Step()
	return nil
}

func (g *game) replicate() (bytes int, err error) { return serve(g.world, g.clients, &g.packet) }

// server is a world, or one of its packet tasks.
type server interface {
	Receive(world.ClientID, []byte) error
	AppendPacket(dst []byte, client world.ClientID, maxBytes int) ([]byte, error)
}

// serve takes each client's acknowledgement and builds its packet.
func serve(s server, clients []client, packet *[]byte) (bytes int, err error) {
	for i := range clients {
		c := &clients[i]
		if len(c.ack) > 0 {
			if err := s.Receive(c.id, c.ack); err != nil {
				return 0, err
			}
		}
		if *packet, err = s.AppendPacket((*packet)[:0], c.id, 0); err != nil {
			return 0, err
		}
		bytes += len(*packet)
		c.acknowledge(*packet)
	}
	return bytes, nil
}

// acknowledge answers a packet on a link that loses nothing. See docs/protocol.md.
func (c *client) acknowledge(packet []byte) {
	const clientVersion, noneMissed, noRequests = 0x81, 0, 0
	if c.ack = c.ack[:0]; len(packet) > 0 {
		c.newest++
		c.ack = binary.LittleEndian.AppendUint32(append(c.ack, clientVersion), epoch)
		c.ack = append(binary.AppendUvarint(c.ack, c.newest), noneMissed, noRequests)
	}
}

// warmUp runs until the first sync is over, and then until timers and buffers are at their steady size.
func (g *game) warmUp() error {
	if _, _, err := g.drain(); err != nil {
		return err
	}
	return warmUp(g)
}

// drain steps a still world until no client is owed anything.
func (g *game) drain() (ticks, bytes int, err error) {
	const patience = 100_000
	for ; ticks < patience; ticks++ {
		g.world.Step()
		sent, err := g.replicate()
		if err != nil || sent == 0 {
			return ticks, bytes, err
		}
		bytes += sent
	}
	return ticks, bytes, fmt.Errorf("clients were still being sent packets after %d still ticks", ticks)
}
