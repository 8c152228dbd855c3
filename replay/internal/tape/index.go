package tape

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/codec"
	"github.com/latchkey/latchkey/replay/internal/blocks"
)

// MaxNameBytes is the longest name or title.
const MaxNameBytes = 1 << 20

func visitName(c *codec.Coder, id *components.ID, name *string) {
	codec.Uint(c, "id", id)
	codec.String(c, "name", name)
}

// WriteNames writes names in blocks of their own. Id 0 names the recording.
func WriteNames(w *blocks.Writer, tick components.Tick, names map[components.ID]string) {
	var body codec.Coder
	for i, id := range slices.Sorted(maps.Keys(names)) {
		if visitName(&body, &id, new(names[id])); len(body.Buf) >= blocks.FullBody || i == len(names)-1 {
			w.Block(blocks.Names, tick, body.Buf)
			body.Buf = body.Buf[:0]
		}
	}
}

// Keyframe says where a whole state is.
type Keyframe struct {
	Tick   components.Tick
	Offset int64
}

// Index is what one pass over a recording's blocks finds.
type Index struct {
	Names     map[components.ID]string
	Keyframes []Keyframe // the complete ones; the first is the start
	Last      components.Tick
	End       int64 // the offset after the last sound block
	CutShort  bool

	open *Keyframe // the state whose end has yet to come
}

// Scan checks every checksum of a recording or a log, and expands only its names.
// A file that is cut short is an error only if it stops before its first state
// ends. With an error comes the index of what was sound before it.
func Scan(r *blocks.Reader) (*Index, error) {
	x := &Index{Names: map[components.ID]string{}}
	for r.Kind != blocks.End {
		err := r.Next()
		if x.CutShort = errors.Is(err, blocks.ErrCutShort); x.CutShort && len(x.Keyframes) > 0 {
			return x, nil
		}
		if x.CutShort {
			return x, fmt.Errorf("%w before its first tick, so there is nothing to replay", err)
		}
		if err == nil {
			err = x.add(r)
		}
		if err != nil {
			return x, err
		}
		x.End = r.NextOffset()
	}
	return x, r.Finish()
}

func (x *Index) add(r *blocks.Reader) error {
	starts := r.Kind == blocks.StateStart || r.Version == 1 && r.Kind.IsState() && x.open == nil
	begun := x.open != nil || len(x.Keyframes) > 0
	if r.Format == blocks.Log && !begun && !starts {
		return nil // what it followed has been trimmed
	}
	if err := x.checkOrder(r, starts, begun); err != nil {
		return r.Damaged(err)
	}
	if starts {
		x.open = &Keyframe{r.Tick, r.Offset}
	}
	x.Last = max(x.Last, r.Tick)
	switch r.Kind {
	case blocks.StateEnd:
		if !x.hasKeyframe(r.Tick) {
			x.Keyframes = append(x.Keyframes, *x.open)
		}
		x.open = nil
	case blocks.Names:
		return x.readNames(r)
	}
	return nil
}

func (x *Index) hasKeyframe(tick components.Tick) bool {
	return len(x.Keyframes) > 0 && x.Keyframes[len(x.Keyframes)-1].Tick == tick
}

// checkOrder lets a log start a state at any tick, as each new writer of it does.
func (x *Index) checkOrder(r *blocks.Reader, starts, begun bool) error {
	isLog, continues := r.Format == blocks.Log, r.Kind.IsState() && !starts
	interleaves := (r.Kind == blocks.Ticks || r.Kind == blocks.Names) && r.Version > 1 && len(x.Keyframes) > 0
	switch {
	case !begun && !starts, x.open != nil && !continues && !interleaves && !isLog:
		return errNoState
	case continues && (x.open == nil || r.Tick != x.open.Tick):
		return fmt.Errorf("it goes on with a state of tick %d, and none is open", r.Tick)
	case continues:
	case r.Tick < x.Last || r.Tick > MaxTick || begun && r.Kind != blocks.Ticks && r.Tick != x.Last:
		return fmt.Errorf("its tick, %d, cannot follow tick %d", r.Tick, x.Last)
	case starts && !isLog && x.hasKeyframe(r.Tick):
		return fmt.Errorf("it is a second keyframe of tick %d", r.Tick)
	case isLog && r.Kind == blocks.End:
		return errors.New("a log has no end")
	}
	return nil
}

func (x *Index) readNames(r *blocks.Reader) error {
	body, err := r.Body()
	if err != nil {
		return err
	}
	for c := codec.Reader(body); len(c.Buf) > 0; {
		var id components.ID
		var name string
		if visitName(c, &id, &name); c.Err() != nil {
			return r.Damaged(c.Err())
		}
		x.Names[id] = name
	}
	return nil
}
