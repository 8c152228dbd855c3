package replay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/replay/internal/inspect"
	"github.com/latchkey/latchkey/replay/internal/tape"
	"github.com/latchkey/latchkey/world"
)

// maxDifferences is the most differences of state that a [Comparison] lists.
const maxDifferences = 20

// Difference is one thing on which two recordings, A and B, disagree. Its text is safe for a terminal.
type Difference struct {
	Tick    world.Tick
	Subject string // the name of an object or an actor, or "the world", "the rules" or "the recording"
	Field   string // such as "open" or "at"; or "exists", "event" or "input"
	A, B    string // the two values
}

// String gives the difference as a sentence.
func (d Difference) String() string {
	text := inspect.Difference{Subject: d.Subject, Field: d.Field, A: d.A, B: d.B}
	return fmt.Sprintf("tick %d: %s", d.Tick, text.Sentence("A", "B"))
}

// Comparison is what [Diff] found.
type Comparison struct {
	First, Last world.Tick // the ticks that were compared

	// Differences are in order of tick: the rules that differ, the first event and
	// the first input that do, the fields of the first state that does, and the
	// last tick if that does. There are none if the recordings agree.
	Differences []Difference
	More        bool       // that state differs in more fields than are listed
	Rejoined    world.Tick // if not zero, the states parted but are equal from this tick to Last
}

// Diff plays two recordings side by side, over the ticks that both have. It pairs
// objects and actors by name, so their ids may differ, and by id where they have none.
// A rule that one recording predates is listed only if something else differs too.
//
// If either recording is cut short or fails to replay, Diff returns that error,
// with what it had found by then.
func Diff(ctx context.Context, a, b io.ReaderAt) (Comparison, error) {
	var d differ
	var errA, errB error
	d.a, errA = NewPlayer(a)
	d.b, errB = NewPlayer(b)
	if err := blame(errA, errB); err != nil {
		return Comparison{}, err
	}
	err := d.compare(ctx)
	if !slices.ContainsFunc(d.Differences, d.matters) {
		d.Differences = nil
	}
	return d.Comparison, err
}

func blame(a, b error) error {
	if a != nil {
		return fmt.Errorf("recording A: %w", a)
	}
	if b != nil {
		return fmt.Errorf("recording B: %w", b)
	}
	return nil
}

type differ struct {
	Comparison
	a, b    *Player
	pairing *inspect.Pairing

	parted, apart bool // whether the states have ever differed, and whether they did at the last tick
	eventsDiffer  bool
	inputsDiffer  bool
}

// matters is false for a rule that one of the recordings predates.
func (d *differ) matters(found Difference) bool {
	named := func(rule store.NamedRule) bool { return rule.Name == found.Field }
	return found.Subject != inspect.TheRules || !slices.ContainsFunc(d.a.state.Rules.Added(), named) ||
		slices.ContainsFunc(d.a.addedRules, named) && slices.ContainsFunc(d.b.addedRules, named)
}

func (d *differ) compare(ctx context.Context) error {
	a, b := d.a.info, d.b.info
	d.pairing = inspect.Pair(a.Names, b.Names)
	d.First = max(a.First, b.First)
	if a.First != b.First {
		d.First++ // the later one may start after some of the commands of its first tick
	}
	last := min(a.Last, b.Last)
	if d.Last = d.First - 1; d.First > last {
		span := func(i Info) string { return fmt.Sprintf("ticks %d to %d", i.First, i.Last) }
		d.Differences = []Difference{{last, "the recording", "span", span(a), span(b)}}
		return nil
	}
	for err := blame(d.a.Seek(d.First), d.b.Seek(d.First)); ; err = blame(d.a.Step(), d.b.Step()) {
		// A tick that departs from its recording still shows where.
		if _, departed := errors.AsType[*MismatchError](err); (err == nil || departed) && d.a.state.Tick == d.b.state.Tick {
			d.compareTick()
		}
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if d.Last == last {
			break
		}
	}
	if a.Last != b.Last {
		d.Differences = append(d.Differences, Difference{last + 1, "the recording", "last tick", fmt.Sprint(a.Last), fmt.Sprint(b.Last)})
	}
	return blame(d.a.cutShort(), d.b.cutShort())
}

func (d *differ) compareTick() {
	a, b := d.a, d.b
	if d.Last = a.state.Tick; d.Last == d.First {
		for rule := range d.pairing.Rules(a.state, b.state) {
			d.add(rule)
		}
	}
	wasParted := d.parted
	d.compareStates()
	// Once the states have parted, whatever else differs may only follow from that.
	if wasParted {
		return
	}
	d.eventsDiffer = d.eventsDiffer || d.note(d.pairing.Events(a.events, b.events))
	if d.Last > d.First {
		d.inputsDiffer = d.inputsDiffer || d.note(d.pairing.Inputs(a.given(), b.given()))
	}
}

func (d *differ) compareStates() {
	wasApart := d.apart
	a, b := d.a.state, d.b.state
	switch {
	case !d.parted:
		d.apart = d.note(d.pairing.States(a, b))
	case d.pairing.HashAlike(a, b):
		d.apart = a.Hash() != b.Hash()
	default:
		d.apart = false
		for range d.pairing.States(a, b) {
			d.apart = true
			break
		}
	}
	if d.apart {
		d.parted, d.Rejoined = true, 0
	} else if wasApart {
		d.Rejoined = d.Last
	}
}

// note lists the differences, and reports whether there were any.
func (d *differ) note(differences iter.Seq[inspect.Difference]) bool {
	count := 0
	for found := range differences {
		if count++; count > maxDifferences {
			d.More = true
			break
		}
		d.add(found)
	}
	return count > 0
}

func (d *differ) add(found inspect.Difference) {
	d.Differences = append(d.Differences, Difference{d.Last, found.Subject, found.Field, found.A, found.B})
}

// given returns the inputs of the tick just played as they would be stored now, whatever the file's version.
func (p *Player) given() inspect.Given {
	t := &p.tick
	given := inspect.Given{Manifest: &p.state.Manifest, Commands: t.Commands, Verdicts: t.Verdicts, Calls: t.Calls}
	given.Inputs.Moves, given.Inputs.Shots = t.Inputs.Moves, t.Inputs.Shots
	for _, r := range p.state.Served {
		given.Inputs.Requests = append(given.Inputs.Requests, tape.Stripped(r))
	}
	return given
}
