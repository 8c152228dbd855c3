package lease

import (
	"cmp"
	"maps"
	"slices"
	"time"
)

// view is the bucket as one node has seen it.
type view struct {
	me     string
	lease  time.Duration
	nodes  map[string]Node
	worlds map[string]World
	steady time.Time // since when this node's renewals have had no gap
}

func (v *view) interval() time.Duration { return v.lease / renewals }

func (v *view) now() time.Time { return v.nodes[v.me].renewed }

// setNode takes in a renewal, and reports whether it was news. One from a process that has been replaced is not.
func (v *view) setNode(n Node) bool {
	old := v.nodes[n.Name]
	if n.Since < old.Since || n.Since == old.Since && (old.Left || n.renewed.Equal(old.renewed)) {
		return false
	}
	if n.Name == v.me && n.renewed.Sub(old.renewed) > v.lease/2 {
		v.steady = n.renewed
	}
	v.nodes[n.Name] = n
	return true
}

// holds reports whether a node's lease stands. After an outage of the bucket every
// lease looks old, so none expires until this node has had time to renew a few times.
func (v *view) holds(name string) bool {
	n, known := v.nodes[name]
	expired := v.now().Sub(n.renewed) > v.lease && v.now().Sub(v.steady) >= grace*v.interval()
	return known && !n.Left && !expired
}

func (v *view) sorted() []World {
	return slices.SortedFunc(maps.Values(v.worlds), func(a, b World) int { return cmp.Compare(a.Name, b.Name) })
}

// Plan is one node's share of the work. Nodes with the same view make plans that fit together.
type Plan struct {
	Run   []World // that it owns
	Claim []World // that are free, and fall to it
	Spare []World // that are free, and fall to another node, which may have just died
	Shed  bool    // it should free one, since it has the most and another has two fewer
}

func (v *view) plan() (p Plan) {
	load := map[string]int{v.me: 0}
	for name, n := range v.nodes {
		if !n.Left && v.now().Sub(n.renewed) <= grace*v.interval() {
			load[name] = 0
		}
	}
	var free []World
	for _, w := range v.sorted() {
		if _, well := load[w.Owner]; well {
			load[w.Owner]++
		}
		if w.Owner == v.me {
			p.Run = append(p.Run, w)
		} else if !v.holds(w.Owner) {
			free = append(free, w)
		}
	}
	names := slices.Sorted(maps.Keys(load))
	byLoad := func(a, b string) int { return cmp.Compare(load[a], load[b]) }
	for _, w := range free {
		idlest := slices.MinFunc(names, byLoad)
		if load[idlest]++; idlest == v.me {
			p.Claim = append(p.Claim, w)
		} else {
			p.Spare = append(p.Spare, w)
		}
	}
	p.Shed = len(free) == 0 && slices.MaxFunc(names, byLoad) == v.me && load[v.me] > load[slices.MinFunc(names, byLoad)]+1
	return p
}
