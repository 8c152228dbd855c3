package script_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/replay/internal/script"
	"github.com/latchkey/latchkey/replay/internal/yamltree"
	"github.com/latchkey/latchkey/world"
)

func everyKey(t testing.TB) string {
	data, err := os.ReadFile("testdata/every-key.yaml")
	require.NoError(t, err)
	return string(data)
}

func examples(t testing.TB) []string {
	paths, err := filepath.Glob("../../../examples/scenarios/*/*.yaml")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	texts := []string{everyKey(t)}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		texts = append(texts, string(data))
	}
	return texts
}

func TestEveryKeyIsWrittenAsItWasRead(t *testing.T) {
	s := parse(t, everyKey(t))
	assert.Equal(t, everyKey(t), string(s.YAML()))
	assert.Equal(t, everyKey(t), string(parse(t, string(s.JSON())).YAML()))
}

func TestAnglesAreWrittenExactly(t *testing.T) {
	s := &script.Scenario{}
	for i := range 2000 {
		s.Objects = append(s.Objects, script.Object{Object: world.Object{ID: world.ID(i + 1), Kind: world.Door, Yaw: world.Angle(i*i) & 0xFFFF}})
	}
	for i, o := range parse(t, string(s.YAML())).Objects {
		require.Equal(t, s.Objects[i].Object, o.Object)
	}
}

func TestDoorsLinkedInAChainShareOneName(t *testing.T) {
	s := &script.Scenario{}
	for i, link := range []world.ID{0, 1, 2} {
		s.Objects = append(s.Objects, script.Object{Object: world.Object{ID: world.ID(i + 1), Kind: world.Door, Link: link}})
	}
	assert.Equal(t, world.ID(1), parse(t, string(s.YAML())).Objects[2].Link)
}

// FuzzParse checks that any input is refused with its line, or else survives being written.
func FuzzParse(f *testing.F) {
	for _, text := range examples(f) {
		f.Add([]byte(text))
	}
	f.Add([]byte(`{"actors": [{"id": "a", "at": [1, 2e0, "3"], "keys": null}]}`))
	f.Add([]byte("x-a: &a {kind: wall, size: [1, 1, 1]}\nobjects: [*a, {<<: *a, id: b}]"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if root, err := yamltree.Parse(data); err == nil && root.Get("level") != nil {
			t.Skip("it would read files")
		}
		s, err := script.Parse("s.yaml", data)
		if err != nil {
			require.Regexp(t, `^s\.yaml:\d+: [^\x00-\x1f]+$`, err.Error())
			return
		}
		want := string(s.YAML())
		require.Equal(t, want, string(parse(t, want).YAML()))
		require.Equal(t, want, string(parse(t, string(s.JSON())).YAML()))
	})
}
