package replica_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/wire"
	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/replica"
)

// memo is a component whose text starts with its visibility, so that a packet shows what it should not have.
type memo struct {
	Text string `latchkey:"max=700"`
}

// disclosure is chaos with components, guests, credentials and changes of rules, for clients of protocol 2.
type disclosure struct {
	*chaos
	state      *server.State
	components []*world.Component[memo]
	visibility []world.Visibility
	clients    []*player
}

func newDisclosure(t *testing.T, seed uint64) *disclosure {
	d := &disclosure{chaos: newChaos(t, seed)}
	d.state = (*server.Handle)(d.World).State()
	d.harden(seed%4 < 2)
	for range 4 {
		d.register()
	}
	for i := range 4 {
		actor := d.actor(world.Actor{At: d.near(world.Vec{}, halfWorld)})
		p := d.connectBy(actor, world.Connection{Protocol: 2, Actors: i%2 == 0, Reliable: i == 0 && seed%3 == 0})
		p.onPacket, d.clients = func(packet []byte) { d.inspect(p, packet) }, append(d.clients, p)
	}
	d.clients[0].packets, d.clients[1].limit, d.clients[2].limit = 100, 800, 800
	return d
}

func (d *disclosure) harden(on bool) {
	rules := d.Rules()
	if rules.HideOwners, rules.SecretRange = on, 0; on {
		rules.SecretRange = 20 * world.Meter
	}
	d.must(d.SetRules(rules))
}

func (d *disclosure) register() {
	i := len(d.components)
	component, err := world.Register[memo](d.World, fmt.Sprint("memo", i), world.Visibility(i%4))
	d.must(err)
	d.components, d.visibility = append(d.components, component), append(d.visibility, world.Visibility(i%4))
}

func (d *disclosure) stirMore() {
	objects := d.AppendObjects(nil)
	few := func() int { return d.random.IntN(3) }
	for range pick(d.chaos, []int{0, 1, 2, 10}) {
		id, i := pick(d.chaos, slices.Concat(objects[:min(60, len(objects))], d.AppendActors(nil))), d.random.IntN(len(d.components))
		d.serial++
		switch d.random.IntN(12) { // many are refused
		case 0:
			_ = d.components[i].Remove(id)
		case 1:
			_ = d.Transfer(id, world.PlayerID(few()), world.GroupID(few()))
		case 2:
			_ = pick(d.chaos, []func(world.ID, world.PlayerID) error{d.Grant, d.Revoke})(id, world.PlayerID(few()))
		case 3:
			_ = pick(d.chaos, []func(world.ID) error{d.Lock, d.Lock, d.Unlock, d.Kill, d.Revive})(id)
		case 4:
			_ = d.SetSecret(id, d.oneIn(2))
		case 5:
			who := world.Credentials{Player: world.PlayerID(few()), Group: world.GroupID(few()), Admin: d.oneIn(8), Keys: []string{strings.Repeat("k", 127+few()%2)}}
			_ = d.SetCredentials(pick(d.chaos, d.clients).actor, who)
		case 6:
			_, _ = d.Spawn(world.Object{Kind: world.Fixture, At: d.near(world.Vec{}, halfWorld), ID: world.ID(d.serial % 500)})
		default:
			_ = d.components[i].Set(id, memo{fmt.Sprint(d.visibility[i], " ", d.serial, strings.Repeat("x", pick(d.chaos, []int{0, 0, 0, 40, 680})))})
		}
	}
	switch d.random.IntN(300) {
	case 0, 1:
		d.register()
	case 2:
		d.harden(!d.Rules().HideOwners)
	}
}

func (d *disclosure) manages(p *player, id world.ID) bool {
	who, _ := d.Actor(p.actor)
	o, _ := d.Object(id)
	return who.Admin || who.Player != 0 && who.Player == o.Owner || who.Group != 0 && who.Group == o.Group
}

func (d *disclosure) maySee(p *player, id world.ID, visibility string) bool {
	who, _ := d.Actor(p.actor)
	_, isActor := d.Actor(id)
	switch {
	case visibility == "all" || visibility == "none":
		return visibility == "all"
	case isActor:
		return id == p.actor
	case visibility == "passers":
		return d.Passes(id, who.Credentials) || d.state.Rules.Singleplayer
	}
	return d.manages(p, id)
}

// hidden reports whether an object is a secret that a player does not see now.
func (d *disclosure) hidden(p *player, id world.ID) bool {
	o, exists := d.state.Object(id)
	viewer, _ := d.Actor(p.actor)
	secret, seen := false, false
	for i := 0; exists && i < len(o.Group()); i++ {
		member := o.Group()[i]
		way := member.Placement().At.Sub(viewer.At)
		near := way.X.Meters()*way.X.Meters()+way.Y.Meters()*way.Y.Meters()+way.Z.Meters()*way.Z.Meters() <= 400.0000001
		secret, seen = secret || member.IsSecret(), seen || near && d.state.Query.Sees(&viewer.Body, member)
	}
	return d.state.Rules.SecretRange > 0 && secret && !seen
}

// inspect checks that a packet has nothing that its client may not know at that moment.
func (d *disclosure) inspect(p *player, packet []byte) {
	var u wire.Update
	d.must(u.Decode(packet, p.epoch))
	fail := func(what string, id world.ID) {
		d.t.Fatalf("tick %d: client %d is sent %s %d", d.Tick(), p.client, what, id)
	}
	for i := range u.Objects {
		if o := &u.Objects[i]; d.hidden(p, o.ID) {
			fail("the secret", o.ID)
		} else if d.state.Rules.HideOwners && !d.manages(p, o.ID) && (o.Lock.Owner != 0 || o.Lock.Group != 0) {
			fail("the owner of", o.ID)
		}
	}
	for _, door := range u.Doors {
		if d.hidden(p, door.ID) {
			fail("the motion of the secret", door.ID)
		}
	}
	for _, values := range u.Values {
		for _, v := range values.List {
			for _, visibility := range []string{"none", "all", "passers", "managers"} {
				if strings.Contains(string(v.Bytes), visibility+" ") && (d.hidden(p, values.ID) || !d.maySee(p, values.ID, visibility)) {
					fail("a component for "+visibility+" of", values.ID)
				}
			}
		}
	}
}

func (d *disclosure) requireComponents(p *player, id world.ID) {
	for i, component := range d.components {
		bound, err := replica.Bind[memo](p.Replica, fmt.Sprint("memo", i))
		d.must(err)
		want, _ := component.Get(id)
		if !d.maySee(p, id, d.visibility[i].String()) {
			want = memo{}
		}
		if got, _ := bound.Get(id); got != want {
			d.t.Fatalf("tick %d: client %d has memo%d of %d as %.20q, not %.20q", d.Tick(), p.client, i, id, got.Text, want.Text)
		}
	}
}

// requireConverged checks a client after a still spell.
func (d *disclosure) requireConverged(p *player) {
	who, _ := d.Actor(p.actor)
	for _, id := range d.AppendObjects(nil) {
		want, exists := d.public(id)
		got, held := p.Object(id)
		if !held {
			require.False(d.t, d.sees(p.actor, id, 0) && !d.hidden(p, id), "client %d lacks %+v", p.client, want)
			continue
		}
		require.True(d.t, exists && d.sees(p.actor, id, viewMargin) && !d.hidden(p, id), "client %d holds %+v", p.client, want)
		if d.state.Rules.HideOwners && !d.manages(p, id) {
			want.Owner, want.Group = 0, 0
		}
		if want.Mount.Vehicle != 0 && p.Self() == 0 {
			want.At, want.Yaw = world.Vec{}, 0
		}
		if got != want {
			require.Equal(d.t, want, got, "client %d", p.client)
		}
		d.requireComponents(p, id)
		if want.Kind == world.Storage && !want.Automatic {
			asked := world.Request{Action: world.ActionOpenStorage, Target: id}
			as := world.Actor{At: got.At, Player: who.Player, Group: who.Group, Admin: who.Admin, Keys: who.Keys}
			if reason := p.Can(as, asked); reason == world.Allowed || reason == world.ReasonLocked {
				require.Equal(d.t, d.maySee(p, id, "passers"), reason == world.Allowed, "client %d, %+v", p.client, want)
			}
		}
	}
	for _, id := range p.AppendObjects(nil) {
		require.True(d.t, d.state.Has(id), "client %d holds the removed object %d", p.client, id)
	}
	d.requireActors(p)
}

func (d *disclosure) requireActors(p *player) {
	who, _ := d.Actor(p.actor)
	for _, id := range p.AppendActors(nil) {
		want, _ := d.Actor(id)
		got, _ := p.Actor(id)
		require.Equal(d.t, want.Body, got.Body, "client %d", p.client)
		d.requireComponents(p, id)
	}
	for _, id := range d.AppendActors(nil) {
		other, _ := d.Actor(id)
		way := other.At.Sub(who.At)
		if _, held := p.Actor(id); !held && p.Self() != 0 && max(way.X, -way.X, way.Z, -way.Z) < regionSize {
			require.False(d.t, d.state.Rules.SecretRange == 0 || d.state.Query.SeesBody(&who.Body, &other.Body), "client %d lacks actor %d", p.client, id)
		}
	}
}

func (d *disclosure) storm(ticks int) {
	for range ticks {
		d.stir()
		d.stirMore()
		if d.oneIn(10) {
			pick(d.chaos, d.clients[1:]).weather = d.anyWeather()
		}
		if d.oneIn(10) { // a packet made between commands and Step
			d.transmit(d.clients[3])
			d.stirMore()
		}
		d.clients[2].packets = int(d.Tick()%3) / 2
		d.run(1)
	}
}

func TestClientsConvergeOnWhatTheyMaySeeAndAreSentNoMore(t *testing.T) {
	for seed := range *seeds / 2 {
		t.Run(strconv.FormatUint(seed, 10), func(t *testing.T) {
			d := newDisclosure(t, seed)
			for range 2 {
				d.storm(120)
				for _, p := range d.clients {
					p.weather.loss, p.packets = min(p.weather.loss, 0.2), max(p.packets, 2)
				}
				d.run(450)
				for _, p := range d.clients {
					d.requireConverged(p)
				}
			}
		})
	}
}

func TestAClientOfProtocol1IsSentNothingNew(t *testing.T) {
	g := newGame(t, world.Config{Rules: world.HardenedRules()})
	label, err := world.Register[memo](g.World, "label", world.VisibleToAll)
	g.must(err)
	g.vault()
	sign := g.spawn(world.Object{Kind: world.Sign, At: world.Meters(0, 1, 1), With: []world.Value{label.Value(memo{"first"})}})
	g.spawn(world.Object{Kind: world.Fixture, At: world.Meters(5, 0, -5)})
	p := g.join(0, -2)
	g.settle()
	g.requireEqual(p, g.AppendObjects(nil)[:sign])

	fixture := g.spawn(world.Object{Kind: world.Fixture, At: world.Meters(6, 0, -5)})
	g.run(1)
	g.must(label.Set(sign, memo{"second"}))
	g.must(g.Lock(fixture))
	g.run(1)
	g.must(g.Remove(fixture))
	g.run(100)
	assert.Empty(t, p.sent)

	p.submit(t, write(sign, "through the door"))
	g.run(3)
	assert.Equal(t, []string{"denied 8 vetoed"}, p.told())
}

func TestAManifestOfManyPacketsArrivesBeforeItsValues(t *testing.T) {
	g := newGame(t, world.Config{})
	door := g.door(0, 0)
	p := g.connectBy(g.actor(world.Actor{}), world.Connection{Protocol: 2})
	p.weather, p.limit = weather{loss: 0.3, duplicate: 0.1, latency: 3, jitter: 3}, 800
	for i := range 100 {
		component, err := world.Register[memo](g.World, fmt.Sprint(strings.Repeat("long", 10), i), world.VisibleToAll)
		g.must(err)
		g.must(component.Set(door, memo{strings.Repeat("v", 6*i)}))
		g.run(i % 10 / 9 * 20)
	}
	g.ticksUntil(2000, func() {}, func() bool { return len(p.Fields(door)) == 100 })
	g.run(300)
	p.sent = nil
	g.run(300)
	assert.Empty(t, p.sent)
	assert.Equal(t, 100, count(p.events, world.EventComponentAdded))
	assert.Zero(t, count(p.events, world.EventComponentRemoved))
}

func TestAComponentThatAnUpdateHidesIsTakenBack(t *testing.T) {
	g := newGame(t, world.Config{})
	door := g.door(0, 0)
	p := g.connectBy(g.actor(world.Actor{}), world.Connection{Protocol: 2})
	for _, visibility := range []world.Visibility{world.VisibleToAll, world.VisibleToNone, world.VisibleToPassers, world.VisibleToManagers} {
		first, err := world.Register[memo](g.World, "first", visibility)
		g.must(err)
		second, err := world.Register[memo](g.World, "second", world.VisibleToAll)
		g.must(err)
		g.must(first.Set(door, memo{"1"}))
		g.must(second.Set(door, memo{"2"}))
		g.run(5)
		want := []replica.Field{{Name: "first.text", Value: `"1"`}, {Name: "second.text", Value: `"2"`}}
		if visibility == world.VisibleToNone || visibility == world.VisibleToManagers {
			want = want[1:]
		}
		assert.Equal(t, want, p.Fields(door), visibility)
	}
}
