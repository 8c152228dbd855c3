package plan

import (
	"cmp"
	"slices"

	"github.com/latchkey/latchkey/world"
)

// footprint is the ground that an entity or an object was drawn over.
type footprint struct {
	kind   world.Kind
	lo, hi world.Vec
}

func byPlace(a, b world.Vec) int {
	return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X), cmp.Compare(a.Z, b.Z))
}

// dropPictures leaves out each plain tile that only shows the object over it.
// Two doors in one doorway would keep it shut when either is opened.
func (p *Plan) dropPictures() error {
	var tiles []*entry
	for _, e := range p.objects {
		if e.tile && e.Kind != world.Wall && !e.Locked && !e.Open && e.Text == "" && e.targets == nil {
			tiles = append(tiles, e)
		}
	}
	slices.SortStableFunc(tiles, func(a, b *entry) int { return byPlace(a.At, b.At) })
	pictures := map[*entry]bool{}
	for _, f := range p.footprints {
		first, _ := slices.BinarySearchFunc(tiles, f.lo, func(e *entry, at world.Vec) int { return byPlace(e.At, at) })
		i := first
		for ; i < len(tiles) && byPlace(tiles[i].At, f.hi) <= 0; i++ {
			e := tiles[i]
			under := f.lo.X < e.At.X && e.At.X < f.hi.X && f.lo.Z < e.At.Z && e.At.Z < f.hi.Z
			if under && !pictures[e] && (e.Kind == f.kind || e.Kind == world.Door && f.kind.IsDoor()) {
				pictures[e] = true
				p.Count(Skipped("cell", "under an object of the same kind"), e.Kind.String(), 1)
			}
		}
		if err := p.Spend(i - first); err != nil {
			return err
		}
	}
	p.objects = slices.DeleteFunc(p.objects, func(e *entry) bool { return pictures[e] })
	return nil
}
