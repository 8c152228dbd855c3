package game

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/world"
)

// builder is the host, alone on a new island.
type builder struct {
	*rules
	t     *testing.T
	actor world.ID
}

func newBuilder(t *testing.T) builder {
	w, err := world.New(world.Config{TickRate: TickRate, Rules: world.HardenedRules()})
	require.NoError(t, err)
	r, err := setUp(w)
	require.NoError(t, err)
	actor, err := w.AddActor(world.Actor{Player: Host, With: []world.Value{r.scrap.Value(Scrap{StartingScrap})}})
	require.NoError(t, err)
	return builder{r, t, actor}
}

// ask returns the answer to a request and what it built, once the rate limit has passed.
func (b builder) ask(request world.Request) (answer world.Reason, built world.ID) {
	require.NoError(b.t, b.Submit(b.actor, request))
	for range TickRate {
		for _, e := range b.Step() {
			switch e.Kind {
			case world.EventDenied:
				answer = e.Reason
			case world.EventSpawned:
				built = e.Target
			}
		}
	}
	return answer, built
}

func (b builder) buildChest(height float64) (world.Reason, world.ID) {
	return b.ask(world.Request{Action: world.ActionBuildBlueprint, Name: "chest", At: world.Meters(0, height, 2)})
}

func TestAChestCannotBePutBeyondRaiders(t *testing.T) {
	b := newBuilder(t)
	for _, height := range []float64{4, -4} {
		answer, _ := b.buildChest(height)
		assert.Equal(t, world.ReasonVetoed, answer, height)
	}
	_, chest := b.buildChest(0)
	answer, _ := b.ask(world.Request{Action: world.ActionSetLock, Target: chest, Locked: true})
	assert.Equal(t, world.ReasonVetoed, answer)
}

func TestOnlyAnEmptyChestIsDismantled(t *testing.T) {
	b := newBuilder(t)
	_, chest := b.buildChest(0)
	dismantle := world.Request{Action: world.ActionDismantle, Target: chest}
	require.Equal(t, world.Allowed, b.carry(b.actor, chest, Carry{Stash: true}))
	answer, _ := b.ask(dismantle)
	assert.Equal(t, world.ReasonVetoed, answer)
	require.Equal(t, world.Allowed, b.carry(b.actor, chest, Carry{}))
	answer, _ = b.ask(dismantle)
	assert.Equal(t, world.Allowed, answer)
}
