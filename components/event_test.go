package components_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	c "github.com/latchkey/latchkey/components"
)

func TestAnEventPrintsTheFieldsThatAreSet(t *testing.T) {
	for want, e := range map[string]c.Event{
		"tick 3 denied target=1 reason=locked request=7":        {Tick: 3, Kind: c.EventDenied, Target: 1, Request: 7, Reason: c.ReasonLocked},
		"tick 0 door_opened actor=2 cause=link":                 {Kind: c.EventDoorOpened, Actor: 2, Cause: c.CauseLink},
		"tick 0 noise at=(1 m, 0 m, 0 m) radius=8 m":            {Kind: c.EventNoise, At: c.Vec{X: c.Meter}, Radius: 8 * c.Meter},
		`tick 0 sign_written text="\x1b[2J\n%d" immediate=true`: {Kind: c.EventSignWritten, Text: "\x1b[2J\n%d", Immediate: true},
	} {
		assert.Equal(t, want, e.String())
	}
}

func TestALockOverridePrintsItsName(t *testing.T) {
	assert.Equal(t, "unlocked", c.OverrideUnlocked.String())
	assert.Equal(t, "#3", c.LockOverride(3).String())
}
