package store

import (
	"reflect"
	"testing"

	"github.com/mlange-42/arche/ecs"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/components"
)

// isPlain reports whether a type holds only integers and flags.
func isPlain(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return isPlain(t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			if !isPlain(field.Type) {
				return false
			}
		}
		return true
	default:
		return t.Kind() >= reflect.Bool && t.Kind() <= reflect.Uint64
	}
}

// Arche moves rows without write barriers, so a pointer in one would be corrupted.
func TestComponentsHoldOnlyIntegers(t *testing.T) {
	s := New(Rules{}, Server)
	ids := ecs.ComponentIDs(&s.world)
	require.Len(t, ids, reflect.TypeFor[columns]().NumField())
	for _, id := range ids {
		info, _ := ecs.ComponentInfo(&s.world, id)
		assert.True(t, isPlain(info.Type), info.Type.String())
	}
	assert.False(t, isPlain(reflect.TypeFor[components.Event]()), "the check can fail")
}

func TestFullHashExposesAChangeWithoutTouch(t *testing.T) {
	s := New(Rules{}, Server)
	o := s.Insert(&ObjectRecord{Identity: components.Identity{ID: 1, Kind: components.KindDoor}})

	o.Touch()
	o.Door().Open = true
	assert.Equal(t, s.FullHash(), s.Hash())

	o.Door().Bolted = true
	assert.NotEqual(t, s.FullHash(), s.Hash())
}

func TestDeletionGivesBackAllThatAnObjectHeld(t *testing.T) {
	s := New(Rules{}, Server)
	for id := range components.ID(100) {
		sign := s.Insert(&ObjectRecord{Identity: components.Identity{ID: 2*id + 1, Kind: components.KindSign}, Text: "a", Key: "b"})
		door := s.Insert(&ObjectRecord{
			Identity: components.Identity{ID: 2*id + 2, Kind: components.KindDoor}, Automatic: true, Tags: []string{"c"},
			Door: components.Door{Link: 2*id + 2}, Mount: components.Mount{Vehicle: 1000},
		})
		sign.Touch()
		s.Delete(sign)
		s.Delete(door)
	}
	assert.Zero(t, s.Hash())
	assert.Equal(t, []int{1, 1, 1, 0, 0}, []int{len(s.texts.values), len(s.secrets.values), len(s.names.values), len(s.links), len(s.riders)})
}

func TestIdsAreFoundWhetherInSequenceOrNot(t *testing.T) {
	s := New(Rules{}, Server)
	add := func(id components.ID) {
		s.Insert(&ObjectRecord{Identity: components.Identity{ID: id, Kind: components.KindSign}})
	}
	const early, last = 2000, 1<<32 - 1 // out of sequence when added, and the first is later overtaken
	add(early)
	add(last)
	var want []components.ID
	for id := components.ID(1); id <= 3000; id++ {
		if want = append(want, id); id != early {
			add(id)
		}
	}
	assert.Equal(t, append(want, last), s.AppendObjectIDs(nil))
	for _, id := range []components.ID{1, early, last} {
		o, found := s.Object(id)
		require.True(t, found)
		assert.Equal(t, id, o.ID())
		s.Delete(o)
		assert.False(t, s.Has(id))
	}
}
