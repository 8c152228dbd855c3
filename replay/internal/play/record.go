package play

import (
	"context"
	"io"

	"github.com/latchkey/latchkey/replay"
	"github.com/latchkey/latchkey/replay/internal/script"
)

// Record is [Run], with a recording under the scenario's names. A run that
// does not reach its end leaves the recording cut short.
func Record(ctx context.Context, s *script.Scenario, dst io.Writer) (*Result, error) {
	r, err := New(s)
	if err != nil {
		return nil, err
	}
	if r.recorder, err = replay.Record(dst, r.world, replay.Options{Title: s.Name, Names: s.Names}); err != nil {
		return nil, err
	}
	result, err := r.Finish(ctx)
	if err != nil {
		_ = r.recorder.Flush() // the run's error is the one to report
		return nil, err
	}
	return result, r.recorder.Close()
}
