package replica_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/world"
)

func TestAClientLearnsItsOwnCredentialsUnderAnyWeather(t *testing.T) {
	g := newGame(t, world.Config{})
	p := g.connectBy(g.actor(world.Actor{Player: 7, Tags: []string{"untold"}}), world.Connection{Protocol: 2})
	p.weather, p.limit = weather{loss: 0.3, duplicate: 0.1, latency: 3, jitter: 4}, 800
	for round, count := range []int{1, 4096, 2, 300, 0} {
		who := world.Credentials{Player: 7, Group: world.GroupID(round), Admin: round%2 == 1}
		for i := range count {
			who.Keys = append(who.Keys, fmt.Sprintf("%d-%0*d", round, 1+i%126, i))
		}
		g.must(g.SetCredentials(p.actor, world.Credentials{Group: 99, Keys: []string{"overtaken", "soon"}}))
		g.run(2)
		g.must(g.SetCredentials(p.actor, who))
		g.run(150 + count/2)
		require.Equal(t, world.Actor{Player: 7, Group: who.Group, Admin: who.Admin, Keys: who.Keys}, p.Me(), "%d keys", count)
	}
}

func TestAGroupsAndAKeysDoorsAreForeseenToOpen(t *testing.T) {
	g := newGame(t, world.Config{Rules: world.HardenedRules()})
	door := g.spawn(world.Object{Kind: world.Door, At: world.Meters(3, 0, 0), Locked: true, Key: "brass"})
	g.spawn(world.Object{Kind: world.Slider, At: world.Meters(0, 0, 3), Locked: true, Group: 4, Swing: world.Instant})
	g.spawn(world.Object{Kind: world.Slider, At: world.Meters(0, 0, 9), Locked: true, Key: "brass", Swing: world.Instant})
	p := g.enter(world.Actor{Player: 7, Group: 4, Keys: []string{"brass"}})
	p.weather.latency = 15
	g.run(100)
	assert.Equal(t, world.Allowed, p.Can(p.Me(), toggle(door, true)))
	p.onStep = func() { g.must(p.Move(world.Meters(0, 0, 0.1), 0)) }
	g.run(120)
	assert.Equal(t, world.Meters(0, 0, 12), p.Me().At)
	assert.Zero(t, count(p.events, world.EventCorrected))
}

func TestAnOwnerThatIsOnlyShownOrHiddenIsImmediate(t *testing.T) {
	g := newGame(t, world.Config{Rules: world.HardenedRules()})
	door := g.spawn(world.Object{Kind: world.Door, Owner: 8, Group: 4})
	p := g.enter(world.Actor{Player: 7, At: world.Meters(0, 0, -3)})
	g.settle()
	for i, step := range []struct {
		change func() error
		want   string
	}{
		{func() error { return g.Transfer(door, 7, 0) }, "transferred 1"},
		{func() error { return g.Transfer(door, 8, 4) }, "transferred 1"},
		{func() error { return g.SetCredentials(p.actor, world.Credentials{Player: 7, Group: 4}) }, "transferred 1!"},
		{func() error { return g.Transfer(door, 9, 4) }, "transferred 1"},
		{func() error { return g.SetCredentials(p.actor, world.Credentials{Player: 7}) }, "transferred 1!"},
		{func() error { return g.SetRules(world.DefaultRules()) }, "transferred 1!"},
		{func() error { return g.Transfer(door, 0, 0) }, "transferred 1"},
	} {
		g.must(step.change())
		g.run(60)
		assert.Equal(t, []string{step.want}, p.told(), "step %d", i)
	}
}
