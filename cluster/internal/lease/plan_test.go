package lease

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

// newView has the nodes a, b and c, which renewed at second 0, as a sees them. Each letter of owners is a world's.
func newView(owners string) *view {
	v := &view{me: "a", lease: 12 * time.Second, nodes: map[string]Node{}, worlds: map[string]World{}}
	v.renew(0, 0, "abc")
	for i, owner := range owners {
		name := string(rune('p' + i))
		v.worlds[name] = World{Name: name, Owner: string(owner)}
	}
	return v
}

func (v *view) renew(from, to int64, nodes string) {
	for second := from; second <= to; second++ {
		for _, name := range nodes {
			v.setNode(Node{Name: string(name), Since: 5, renewed: time.Unix(second, 0)})
		}
	}
}

func TestADeadNodesWorldsAreSharedOnceItsLeaseEnds(t *testing.T) {
	v := newView("accc")
	v.renew(1, 12, "ab")
	assert.Equal(t, Plan{Run: []World{v.worlds["p"]}}, v.plan())
	v.renew(13, 13, "ab")
	assert.Equal(t, []World{v.worlds["r"]}, v.plan().Claim)
	assert.Equal(t, []World{v.worlds["q"], v.worlds["s"]}, v.plan().Spare)
}

func TestAnOutageOfTheBucketEndsNoLease(t *testing.T) {
	v := newView("bc")
	v.renew(60, 62, "a")
	assert.Equal(t, Plan{}, v.plan())
	v.renew(63, 63, "ab")
	assert.Equal(t, []World{v.worlds["q"]}, v.plan().Claim, "c has had its chance")
}

func TestALeaverFreesItsWorldsAtOnceAndForGood(t *testing.T) {
	v := newView("b")
	v.setNode(Node{Name: "b", Since: 5, Left: true, renewed: time.Unix(1, 0)})
	v.renew(2, 2, "abc") // a renewal that was slow on its way
	assert.False(t, v.holds("b"))
	v.setNode(Node{Name: "b", Since: 9, renewed: time.Unix(3, 0)})
	assert.True(t, v.holds("b"))
	assert.False(t, v.setNode(Node{Name: "b", Since: 5, renewed: time.Unix(4, 0)}), "the replaced process")
}

func TestOnlyTheBusiestShedsAndOnlyToALiveNode(t *testing.T) {
	for owners, want := range map[string]bool{"aab": true, "aabc": false, "aabbb": false, "a": false} {
		assert.Equal(t, want, newView(owners).plan().Shed, owners)
	}
	v := newView("aab")
	v.renew(1, 4, "ab")
	assert.False(t, v.plan().Shed)
}
