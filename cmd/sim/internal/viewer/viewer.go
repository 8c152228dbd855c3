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
	"github.com/latchkey/latchkey/replay/tooling"
	"github.com/latchkey/latchkey/world"
)

// maxUnread is how many frames may wait for a tab. The page asks for one at a time.
const maxUnread = 16

// Viewer is a recording and an index of its events. It never changes, so any goroutine may use it.
type Viewer struct {
	Warnings []string // of what cannot be shown

	src    io.ReaderAt
	hello  view.Hello
	reel   reel
	events index
}

// reel is a tab's second message.
type reel struct {
	First            world.Tick   `json:"first"`
	Last             world.Tick   `json:"last"`
	Marks            []mark       `json:"marks,omitempty"`
	BarrierMargin    world.Length `json:"barrierMargin"`
	BarrierThickness world.Length `json:"barrierThickness"`
}

// seek is the only message that a tab sends.
type seek struct {
	Seek    *world.Tick `json:"seek"`
	Inspect world.ID    `json:"inspect"` // what the frame should give the details of
}

// New plays a recording once, to find its events. One that is cut short or stops
// replaying is shown as far as it goes. The name is for a recording with no title.
func New(ctx context.Context, src io.ReaderAt, name string) (*Viewer, error) {
	player, err := replay.NewPlayer(src)
	if err != nil {
		return nil, err
	}
	info, w := player.Info(), player.World()
	barrier := tooling.StateOf(w).Rules.Barrier
	v := &Viewer{
		src:   src,
		hello: view.Hello{Mode: "viewer", Title: cmp.Or(info.Title, name), TickRate: w.TickRate(), Names: view.Labels(w, info.Names)},
		reel:  reel{First: info.First, Last: info.First, BarrierMargin: barrier.Margin, BarrierThickness: barrier.Thickness},
	}
	for err = player.Step(); err == nil; err = player.Step() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		v.reel.Last = player.World().Tick()
		v.events.add(player.Events())
	}
	if !errors.Is(err, io.EOF) {
		v.Warnings = append(v.Warnings, fmt.Sprintf("%s: %v; the viewer stops at tick %d", name, err, v.reel.Last))
	}
	if len(v.events) == maxEvents {
		v.Warnings = append(v.Warnings, fmt.Sprintf("%s: only the first %d events are marked and logged", name, maxEvents))
	}
	v.reel.Marks = v.events.marks(v.reel.First, v.reel.Last)
	return v, nil
}

// Attend answers a tab's seeks, with a player of its own, until the tab goes or sends something else.
func (v *Viewer) Attend(tab *tabs.Tab) error {
	player, err := replay.NewPlayer(v.src)
	if err != nil {
		return err
	}
	tabs.SendJSON(tab, v.hello)
	tabs.SendJSON(tab, v.reel)
	screen := screen{names: v.hello.Names}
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
		tick := max(v.reel.First, min(*want.Seek, v.reel.Last))
		if err := player.Seek(tick); err != nil {
			return err
		}
		f := screen.update(player.World(), want.Inspect)
		f.Events = v.events.latest(tick, screen.names)
		f.Previous, f.Next = v.events.around(tick, v.reel.First, v.reel.Last)
		tabs.SendJSON(tab, f)
	}
}
