package contract

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	module = "github.com/latchkey/latchkey/"
	root   = "../.."
)

// goTool runs the go command at the root of the module and returns its lines.
func goTool(t *testing.T, args ...string) []string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "go", args...)
	var stderr strings.Builder
	cmd.Dir, cmd.Stderr = root, &stderr
	out, err := cmd.Output()
	require.NoError(t, err, stderr.String())
	return strings.FieldsFunc(string(out), func(r rune) bool { return r == '\n' || r == '\r' })
}

func TestAGameLinksOnlyArcheResolvAndTheHash(t *testing.T) {
	modules := goTool(t, "list", "-deps", "-f", "{{with .Module}}{{.Path}}{{end}}{{if .CgoFiles}} (cgo){{end}}", "./world", "./world/replica")
	slices.Sort(modules)
	assert.Equal(t, []string{
		"github.com/cespare/xxhash/v2", "github.com/latchkey/latchkey", "github.com/mlange-42/arche", "github.com/solarlune/resolv",
	}, slices.Compact(modules))
}

func TestOnlyTheClustersNodeLinksNATS(t *testing.T) {
	linked := goTool(t, "list", "-deps", "./world/...", "./replay/...", "./cluster/client")
	assert.False(t, slices.ContainsFunc(linked, func(path string) bool { return strings.Contains(path, "nats-io") }))
}

func TestImportsPointDown(t *testing.T) {
	layers := map[string]int{"examples": 0, "cmd": 0, "bench": 1, "cluster": 2, "replay": 3, "world": 4, "systems": 5, "internal": 6, "components": 7}
	layerOf := func(path string) int {
		folder, _, _ := strings.Cut(strings.TrimPrefix(path, module), "/")
		require.Contains(t, layers, folder)
		return layers[folder]
	}
	for _, line := range goTool(t, "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...") {
		paths := strings.Fields(line)
		for _, imported := range paths[1:] {
			if strings.HasPrefix(imported, module) {
				assert.LessOrEqual(t, layerOf(paths[0]), layerOf(imported), "%s imports %s", paths[0], imported)
			}
		}
	}
}
