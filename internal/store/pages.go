package store

import "github.com/mlange-42/arche/ecs"

// Arche doubles a table that is full, which would leave up to half of it unused
// and stop a tick to copy the rest. So objects with the same components are
// spread over pages. Each page is the target of a relation, and so a table of its own.

const pageRows = 1 << 14

// onPage relates an object to its page.
type onPage struct{ ecs.Relation }

// page is the one component of a page's own entity.
type page struct {
	rows   int32
	layout layout
}

// layout is a set of the components that only some objects have.
type layout uint16

// book has the pages of one layout.
type book struct {
	builder *ecs.Builder
	roomy   []ecs.Entity // the pages that are not full
}

// optional lists the components of a layout, by bit.
func (c *columns) optional() [9]ecs.ID {
	return [...]ecs.ID{c.mount, c.lock, c.sharedLock, c.door, c.trigger, c.sign, c.storage, c.outfit, c.panel}
}

func (s *Store) pageOf(entity ecs.Entity) *page {
	return (*page)(s.world.GetUnchecked(entity, s.columns.page))
}

// newObject makes an entity with the components of a layout.
func (s *Store) newObject(l layout) ecs.Entity {
	b := s.books[l]
	if b == nil {
		ids := []ecs.ID{s.columns.base, s.columns.onPage}
		for bit, id := range s.columns.optional() {
			if l>>bit&1 != 0 {
				ids = append(ids, id)
			}
		}
		b = &book{builder: ecs.NewBuilder(&s.world, ids...).WithRelation(s.columns.onPage)}
		s.books[l] = b
	}
	if len(b.roomy) == 0 {
		b.roomy = append(b.roomy, s.world.NewEntity(s.columns.page))
		s.pageOf(b.roomy[0]).layout = l
	}
	last := len(b.roomy) - 1
	target := b.roomy[last]
	p := s.pageOf(target)
	if p.rows++; p.rows == pageRows {
		b.roomy = b.roomy[:last]
	}
	return b.builder.New(target)
}

// leavePage comes before the deletion of an object.
func (o Object) leavePage() {
	s := o.store
	target := s.world.Relations().GetUnchecked(o.entity, s.columns.onPage)
	p := s.pageOf(target)
	if p.rows == pageRows {
		b := s.books[p.layout]
		b.roomy = append(b.roomy, target)
	}
	p.rows--
}
