package replay

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/latchkey/latchkey/internal/codec"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/replay/internal/blocks"
	"github.com/latchkey/latchkey/replay/internal/inspect"
	"github.com/latchkey/latchkey/replay/internal/tape"
	"github.com/latchkey/latchkey/world"
)

// Info describes a recording. Its map and slice must not be changed.
type Info struct {
	Title     string
	Names     map[world.ID]string
	First     world.Tick   // the last one completed when recording began
	Last      world.Tick   // the last one that the file holds
	Keyframes []world.Tick // the first is First
	CutShort  bool         // the file was never finished
}

// MismatchError is a sound file whose replay departs from what it recorded:
// its inputs were altered, or the simulation that made it behaves differently.
type MismatchError struct {
	Tick   world.Tick
	Detail string // safe for a terminal
}

// Error gives the tick and the detail.
func (e *MismatchError) Error() string {
	return fmt.Sprintf("the replay departs from the recording at tick %d: %s", e.Tick, e.Detail)
}

// Player re-simulates a recording, and checks each tick as it goes. It must be
// used by one goroutine at a time; several players may share a source.
type Player struct {
	src    io.ReaderAt
	index  *tape.Index
	info   Info
	frames *blocks.Reader // for keyframes
	blocks *blocks.Reader // for ticks
	ticks  *tape.TickReader

	addedRules []store.NamedRule // those that the file does not predate

	state   *server.State
	world   *world.World
	tick    tape.Tick // the last one read
	events  []world.Event
	scratch codec.Coder
	err     error // why the player can go no further
}

// NewPlayer checks every checksum of a recording and stops at its first tick.
// It reads from src as it plays, and ignores whatever is appended from now on.
// An [os.File] and a [bytes.Reader] are both sources.
func NewPlayer(src io.ReaderAt) (*Player, error) {
	return newPlayer(src, blocks.Recording)
}

func newPlayer(src io.ReaderAt, format blocks.Format) (*Player, error) {
	p, err := open(src, format)
	if err == nil {
		err = p.jump(p.index.Keyframes[0])
	}
	if err != nil {
		return nil, err
	}
	return p, nil
}

// open returns a player that has no world yet.
func open(src io.ReaderAt, format blocks.Format) (p *Player, err error) {
	p = &Player{src: src}
	if p.blocks, err = blocks.NewReader(from(p.src, 0), format); err != nil {
		return nil, err
	}
	if p.index, err = tape.Scan(p.blocks); err != nil {
		return nil, err
	}
	p.frames = &blocks.Reader{Format: format, Version: p.blocks.Version}
	x := p.index
	p.info = Info{Title: x.Names[0], Names: x.Names, First: x.Keyframes[0].Tick, Last: x.Last, CutShort: x.CutShort && format != blocks.Log}
	delete(x.Names, 0)
	for _, k := range x.Keyframes {
		p.info.Keyframes = append(p.info.Keyframes, k.Tick)
	}
	return p, nil
}

// Info describes the recording.
func (p *Player) Info() Info { return p.info }

// World returns the world at the player's tick, to query and not to change. A Seek may replace it.
// [world.Register] leaves it as it is, and only reads a component that the recording has by then.
func (p *Player) World() *world.World { return p.world }

// Events returns the events of the player's tick, until it next moves. The first tick has none.
func (p *Player) Events() []world.Event { return p.events }

// Step plays one tick. After the last it returns [io.EOF], or an error that
// matches [ErrCutShort]. If the tick's hash, its events or its keyframe are not
// as recorded it returns a [*MismatchError], and World shows what the replay came to.
// An error repeats until a Seek succeeds.
func (p *Player) Step() error {
	if p.err == nil {
		p.err = p.step()
	}
	return p.err
}

func (p *Player) step() error {
	if err := p.read(p.state.Tick); errors.Is(err, io.EOF) {
		return p.finish()
	} else if err != nil {
		return err
	}
	return p.run()
}

// read takes in the tick that follows the one given.
func (p *Player) read(after world.Tick) error {
	err := p.ticks.Read(&p.tick)
	if (err == nil || errors.Is(err, io.EOF)) && (err == nil) != (after < p.info.Last) {
		return blocks.Damaged(fmt.Errorf("its blocks say that it ends at tick %d, and their contents do not", p.info.Last))
	}
	return err
}

// run plays the tick that has been read.
func (p *Player) run() error {
	if err := p.tick.Prepare(p.state); err != nil {
		return err
	}
	var departure string
	if p.events, departure = p.tick.Run(p.state, &p.scratch); departure != "" {
		return &MismatchError{p.state.Tick, departure}
	}
	i, isKeyframe := slices.BinarySearch(p.info.Keyframes, p.state.Tick)
	if !isKeyframe {
		return nil
	}
	saved, err := p.keyframe(p.index.Keyframes[i])
	if err != nil {
		return err
	}
	if p.blocks.Format == blocks.Log && hasInputs(saved.State) {
		return nil // a new writer began between two ticks, and the next tick's hash checks it
	}
	if p.tick.Version == 1 {
		saved.Tags = p.state.Tags // its writer never forgot one
	}
	if d, differ := inspect.FirstDifference(p.state, saved.State, p.info.Names); differ {
		return &MismatchError{p.state.Tick, d.Sentence("the replay", "the keyframe")}
	}
	return nil
}

// finish checks what was given after the last tick, on a copy, and says how the file ends.
func (p *Player) finish() error {
	if p.tick.Paused != nil {
		var saved bytes.Buffer
		if err := Snapshot(&saved, p.world); err != nil {
			return err
		}
		w, err := Restore(&saved)
		if err != nil {
			return err
		}
		if err := settle(inspect.StateOf(w), p.tick.Paused); err != nil {
			return err
		}
	}
	return cmp.Or(p.cutShort(), io.EOF)
}

func (p *Player) cutShort() error {
	if p.info.CutShort {
		return cutShortAfter(p.info.Last)
	}
	return nil
}

// settle gives a state the part of a tick that was recorded before the recording stopped.
func settle(s *server.State, paused *tape.Tick) error {
	if err := paused.Prepare(s); err != nil {
		return err
	}
	if s.Hash() != paused.Outcome.Hash {
		return &MismatchError{s.Now(), tape.HashDeparture(s.Hash(), paused.Outcome.Hash)}
	}
	return nil
}

// Seek goes to any tick from First to Last, by way of the keyframe before it unless the player is nearer.
func (p *Player) Seek(tick world.Tick) error {
	if err := p.checkTick(tick); err != nil {
		return err
	}
	// The keyframe of the tick itself would give its state but not its events.
	k := p.keyframeUpTo(tick - 1)
	if now := p.state.Tick; p.err != nil || now > tick || now < k.Tick {
		p.err = p.jump(k)
	}
	return cmp.Or(p.err, p.playTo(tick))
}

func (p *Player) checkTick(tick world.Tick) error {
	if tick < p.info.First || tick > p.info.Last {
		return fmt.Errorf("the recording has ticks %d to %d, and no tick %d", p.info.First, p.info.Last, tick)
	}
	return nil
}

func (p *Player) playTo(tick world.Tick) error {
	for p.state.Tick < tick {
		if err := p.Step(); err != nil {
			return err
		}
	}
	return nil
}

// keyframeUpTo returns the last keyframe at or before a tick, or else the first.
func (p *Player) keyframeUpTo(tick world.Tick) tape.Keyframe {
	after, _ := slices.BinarySearch(p.info.Keyframes, tick+1)
	return p.index.Keyframes[max(0, after-1)]
}

func (p *Player) keyframe(k tape.Keyframe) (tape.Saved, error) {
	p.frames.Reset(from(p.src, k.Offset), k.Offset)
	return readState(p.frames)
}

func (p *Player) jump(k tape.Keyframe) error {
	s, err := p.keyframe(k)
	if err == nil {
		p.addedRules = s.AddedRules
		p.start(s.State, k.Offset)
	}
	return err
}

// start goes on from a state, with the ticks that follow an offset.
func (p *Player) start(s *server.State, offset int64) {
	p.state, p.world, p.events, s.Replayed = s, worldOf(s), nil, true
	p.blocks.Reset(from(p.src, offset), offset)
	p.ticks = tape.NewTickReader(p.blocks, p.index.End)
}

// Verify plays a whole recording. It returns nil only if the file is complete
// and every hash, event and keyframe is reproduced.
func Verify(ctx context.Context, recording io.ReaderAt) error {
	p, err := NewPlayer(recording)
	for err == nil {
		if err = ctx.Err(); err == nil {
			err = p.Step()
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}
