// Package components is Latchkey's plain data: units, ids, the components that
// objects and actors are made of, and the values that cross the API.
//
// Games rarely import it, because package world aliases what they need.
// Everything here is a value with no hidden state, safe to copy between
// goroutines. Only [Credentials] and [ActorState] hold slices, which copies share.
//
// A component holds no pointer, string, slice or map, because arche moves rows
// without write barriers. Data of variable length stands behind a [Handle].
package components

import "strconv"

// name looks an enumerated value up in its table. A value with no name prints as "#n".
func name[T ~uint8](value T, names []string) string {
	if int(value) < len(names) && names[value] != "" {
		return names[value]
	}
	return "#" + strconv.Itoa(int(value))
}
