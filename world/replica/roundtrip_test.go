package replica_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/latchkey/latchkey/world"
)

func TestARequestWaitsForTheRoundTrip(t *testing.T) {
	for _, reliable := range []bool{false, true} {
		for _, latency := range []int{25, 100, 250} {
			for _, pause := range []int{0, 1000} { // between the first packet and the request
				t.Run(fmt.Sprint(reliable, latency, pause), func(t *testing.T) {
					g := newGame(t, world.Config{})
					door := g.door(0, 0)
					p := g.connect(g.actor(world.Actor{At: world.Meters(0, 0, -3)}), reliable)
					p.weather.latency = latency
					g.run(latency + 1 + pause)
					p.events = nil
					p.submit(t, toggle(door, true))
					g.run(2*latency + 5)
					assert.Equal(t, []string{"door_opened 1", "accepted 1"}, p.told())
				})
			}
		}
	}
}

func TestTheWaitFollowsALinkThatSlowsAndRecovers(t *testing.T) {
	g := newGame(t, world.Config{Singleplayer: true})
	sign := g.spawn(world.Object{Kind: world.Sign})
	p := g.join(0, -3)
	g.settle()
	ask := func(ticks int) []string {
		p.submit(t, write(sign, ""))
		g.run(ticks)
		return p.told()
	}
	p.weather.latency = 60
	assert.Equal(t, []string{"denied 1 timed_out"}, ask(200), "nothing has shown that the link is slow")
	assert.Equal(t, []string{"accepted 1"}, ask(300), "the late answer has")

	p.weather.latency = 0
	for range 10 {
		ask(2)
	}
	p.weather.loss = 1
	assert.Equal(t, []string{"denied 1 timed_out"}, ask(50))
}

func TestNewBlueprintsDoNotLengthenTheRoundTrip(t *testing.T) {
	g := newGame(t, world.Config{})
	p := g.connectBy(g.actor(world.Actor{}), world.Connection{Protocol: 2})
	g.run(500)
	before := p.RoundTrip()
	g.must(g.SetBlueprints(world.Blueprint{Name: "door", Object: world.Object{Kind: world.Door}}))
	g.settle()
	assert.Len(t, p.Blueprints(), 1)
	assert.Equal(t, before, p.RoundTrip())
}
