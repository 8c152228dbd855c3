package query

import "github.com/latchkey/latchkey/internal/store"

// IsLiveSwitch reports whether an object is a switch that takes hits now.
func (q *Query) IsLiveSwitch(o store.Object) bool { return q.isLiveSwitch(o) }
