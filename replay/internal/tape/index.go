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
	for _, id := range slices.Sorted(maps.Keys(names)) {
		name := names[id]
		w.Break(blocks.Names, tick)
		visitName(&w.Body, &id, &name)
	}
	w.Seal(blocks.Names, tick)
}

// Keyframe says where a whole state is.
type Keyframe struct {
	Tick   components.Tick
	Offset int64
}

// Index is what one pass over a recording's blocks finds.
type Index struct {
	Names     map[components.ID]string
	Keyframes []Keyframe // the first is the start
	Last      components.Tick
	End       int64 // the offset after the last whole block
	CutShort  bool
}

// Scan checks every checksum of a recording, and expands only its names. A file
// that is cut short is an error only if it stops before its first state ends.
func Scan(r *blocks.Reader) (*Index, error) {
	x := &Index{Names: map[components.ID]string{}}
	var open *Keyframe // the state whose end has yet to come
	for r.Kind != blocks.End {
		err := r.Next()
		if errors.Is(err, blocks.ErrCutShort) {
			if x.CutShort = true; len(x.Keyframes) == 0 {
				return nil, fmt.Errorf("%w before its first tick, so there is nothing to replay", err)
			}
			return x, nil
		}
		if err != nil {
			return nil, err
		}
		if err := x.checkOrder(r.Header, open != nil); err != nil {
			return nil, r.Damaged(err)
		}
		x.Last, x.End = r.Tick, r.NextOffset()
		if open == nil && isState(r.Kind) {
			open = &Keyframe{r.Tick, r.Offset}
		}
		switch r.Kind {
		case blocks.StateEnd:
			x.Keyframes, open = append(x.Keyframes, *open), nil
		case blocks.Names:
			if err := x.readNames(r); err != nil {
				return nil, err
			}
		}
	}
	return x, r.Finish()
}

func isState(kind blocks.Kind) bool { return kind == blocks.State || kind == blocks.StateEnd }

func (x *Index) checkOrder(h blocks.Header, inState bool) error {
	started := len(x.Keyframes) > 0
	switch {
	case (inState || !started) && !isState(h.Kind):
		return errors.New("a part of a state should be here")
	case h.Tick < x.Last || h.Tick > MaxTick || (inState || started) && h.Kind != blocks.Ticks && h.Tick != x.Last:
		return fmt.Errorf("its tick, %d, cannot follow tick %d", h.Tick, x.Last)
	case started && isState(h.Kind) && h.Tick == x.Keyframes[len(x.Keyframes)-1].Tick:
		return fmt.Errorf("it is a second keyframe of tick %d", h.Tick)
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
