package play_test

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/replay"
	"github.com/latchkey/latchkey/replay/internal/play"
)

const builder = `
x-build: &build {do: build_blueprint, actor: ada, blueprint: door, at: [0, 0, 0]}
blueprints: {door: {kind: door}}
actors: [{id: ada, player: 1, at: [0, 0, -3]}]
`

func TestHooksHoldForWhatIsBuiltLater(t *testing.T) {
	for _, refusal := range []string{"do: veto", "do: veto, actor: ada, action: toggle", "do: hook, veto: true"} {
		passes(t, builder+`
steps:
  - {tick: 1, target: mine, `+refusal+`}
  - {tick: 2, <<: *build, id: mine}
  - {tick: 50, do: toggle, actor: ada, target: mine, open: true}
  - {tick: 60, do: allow, target: mine}
  - {tick: 60, do: hook, target: mine}
  - {tick: 90, do: toggle, actor: ada, target: mine, open: true}
expect: [{tick: 50, target: mine, reason: vetoed}, {tick: 90, event: door_opened}]`)
	}
}

func TestABuildThatWasLostDoesNotNameALaterOne(t *testing.T) {
	for _, loss := range []string{"do: leave, actor: ada", "do: join, actor: ada", "do: restore", "do: network, actor: ada, loss: 1"} {
		passes(t, builder+`
steps:
  - {tick: 1, do: join, actor: ada}
  - {tick: 5, do: network, actor: ada, loss: 1}
  - {tick: 10, <<: *build, id: first, remote: true}
  - {tick: 11, `+loss+`}
  - {tick: 900, <<: *build, id: second}
expect: [{event: spawned, target: second}]`)
	}
}

func TestARecordingNamesWhatWasBuilt(t *testing.T) {
	var file bytes.Buffer
	_, err := play.Record(t.Context(), parse(t, builder+"steps: [{tick: 1, <<: *build, id: mine}]"), &file)
	require.NoError(t, err)
	p, err := replay.NewPlayer(bytes.NewReader(file.Bytes()))
	require.NoError(t, err)
	require.NoError(t, p.Step())
	assert.Equal(t, "mine", p.Info().Names[p.Events()[0].Target])
}
