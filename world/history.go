package world

import (
	"cmp"
	"errors"
	"time"

	"github.com/latchkey/latchkey/internal/query"
	"github.com/latchkey/latchkey/internal/rewind"
	"github.com/latchkey/latchkey/internal/store"
)

// MaxHistory is the furthest back that [World.CastAt] can reach.
const MaxHistory = time.Second

// KeepHistory has the world remember its solids for so long, from now on, for
// [World.CastAt]. Zero turns that off, and then it costs nothing. The history starts
// with the world as it is, commands given since Step included. It is not part
// of the world's state, so a restored world has none.
func (w *World) KeepHistory(span time.Duration) error {
	s := w.state()
	if err := cmp.Or(s.Barred(), store.CheckRange("the span of history", span, 0, MaxHistory)); err != nil {
		return err
	}
	if span == 0 {
		s.Past = nil
		return nil
	}
	if s.Past == nil {
		s.Past = rewind.New(s.Store)
	}
	s.Past.(*rewind.History).Span = Tick(store.TicksFor(span, s.Rules.TickRate))
	return nil
}

// CastAt is [World.Cast] against the solids as they were when a tick ended. To
// judge a shot by what its shooter saw, give it the tick of the shooter's replica.
// A tick outside the history that [World.KeepHistory] keeps is an error.
func (w *World) CastAt(tick Tick, from, to Vec) (Hit, error) {
	history, kept := w.state().Past.(*rewind.History)
	if !kept {
		return Hit{}, errors.New("the world keeps no history; call KeepHistory first")
	}
	if err := query.CheckSegment(from, to); err != nil {
		return Hit{}, err
	}
	return history.Cast(w.state().Query, tick, from, to)
}
