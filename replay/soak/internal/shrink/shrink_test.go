package shrink_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/replay/internal/journal"
	"github.com/latchkey/latchkey/replay/internal/play"
	"github.com/latchkey/latchkey/replay/internal/script"
	"github.com/latchkey/latchkey/replay/soak/internal/shrink"
	"github.com/latchkey/latchkey/world"
)

const long = `
config: {tick_rate: 20, rules: {reach: 9, cooldown: 2}}
objects:
  - {id: first, kind: gate, at: [100, 0, 0], link: all, locked: true}
  - {id: second, kind: door, at: [105, 0, 0], yaw: 30, link: all, locked: true, double: true}
  - {id: panel, kind: switch, targets: [first, second]}
  - {id: boot, kind: storage, mount: car}
actors:
  - {id: car, class: vehicle}
  - {id: ann, at: [105, 0, -2], player: 7, tags: [crew]}
steps:
  - {tick: 3, do: join, actor: ann, latency: 0.1}
  - {tick: 9, do: spawn, object: {id: late, kind: sign}}
  - {tick: 12, do: set_text, target: late, text: hello}
  - {tick: 30, do: toggle, actor: ann, target: second, open: true, remote: true}
  - {tick: 60, do: leave, actor: ann}
expect:
  - {event: spawned}
`

func deniedAsLocked(t *testing.T) shrink.Test {
	return func(s *script.Scenario) (world.Tick, bool) {
		result, err := play.Run(t.Context(), s)
		if err != nil {
			return 0, false
		}
		i := slices.IndexFunc(result.Lines, func(l journal.Line) bool {
			reason, _ := l.Get("reason")
			return reason == "locked"
		})
		return result.Lines[max(0, i)].Tick, i >= 0
	}
}

func TestOnlyWhatTheFailureNeedsIsLeft(t *testing.T) {
	s, err := script.Parse("long", []byte(long))
	require.NoError(t, err)
	before := string(s.YAML())
	assert.YAMLEq(t, `
ticks: 1
objects:
  - {id: second, kind: door, at: [0, 0, 0], locked: true}
actors:
  - {id: ann, at: [0, 0, -2]}
steps:
  - {tick: 1, do: toggle, actor: ann, target: second, open: true}
`, string(shrink.Scenario(s, deniedAsLocked(t)).YAML()))
	assert.Equal(t, before, string(s.YAML()))
}

func TestAFailureThatDoesNotRepeatIsLeftWhole(t *testing.T) {
	s, err := script.Parse("long", []byte(long))
	require.NoError(t, err)
	assert.Same(t, s, shrink.Scenario(s, func(*script.Scenario) (world.Tick, bool) { return 0, false }))
}
