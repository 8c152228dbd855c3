package world_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/replica"
)

// viewer is alice's client, in a world with a sign 200 m along X.
type viewer struct {
	*scene
	id     world.ClientID
	client *replica.Replica
}

func newViewer(t *testing.T, config world.Config) *viewer {
	t.Helper()
	s := site(t, config, world.Object{ID: board, Kind: world.Sign, At: m(200, 0, 0)})
	id, connectErr := s.Connect(alice, world.Connection{Reliable: true})
	client, err := replica.New(replica.Config{Reliable: true})
	s.ok(connectErr, err)
	return &viewer{s, id, client}
}

// seesFrom reports whether the client holds the sign once alice stands at x.
func (v *viewer) seesFrom(x float64) bool {
	v.ok(v.Place(alice, m(x, 0, 0)))
	v.step()
	packet, err := v.AppendPacket(nil, v.id, 0)
	if v.ok(err); len(packet) > 0 {
		v.ok(v.client.Receive(packet))
	}
	v.client.Step()
	_, held := v.client.Object(board)
	return held
}

func viewFrom(value any, xs []float64, want ...bool) ruleCase {
	return ruleCase{value, func(t *testing.T, c world.Config) {
		v := newViewer(t, c)
		for i, x := range xs {
			assert.Equal(t, want[i], v.seesFrom(x), x)
		}
	}}
}

func replicationRules() map[string]ruleCase {
	return map[string]ruleCase{
		"RegionSize":  viewFrom(50*world.Meter, []float64{99, 100}, false, true),
		"ViewRegions": viewFrom(0, []float64{127, 128}, false, true),
		"ViewMargin":  viewFrom(60*world.Meter, []float64{-128, -187, -189}, true, true, false),
		"SecretRange": {10 * world.Meter, func(t *testing.T, c world.Config) {
			v := newViewer(t, c)
			v.ok(v.SetSecret(board, true))
			assert.False(t, v.seesFrom(189))
			v.at(50)
			assert.True(t, v.seesFrom(191))
		}},
		"HideOwners": {true, func(t *testing.T, c world.Config) {
			v := newViewer(t, c)
			v.ok(v.Transfer(board, 99, 98))
			assert.True(t, v.seesFrom(0))
			state, _ := v.client.Object(board)
			assert.Zero(t, uint64(state.Owner)+uint64(state.Group))
		}},
		"RequestsPerTick": {2, func(t *testing.T, c world.Config) {
			v := newViewer(t, c)
			v.seesFrom(0)
			for range 3 {
				v.ok(errorOf(v.client.Submit(opening(board))))
			}
			packet, err := v.client.AppendPacket(nil, 0)
			v.ok(err, v.Receive(v.id, packet))
			assert.Len(t, v.step(), 2)
		}},
		"RequestTimeout": {3 * time.Second, func(t *testing.T, c world.Config) {
			v := newViewer(t, c)
			v.seesFrom(0)
			request, err := v.client.Submit(opening(board))
			v.ok(err)
			ticks := 0
			for ; v.client.Pending(request) && ticks < 999; ticks++ {
				v.client.Step()
			}
			assert.InDelta(t, 150, ticks, 1)
		}},
	}
}
