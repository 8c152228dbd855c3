package components_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/latchkey/latchkey/components"
)

func TestAnEventPrintsTheFieldsThatAreSet(t *testing.T) {
	for want, e := range map[string]components.Event{
		"tick 3 denied target=1 reason=locked request=7":        {Tick: 3, Kind: components.EventDenied, Target: 1, Request: 7, Reason: components.ReasonLocked},
		"tick 0 door_opened actor=2 cause=link":                 {Kind: components.EventDoorOpened, Actor: 2, Cause: components.CauseLink},
		"tick 0 noise at=(1 m, 0 m, 0 m) radius=8 m":            {Kind: components.EventNoise, At: components.Vec{X: components.Meter}, Radius: 8 * components.Meter},
		`tick 0 sign_written text="\x1b[2J\n%d" immediate=true`: {Kind: components.EventSignWritten, Text: "\x1b[2J\n%d", Immediate: true},
	} {
		assert.Equal(t, want, e.String())
	}
}

func TestALockOverridePrintsItsName(t *testing.T) {
	assert.Equal(t, "unlocked", components.OverrideUnlocked.String())
	assert.Equal(t, "#3", components.LockOverride(3).String())
}
