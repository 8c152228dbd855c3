package viewer

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/latchkey/latchkey/replay/tooling"
	"github.com/latchkey/latchkey/world"
)

func TestLimitTheEventsThatAreIndexed(t *testing.T) {
	events := make(index, 999_999, 1_000_000)
	events.add([]world.Event{{Tick: 1}, {Tick: 2}})
	events.add([]world.Event{{Tick: 3}})
	assert.Equal(t, index{{Tick: 1}}, events[999_999:])
}

func TestALongRecordingHasFewMarksAndHidesNoRefusalAmongThem(t *testing.T) {
	var events index
	for tick := range world.Tick(50_000) {
		events.add([]world.Event{{Tick: tick + 1, Kind: world.EventNoise}})
		if tick == 31_337 {
			events.add([]world.Event{{Tick: tick + 1, Kind: world.EventDenied}})
		}
	}
	marks := events.marks(0, 50_000)
	assert.InDelta(t, maxMarks-25, len(marks), 25)
	assert.Contains(t, marks, mark{31_338, "denied"})
}

func TestAFilterTakesAWholeNameOrElseAPart(t *testing.T) {
	names := tooling.Names{1: "Door 1", 2: "Door 12", 3: "Ada", 4: "Adam"}
	events := index{
		{Tick: 1, Kind: world.EventDenied, Target: 1, Actor: 3}, {Tick: 2, Kind: world.EventDoorOpened, Target: 2, Actor: 4},
		{Tick: 3, Kind: world.EventDenied, Target: 50, Actor: 4}, {Tick: 4, Kind: world.EventNoise, Target: 5, By: 3},
	}
	for f, want := range map[filter][]world.Tick{
		{}: {1, 2, 3, 4}, {Kind: "denied"}: {1, 3}, {Object: "door 1"}: {1}, {Object: " DOOR "}: {1, 2}, {Object: "#5"}: {4},
		{Actor: "ada"}: {1, 4}, {Actor: "ad"}: {1, 2, 3, 4}, {Kind: "denied", Actor: "adam"}: {3}, {Object: "gate"}: nil,
	} {
		var got []world.Tick
		for _, e := range events.where(f, names) {
			got = append(got, e.Tick)
		}
		assert.Equal(t, want, got, f)
	}
}
