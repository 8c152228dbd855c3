package replica_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/latchkey/latchkey/world"
)

// A small world of small regions, so that borders are crossed all the time.
const (
	regionSize = 16 * world.Meter
	viewMargin = 3 * world.Meter
	halfWorld  = 48 * world.Meter
)

// chaos does random things to a world, and keeps the history that replicas are held to.
type chaos struct {
	*game
	vehicles []world.ID
	serial   int // makes every owner, text and outfit new
	history  map[world.ID][]facts
	lastSeen map[world.ID]world.Tick
	written  map[string]int // how often each text has got as far as the hook
}

// facts are what events tell of an object.
type facts struct {
	open, bolted, locked bool
	owner                world.PlayerID
	text                 string
	outfit               world.Outfit
}

func factsOf(s world.ObjectState) facts {
	return facts{s.Open, s.Bolted, s.Locked, s.Owner, s.Text, s.Outfit}
}

func newChaos(t *testing.T, seed uint64) *chaos {
	rules := world.DefaultRules()
	rules.RegionSize, rules.ViewRegions, rules.ViewMargin = regionSize, 1, viewMargin
	c := &chaos{history: map[world.ID][]facts{}, lastSeen: map[world.ID]world.Tick{}, written: map[string]int{}}
	c.game = newGame(t, world.Config{Rules: rules, Singleplayer: seed%2 == 0, Hooks: world.Hooks{
		Write: func(a world.Attempt) (string, bool) {
			c.written[a.Text]++
			return a.Text, true
		},
	}})
	c.random = rand.New(rand.NewPCG(seed, 7))
	for range 3 {
		c.vehicles = append(c.vehicles, c.actor(world.Actor{Class: world.Vehicle, At: c.near(world.Vec{}, halfWorld)}))
	}
	for range 20 + c.random.IntN(200) {
		c.build()
	}
	c.remember()
	return c
}

func (c *chaos) oneIn(n int) bool { return c.random.IntN(n) == 0 }

func pick[T any](c *chaos, from []T) T { return from[c.random.IntN(len(from))] }

func (c *chaos) near(at world.Vec, within world.Length) world.Vec {
	step := func(from world.Length) world.Length {
		return max(-halfWorld, min(halfWorld, from+world.Length(c.random.IntN(int(2*within)))-within))
	}
	return world.Vec{X: step(at.X), Z: step(at.Z)}
}

func (c *chaos) text() string {
	c.serial++
	return strconv.Itoa(c.serial) + strings.Repeat("x", pick(c, []int{0, 10, 220}))
}

func (c *chaos) build() {
	o := world.Object{
		Kind: world.Kind(1 + c.random.IntN(11)), Type: c.random.Uint32N(3),
		At: c.near(world.Vec{}, halfWorld), Yaw: world.Angle(c.random.IntN(1 << 16)),
	}
	if c.oneIn(6) {
		o.Mount, o.At = pick(c, c.vehicles), c.near(world.Vec{}, 20*world.Meter)
	}
	if c.oneIn(4) {
		o.ID = world.ID(c.random.Uint32() >> c.random.IntN(18))
	}
	switch {
	case o.Kind == world.Wall:
		o.Size = world.Meters(pick(c, []float64{3, 15, 50}), 3, 0.3)
	case o.Kind.IsDoor():
		o.Open, o.Double, o.Swing = c.oneIn(2), c.oneIn(3), pick(c, []time.Duration{0, 0, world.Instant, time.Second})
	case o.Kind.HasText():
		o.Text = c.text()
	}
	if o.Kind.Usable() {
		o.Locked, o.Key = c.oneIn(4), pick(c, []string{"", "", strings.Repeat("k", 128)})
	}
	if _, err := c.Spawn(o); err != nil && o.ID == 0 { // a chosen id may be taken
		c.must(err)
	}
}

// link adds doors to one, for as long as the rules let it.
func (c *chaos) link(to world.ObjectState) {
	at := to.At
	if to.Mount.Vehicle != 0 {
		at = to.Mount.At
	}
	for range 1 + c.random.IntN(7) {
		_, _ = c.Spawn(world.Object{
			Kind: world.Door, Link: to.ID, At: c.near(at, 10*world.Meter), Mount: to.Mount.Vehicle,
			Open: to.Open, Bolted: to.Bolted, Locked: to.Locked, Owner: to.Owner, Group: to.Group, Key: to.Key,
		})
	}
}

// command gives one host command. Many are refused, which is part of the test.
func (c *chaos) command(ids []world.ID) {
	id := pick(c, ids)
	c.serial++
	switch state, _ := c.Object(id); c.random.IntN(16) {
	case 0:
		_ = c.Bolt(id, c.oneIn(2))
	case 1, 2:
		_ = c.Unbolt(id)
	case 3:
		_ = pick(c, []func(world.ID) error{c.Lock, c.Unlock, c.Arm, c.Disarm})(id)
	case 4:
		_ = c.Transfer(id, world.PlayerID(c.serial)<<40, world.GroupID(c.serial))
	case 5:
		_ = c.SetText(id, c.text())
	case 6:
		_ = c.SetCode(id, pick(c, []string{"", "", "", "the code"}))
	case 7, 8:
		_ = c.Remove(id)
	case 9:
		c.build()
	case 10:
		if state.Kind.IsDoor() {
			c.link(state)
		}
	default:
		_ = pick(c, []func(world.ID) error{c.Open, c.Close})(id)
	}
}

// stir makes one tick's worth of trouble.
func (c *chaos) stir() {
	ids := c.AppendObjects(nil)
	for range pick(c, []int{0, 0, 1, 2, 3, 12}) {
		if len(ids) > 0 {
			c.command(ids)
		}
	}
	for _, id := range c.AppendActors(nil) {
		a, _ := c.Actor(id)
		c.must(c.Place(id, c.near(a.At, pick(c, append(slices.Repeat([]world.Length{world.Meter}, 40), 2*halfWorld)))))
		c.must(c.Turn(id, a.Yaw+100))
	}
	if c.oneIn(150) {
		c.must(c.Remove(c.vehicles[0]))
		c.vehicles = append(c.vehicles[1:], c.actor(world.Actor{Class: world.Vehicle}))
	}
}

// remember adds the server's present state to the history.
func (c *chaos) remember() {
	for _, id := range c.AppendObjects(nil) {
		state, _ := c.Object(id)
		c.lastSeen[id] = c.Tick()
		if past := c.history[id]; len(past) == 0 || past[len(past)-1] != factsOf(state) {
			c.history[id] = append(past, factsOf(state))
		}
	}
}

// sees reports whether an object is within one region of an actor's own, had the
// actor stood up to a margin away.
func (c *chaos) sees(actor, id world.ID, margin world.Length) bool {
	state, exists := c.Object(id)
	lo, hi := state.At, state.At
	switch {
	case !exists:
		return false
	case state.Mount.Vehicle != 0:
		vehicle, _ := c.Actor(state.Mount.Vehicle)
		lo, hi = vehicle.At, vehicle.At
	case state.Link != 0:
		first, _ := c.Object(state.Link)
		lo, hi = first.At, first.At
	case state.Size.X > regionSize && margin > 0: // a long wall may be seen as far as it could reach
		reach := world.Vec{X: state.Size.X/2 + world.Meter, Z: state.Size.X/2 + world.Meter}
		lo, hi = lo.Sub(reach), hi.Add(reach)
	}
	a, _ := c.Actor(actor)
	region := func(x world.Length) world.Length { return (x + 100*regionSize) / regionSize }
	within := func(lo, hi, eye world.Length) bool {
		return region(hi) >= region(eye-margin)-1 && region(lo) <= region(eye+margin)+1
	}
	return within(lo.X, hi.X, a.At.X) && within(lo.Z, hi.Z, a.At.Z)
}
