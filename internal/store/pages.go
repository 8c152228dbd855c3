package store

import (
	"slices"

	"github.com/mlange-42/arche/ecs"
)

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

const optionals, layouts = 9, 1 << 9

// book has the pages of one layout.
type book struct {
	builder *ecs.Builder
	roomy   []ecs.Entity // the pages that are not full
	ahead   []ecs.Entity // rows of the last roomy page that Fill has made and not yet used, last first
	large   bool         // a page has been full
}

// optional lists the components of a layout, by bit.
func (c *columns) optional() [optionals]ecs.ID {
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
	entity := b.newRow(target, p.rows, s.filling)
	if p.rows++; p.rows == pageRows {
		b.roomy, b.large = b.roomy[:last], true
	}
	return entity
}

func (b *book) newRow(target ecs.Entity, rows int32, inBatches bool) (entity ecs.Entity) {
	if !inBatches {
		return b.builder.New(target)
	}
	if len(b.ahead) == 0 {
		count := pageRows - rows
		if !b.large {
			count = min(count, max(1, rows)) // as arche would grow the table
		}
		b.ahead = slices.Grow(b.ahead, int(count))
		for batch := b.builder.NewBatchQ(int(count), target); batch.Next(); {
			b.ahead = append(b.ahead, batch.Entity())
		}
		slices.Reverse(b.ahead)
	}
	entity = b.ahead[len(b.ahead)-1]
	b.ahead = b.ahead[:len(b.ahead)-1]
	return entity
}

// Fill runs code that inserts many objects and deletes none. Arche makes their entities in batches, which is much faster.
func (s *Store) Fill(insert func()) {
	s.filling = true
	insert()
	s.filling = false
	for _, b := range &s.books {
		if b != nil {
			for _, unused := range b.ahead {
				s.world.RemoveEntity(unused)
			}
			b.ahead = nil
		}
	}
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
