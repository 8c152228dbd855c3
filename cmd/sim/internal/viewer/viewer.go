// Package viewer shows a recording to browser tabs. The server simulates, and
// each tab asks for the tick that it wants to draw.
package viewer

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/latchkey/latchkey/cmd/sim/internal/tabs"
	"github.com/latchkey/latchkey/cmd/sim/internal/view"
	"github.com/latchkey/latchkey/replay"
	"github.com/latchkey/latchkey/world"
)

// maxUnread is how many frames may wait for a tab. The page asks for one at a time.
const maxUnread = 16

// Viewer is a recording and an index of its events. It never changes, so any goroutine may use it.
type Viewer struct {
	src    io.ReaderAt
	hello  view.Hello
	reel   reel
	events index
}

// reel is a tab's second message.
type reel struct {
	First  world.Tick     `json:"first"`
	Last   world.Tick     `json:"last"`
	Broken bool           `json:"broken,omitzero"` // the game went on after Last
	Kinds  map[string]int `json:"kinds"`           // how many events there are of each
}

// seek is the only message that a tab sends.
type seek struct {
	Seek    *world.Tick `json:"seek"`
	Inspect world.ID    `json:"inspect"` // what the frame should give the details of
	Filter  filter      `json:"filter"`
}

// frame is the state at a tick, as changes to the tab's frame before it.
type frame struct {
	view.Changes
	Tick     world.Tick    `json:"tick"`
	Details  []view.Detail `json:"details,omitempty"`
	Events   []view.Event  `json:"events,omitempty"` // those that the filter chooses, as with the fields below
	Previous world.Tick    `json:"previous"`
	Next     world.Tick    `json:"next"`
	Chosen   *chosen       `json:"chosen,omitempty"` // in the first frame, and when the filter has changed
}

// chosen sums up the events that a filter chooses.
type chosen struct {
	Count int    `json:"count"`
	Marks []mark `json:"marks,omitempty"`
}

// New plays a recording once, to find its events. One that is cut short, damaged or stops
// replaying is shown as far as it goes. The name is for messages, and for a recording with no title.
func New(ctx context.Context, file io.ReaderAt, name string) (*Viewer, error) {
	src, loss, err := replay.Salvage(file)
	if err != nil {
		return nil, err
	}
	player, err := replay.NewPlayer(src)
	if err != nil {
		return nil, err
	}
	info, w := player.Info(), player.World()
	v := &Viewer{
		src: src, reel: reel{First: info.First, Last: info.First},
		hello: view.HelloFor("viewer", cmp.Or(info.Title, name), w, view.Labels(w, info.Names)),
	}
	for err = player.Step(); err == nil; err = player.Step() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		v.reel.Last = player.World().Tick()
		v.events.add(player.Events())
	}
	if errors.Is(err, replay.ErrCutShort) && errors.Is(loss.Cause, replay.ErrDamaged) {
		err = fmt.Errorf("%w; the %d bytes from byte %d on are left out", loss.Cause, loss.Bytes, loss.Offset)
	}
	if v.reel.Broken = !errors.Is(err, io.EOF); v.reel.Broken {
		v.warn("%s: %v; the viewer stops at tick %d (%.2f s)", name, err, v.reel.Last, float64(v.reel.Last)/float64(v.hello.TickRate))
	}
	if len(v.events) == maxEvents {
		v.warn("%s: only the first %d events are marked and logged", name, maxEvents)
	}
	v.reel.Kinds = v.events.kinds()
	return v, nil
}

func (v *Viewer) warn(format string, args ...any) {
	v.hello.Warnings = append(v.hello.Warnings, fmt.Sprintf(format, args...))
}

// Warnings say what cannot be shown, and why. The page shows them too.
func (v *Viewer) Warnings() []string { return v.hello.Warnings }

// Attend answers a tab's seeks, with a player of its own, until the tab goes or sends something else.
func (v *Viewer) Attend(tab *tabs.Tab) error {
	player, err := replay.NewPlayer(v.src)
	if err != nil {
		return err
	}
	tabs.SendJSON(tab, v.hello)
	tabs.SendJSON(tab, v.reel)
	s := session{Viewer: v, player: player}
	for {
		m, err := tab.Read()
		if err != nil {
			return err
		}
		var want seek
		if json.Unmarshal(m.Data, &want) != nil || want.Seek == nil {
			return errors.New("bad message: it is no seek")
		}
		if tab.Backlog() > maxUnread {
			return tabs.ErrStalled
		}
		f, err := s.answer(want)
		if err != nil {
			return err
		}
		tabs.SendJSON(tab, f)
	}
}

// session is where one tab is in the recording, and what it has been told.
type session struct {
	*Viewer
	player *replay.Player
	screen view.Screen
	filter *filter // nil before the first frame
	chosen index
}

func (s *session) answer(want seek) (frame, error) {
	first, last, names := s.reel.First, s.reel.Last, s.hello.Names
	f := frame{Tick: max(first, min(*want.Seek, last))}
	if err := s.player.Seek(f.Tick); err != nil {
		return f, err
	}
	f.Changes, f.Details = s.screen.Survey(s.player.World(), names), view.DetailsOf(s.player.World(), want.Inspect, names)
	if s.filter == nil || *s.filter != want.Filter {
		s.filter, s.chosen = &want.Filter, s.events.where(want.Filter, names)
		f.Chosen = &chosen{len(s.chosen), s.chosen.marks(first, last)}
	}
	coming := logLength // whoever filters is searching, and what they want may lie ahead
	if want.Filter == (filter{}) {
		coming = 0
	}
	f.Events = s.chosen.log(f.Tick, coming, names)
	f.Previous, f.Next = s.chosen.around(f.Tick, first, last)
	return f, nil
}
