package replay

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"

	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/replay/internal/blocks"
	"github.com/latchkey/latchkey/replay/internal/tape"
	"github.com/latchkey/latchkey/world"
)

// Options set up a recording. The zero value gives the defaults.
type Options struct {
	Title string
	Names map[world.ID]string // for tools to show; Record does not keep the map

	// KeyframeTicks is how often the whole state is saved again, which bounds the
	// cost of a seek or a resume. A large world's keyframe is written a slice a tick,
	// and is complete before the next begins. Zero is a minute's worth, and a negative number is never.
	KeyframeTicks int
	// FlushTicks is how often the recorder flushes itself, which bounds what a
	// crash can lose. Zero is a second's worth, and a negative number is never.
	FlushTicks int
}

// Recorder writes all that goes into a world: commands, moves, shots, requests
// and what the game's code did, with a hash of each tick. It writes from inside the
// world's calls, so it belongs to the world's goroutine and a slow writer slows the tick.
//
// If the writer fails, the recorder stops and the game goes on; see [Recorder.Err].
type Recorder struct {
	state  *server.State
	out    *blocks.Writer
	ticks  *tape.TickWriter
	frames *tape.KeyframeWriter // nil without keyframes
	log    *logBuffer           // nil unless it is a log

	keyframes, flushes schedule
	names              map[world.ID]string // those that the next flush writes
	stepping           bool                // between the start and the end of a Step
	closed             bool
	err                error
}

// schedule is due every so many ticks, unless that is negative.
type schedule struct{ every, waited int }

func (s *schedule) due() bool {
	if s.every < 0 {
		return false
	}
	s.waited = (s.waited + 1) % s.every
	return s.waited == 0
}

// Record writes the world as it is to dst, and then follows it until
// [Recorder.Close]. It may be called at any time but from a hook. A world has one recorder at a time.
func Record(dst io.Writer, w *world.World, options Options) (*Recorder, error) {
	return record(dst, nil, w, options)
}

func record(dst io.Writer, log *logBuffer, w *world.World, options Options) (*Recorder, error) {
	s, err := stateToSave(w, "start a recording")
	switch {
	case err != nil:
		return nil, err
	case s.Journal != nil:
		return nil, errors.New("the world is being recorded already; close that recorder first")
	}
	r := &Recorder{
		state:     s,
		keyframes: schedule{every: cmp.Or(options.KeyframeTicks, 60*w.TickRate())},
		flushes:   schedule{every: cmp.Or(options.FlushTicks, w.TickRate())},
		log:       log,
		names:     map[world.ID]string{},
	}
	for id, name := range options.Names {
		if err := r.Name(id, name); err != nil {
			return nil, err
		}
	}
	if err := r.name(0, options.Title); err != nil {
		return nil, err
	}
	format := blocks.Recording
	if log != nil {
		format = blocks.Log
	}
	r.out = blocks.NewWriter(dst, format)
	r.ticks = tape.NewTickWriter(r.out, s)
	tape.WriteState(r.out, s)
	s.Journal = (*journal)(r)
	if r.keyframes.every > 0 {
		r.frames = tape.NewKeyframeWriter(r.out, s)
		s.Watcher = r.frames
	}
	if r.flush(); r.err != nil {
		return nil, r.err
	}
	return r, nil
}

// Name gives an object or an actor a name for the whole recording, in place of any that it had.
func (r *Recorder) Name(id world.ID, name string) error {
	if id == 0 {
		return errors.New("id 0 cannot have a name")
	}
	return cmp.Or(r.checkOpen(), r.name(id, name))
}

func (r *Recorder) name(id world.ID, name string) error {
	if len(name) > tape.MaxNameBytes {
		return fmt.Errorf("a name is %d bytes long; the limit is %d", len(name), tape.MaxNameBytes)
	}
	if r.checkOpen() == nil {
		r.names[id] = name
	}
	return nil
}

// Flush writes everything so far, including what has been given since the last
// Step, and calls the writer's own Flush() error if it has one. The file then
// replays to here even if the process is killed. To outlast the machine too, sync the file.
func (r *Recorder) Flush() error {
	if err := r.checkOpen(); err != nil {
		return err
	}
	if r.stepping || r.state.InHook {
		return errors.New("the recording cannot be flushed from a hook, or after one has panicked")
	}
	if hasInputs(r.state) {
		r.ticks.Pause()
	}
	r.flush()
	return r.err
}

// hasInputs reports whether a state has been given anything since its last tick.
func hasInputs(s *server.State) bool { return s.Inputs.Commands > 0 || s.Inputs.Queued() > 0 }

// Close flushes, marks the file as complete and lets go of the world. It does
// not close the writer. Calling it again returns the same result.
//
// After a hook has panicked, it saves the ticks before that one and leaves the file cut short.
func (r *Recorder) Close() error {
	switch {
	case r.closed || r.err != nil:
	case r.state.InHook:
		return errors.New("a hook cannot close the recording; do that after Step returns")
	case r.stepping:
		r.abandon()
	case r.Flush() != nil:
	case r.log != nil:
		r.stop(nil)
	default:
		if r.frames != nil {
			r.frames.Finish()
		}
		r.out.Block(blocks.End, r.state.Tick, nil)
		r.flush()
		r.stop(nil)
	}
	return r.err
}

// Err returns why the recorder stopped early, or nil. It costs nothing, so a host can ask after each Step.
func (r *Recorder) Err() error { return r.err }

func (r *Recorder) checkOpen() error {
	if r.closed && r.err == nil {
		return errors.New("the recorder is closed")
	}
	return r.err
}

func (r *Recorder) flush() {
	if r.ticks.Flush(); len(r.names) > 0 {
		if tape.WriteNames(r.out, r.state.Tick, r.names); r.log != nil {
			maps.Copy(r.log.names, r.names)
		}
		clear(r.names)
	}
	r.out.Flush()
	r.stopIfFailed()
}

func (r *Recorder) stopIfFailed() {
	if err := r.out.Err(); err != nil {
		r.stop(fmt.Errorf("writing the recording: %w", err))
	}
}

// abandon gives up on a world that was left halfway through a tick, which no replay could follow.
func (r *Recorder) abandon() {
	if r.log == nil {
		r.flush()
	}
	r.stop(fmt.Errorf("the recording stops at tick %d, because the next Step never returned", r.state.Tick))
}

func (r *Recorder) stop(err error) {
	if !r.closed {
		r.closed, r.err, r.state.Journal, r.state.Watcher = true, err, nil, nil
	}
}

// journal is the recorder as the systems see it.
type journal Recorder

func (j *journal) Command(c *server.Command) {
	j.ticks.Command(c)
	(*Recorder)(j).stopIfFailed()
}

func (j *journal) Begin(in *server.Inputs) {
	if j.stepping {
		(*Recorder)(j).abandon()
		return
	}
	j.stepping = true
	j.ticks.Begin(in)
}

func (j *journal) Verdict(v server.Verdict) { j.ticks.Verdict(v) }

func (j *journal) Effect(c *server.Command) { j.ticks.Effect(c) }

func (j *journal) Call(site server.Site, reason world.Reason) { j.ticks.Call(site, reason) }

func (j *journal) End(events []world.Event) {
	r := (*Recorder)(j)
	r.stepping = false
	r.ticks.End(events)
	starts := r.keyframes.due()
	if starts {
		r.ticks.Restart()
		r.frames.Start(r.keyframes.every)
	}
	ends := r.frames != nil && r.frames.Advance()
	if r.log != nil {
		r.log.describe(r, starts, ends)
	}
	if r.flushes.due() {
		r.flush()
	}
	r.stopIfFailed()
}
