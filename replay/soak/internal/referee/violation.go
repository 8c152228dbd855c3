package referee

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/latchkey/latchkey/components"
)

// Invariant names something that must always hold.
type Invariant string

// The invariants of a world by itself.
const (
	Movement  Invariant = "movement"  // nobody crosses a solid, is pushed or is stopped by nothing
	Shots     Invariant = "shots"     // the nearest solid or live switch stops a shot
	Authority Invariant = "authority" // every change has a cause that the rules allow, and its event
	Seal      Invariant = "seal"      // a closed door is sealed
	Colliders Invariant = "colliders" // leaves never stay off once clear, nor come on around a player
	Triggers  Invariant = "triggers"  // occupants and timers are right
	Interlock Invariant = "interlock" // at most one door of an interlock is open or swinging
	Codes     Invariant = "codes"     // no lock takes more wrong codes than its cap
	Queries   Invariant = "queries"   // what the host is told agrees with the state

	// Undecided is no invariant: the world went another way where the rules allow
	// two, so the referee can follow it no further.
	Undecided Invariant = "undecided"
)

// Violation is a broken invariant.
type Violation struct {
	Invariant Invariant
	Tick      components.Tick
	Detail    string // may hold users' text
}

// fail keeps the first violation, since later ones are likely its effects.
func (r *Referee) fail(broken Invariant, id components.ID, format string, args ...any) {
	if r.guessed && broken != Interlock && broken != Codes {
		broken = Undecided
	}
	if r.first == nil {
		r.first = &Violation{broken, r.now, r.names.Of(id) + " " + fmt.Sprintf(format, args...)}
	}
}

// Difference names the fields in which two structs differ, with both values.
func Difference[T any](got, want T) string {
	var parts []string
	a, b := reflect.ValueOf(got), reflect.ValueOf(want)
	for _, field := range reflect.VisibleFields(a.Type()) {
		x, y := fmt.Sprint(a.FieldByIndex(field.Index)), fmt.Sprint(b.FieldByIndex(field.Index))
		if x != y && !field.Anonymous {
			parts = append(parts, fmt.Sprintf("%s %q, not %q", strings.ToLower(field.Name), x, y))
		}
	}
	return strings.Join(parts, "; ")
}
