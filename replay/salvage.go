package replay

import (
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/latchkey/latchkey/replay/internal/blocks"
	"github.com/latchkey/latchkey/replay/internal/tape"
	"github.com/latchkey/latchkey/world"
)

// Loss says what [Salvage] left out.
type Loss struct {
	Last   world.Tick // the last tick that is kept
	Offset int64      // of the first byte that is dropped
	Bytes  int64      // how many are dropped
	Cause  error      // matches [ErrDamaged] or [ErrCutShort], or is nil if the file is whole
}

// Salvage returns a recording up to its last sound block, for [Resume] or
// [NewPlayer]. That is what is left to use of a file whose tail is damaged or
// filled with zeros, as after a power cut. It returns an error if no tick is left.
//
// It checks checksums and the order of blocks, and plays nothing.
func Salvage(recording io.ReaderAt) (sound *io.SectionReader, loss Loss, err error) {
	in, err := blocks.NewReader(from(recording, 0), blocks.Recording)
	if err != nil {
		return nil, Loss{}, err
	}
	x, cause := tape.Scan(in)
	switch {
	case len(x.Keyframes) == 0 || cause != nil && !errors.Is(cause, ErrDamaged):
		return nil, Loss{}, cause
	case x.CutShort:
		cause = cutShortAfter(x.Last)
	}
	dropped, err := io.Copy(io.Discard, from(recording, x.End))
	if err != nil {
		return nil, Loss{}, fmt.Errorf("measuring what follows byte %d: %w", x.End, err)
	}
	return io.NewSectionReader(recording, 0, x.End), Loss{x.Last, x.End, dropped, cause}, nil
}

func from(src io.ReaderAt, offset int64) io.Reader {
	return io.NewSectionReader(src, offset, math.MaxInt64-offset)
}

func cutShortAfter(tick world.Tick) error { return fmt.Errorf("%w after tick %d", ErrCutShort, tick) }
