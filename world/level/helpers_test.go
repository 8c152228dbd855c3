package level_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/level"
)

// files maps names to contents. The level is the one named "level".
type files map[string]string

func (f files) try(mapping level.Mapping) (*level.Level, error) {
	fsys := fstest.MapFS{}
	for name, content := range f {
		fsys[name] = &fstest.MapFile{Data: []byte(content)}
	}
	return level.Read(fsys, "level", mapping)
}

func (f files) read(t *testing.T, mapping level.Mapping) *level.Level {
	t.Helper()
	l, err := f.try(mapping)
	require.NoError(t, err)
	requireLoads(t, l)
	return l
}

func read(t *testing.T, content string) *level.Level {
	t.Helper()
	return files{"level": content}.read(t, level.Mapping{})
}

func fixture(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	require.NoError(t, err)
	return string(data)
}

// sample returns the path of a file that may not be kept in the repository.
func sample(t *testing.T, name string) string {
	t.Helper()
	path := filepath.Join("..", "..", "..", "shared", "levels", name)
	if _, err := os.Stat(path); err != nil {
		t.Skipf("%s is not beside the repository", path)
	}
	return path
}

// requireLoads checks what every level promises.
func requireLoads(t *testing.T, l *level.Level) {
	t.Helper()
	w, err := world.New(world.Config{})
	require.NoError(t, err)
	_, err = w.Load(l.Objects...)
	require.NoError(t, err)
	require.NotEmpty(t, l.Objects)
	require.Len(t, l.Names, len(l.Objects))
	taken := map[string]bool{"": true}
	for i, name := range l.Names {
		require.False(t, taken[name], "the name %q", name)
		require.Equal(t, world.ID(i+1), l.Objects[i].ID)
		taken[name] = true
	}
}

// describe gives a line for each object, with lengths in metres.
func describe(l *level.Level) []string {
	var lines []string
	for i, o := range l.Objects {
		line := fmt.Sprintf("%s: %v at %v,%v,%v", l.Names[i], o.Kind, o.At.X.Meters(), o.At.Y.Meters(), o.At.Z.Meters())
		add := func(when bool, format string, args ...any) {
			if when {
				line += " " + fmt.Sprintf(format, args...)
			}
		}
		add(o.Size != world.Vec{}, "size %v,%v,%v", o.Size.X.Meters(), o.Size.Y.Meters(), o.Size.Z.Meters())
		add(o.Yaw != 0, "yaw %.0f", o.Yaw.Degrees())
		add(o.Double, "double")
		add(o.Open, "open")
		add(o.Locked, "locked")
		add(o.Key != "", "key %s", o.Key)
		add(o.Text != "", "text %q", o.Text)
		for _, target := range o.Targets {
			line += " opens " + l.Names[target-1]
		}
		lines = append(lines, line)
	}
	return lines
}

// wallArea returns the square metres that walls cover, counting twice where they overlap.
func wallArea(l *level.Level) (area float64) {
	for _, o := range l.Objects {
		if o.Kind == world.Wall {
			area += o.Size.X.Meters() * o.Size.Z.Meters()
		}
	}
	return area
}

// unnamed is describe less the names.
func unnamed(l *level.Level) []string {
	lines := describe(l)
	for i, line := range lines {
		_, lines[i], _ = strings.Cut(line, ": ")
	}
	return lines
}

// tmx wraps layers in a 3 by 2 map of 16-pixel tiles.
func tmx(body ...string) string {
	return `<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">` + "\n" + strings.Join(body, "\n") + "\n</map>"
}

func tmj(tilesets, layers string) string {
	return `{"width": 3, "height": 2, "tilewidth": 16, "tileheight": 16,` + "\n" + `"tilesets": [` + tilesets + "],\n" + `"layers": [` + layers + "]}"
}

func objects(body ...string) string {
	return `<objectgroup name="Things">` + strings.Join(body, "\n") + `</objectgroup>`
}

func object(attributes string, namesAndValues ...string) string {
	text := "<object " + attributes + "><properties>"
	for i := 0; i < len(namesAndValues); i += 2 {
		text += fmt.Sprintf(`<property name="%s" value="%s"/>`, namesAndValues[i], namesAndValues[i+1])
	}
	return text + "</properties></object>"
}

// drawn makes a map of rows in which # is a wall and D is a door.
func drawn(rows ...string) string {
	csv := strings.NewReplacer("#", "1,", "D", "2,", ".", "0,").Replace(strings.Join(rows, "\n"))
	return tmx(`<tileset firstgid="1"><tile id="0" type="wall"/><tile id="1" class="Door"/></tileset>`,
		fmt.Sprintf(`<layer name="Ground" width="%d" height="%d"><data encoding="csv">%s</data></layer>`, len(rows[0]), len(rows), csv))
}
