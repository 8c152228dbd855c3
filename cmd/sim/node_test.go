package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/cmd/sim/internal/crowd"
)

// startNode runs sim node until stop is called, and returns its address.
func startNode(t *testing.T, args ...string) (address string, stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	printed, stdout := io.Pipe()
	ended := make(chan exitCode, 1)
	go func() {
		defer stdout.Close()
		ended <- execute(ctx, append([]string{"node", "--listen", "127.0.0.1:0"}, args...), stdout, t.Output())
	}()
	line, err := bufio.NewReader(printed).ReadString('\n')
	require.NoError(t, err)
	return strings.TrimSpace(line), func() {
		cancel()
		assert.Equal(t, exitOK, <-ended)
	}
}

func TestANodeIsPlayedInAndAudited(t *testing.T) {
	t.Parallel()
	data, key := t.TempDir(), save(t, "key", strings.Repeat("k", 32)+"\r\n")
	file := save(t, "my hut.yaml", "objects: [{id: board, kind: sign, at: [0, 0, 2]}, {id: cell, kind: door, at: [2, 0, 0], bolted: true}]")
	address, stop := startNode(t, file, "--data", data, "--key", key)

	guests := sim(t, "bench", "--nodes", address, "--players", "1")
	assert.Equal(t, exitBadInput, guests.code)
	assert.Contains(t, guests.stderr, "a token is required")
	var r crowd.Result
	for tries := 0; r.Confirmed == 0; tries++ { // a slow machine may get nothing done in one
		require.Less(t, tries, 30)
		played := sim(t, "bench", "--nodes", address, "--world", "my hut", "--key", key, "--players", "4", "--seconds", "0.7", "--json")
		require.Equal(t, exitOK, played.code, played.stderr)
		require.NoError(t, json.Unmarshal([]byte(played.stdout), &r))
	}
	assert.Zero(t, r.Lost)

	audit := func(args ...string) outcome {
		return sim(t, append([]string{"audit", "--data", data, "--world", "my hut"}, args...)...)
	}
	var first auditLine
	live := audit("--object", "board", "--json", "--since", "1h")
	require.NoError(t, json.NewDecoder(strings.NewReader(live.stdout)).Decode(&first), live.stderr)
	assert.GreaterOrEqual(t, strings.Count(live.stdout, `"event":"sign_written"`), r.Confirmed)
	stop()

	player := strconv.FormatUint(uint64(first.Player), 10)
	assert.Contains(t, audit("--player", player).stdout, "sign_written board by player "+player)
	assert.Contains(t, audit("--object", fmt.Sprint("#", first.Object)).stdout, "sign_written board", "an id is taken as it is printed")
	assert.Empty(t, audit("--player", "1").stdout)
	assert.Empty(t, audit("--object", "cell").stdout)
	assert.Contains(t, audit("--object", "bored").stderr, `nothing in the world is named "bored"`)
	assert.Contains(t, audit("--until", "2001-02-03").stderr, "no tick in that stretch")
	recording := filepath.Join(t.TempDir(), "hut.rec")
	require.Equal(t, exitOK, audit("--export", recording).code)
	assert.Equal(t, exitOK, sim(t, "replay", "verify", recording).code)
	assert.Contains(t, sim(t, "node", recording, "--data", data).stderr, "is a recording, not a scenario or a level")
	assert.Contains(t, sim(t, "import", recording).stderr, "is a recording, not a level")
}

func TestAMappingLeavesTheScenariosBesideALevelAlone(t *testing.T) {
	n := nodeCommand{Files: []string{save(t, "hut.yaml", "objects: []"), "../../world/level/testdata/cell.ldtk"}, Map: "{wall_height: 4}"}
	seeds, err := n.readSeeds(&console{stderr: t.Output()})
	require.NoError(t, err)
	assert.Len(t, seeds, 2)
}

func TestBadNodeCommandsStoreNothing(t *testing.T) {
	data := filepath.Join(t.TempDir(), "data")
	for want, args := range map[string][]string{
		"would both be the world":     {"node", save(t, "a.yaml", "objects: []"), save(t, "a.json", "{}")},
		"missing.yaml":                {"node", "missing.yaml"},
		"a file's name is empty":      {"node", "--listen", "127.0.0.1:0", ""},
		"--key names no file":         {"node", "--listen", "127.0.0.1:0", "--key", ""},
		"is empty":                    {"node", "--key", save(t, "key", "\n")},
		"needs at least 32":           {"node", "--listen", "127.0.0.1:0", "--key", save(t, "key", "short")},
		"not a node's data directory": {"audit"},
		"is neither a time":           {"audit", "--since", "yesterday"},
		"ends before it starts":       {"audit", "--first", "9", "--last", "3"},
	} {
		got := sim(t, append(args, "--data", data)...)
		assert.Equal(t, exitBadInput, got.code, args)
		assert.Contains(t, got.stderr, want)
		assert.NoDirExists(t, data)
	}
}

func TestALengthOfTimeMayBeInDays(t *testing.T) {
	var s span
	for text, want := range map[string]time.Duration{"7d": 168 * time.Hour, "1d12h": 36 * time.Hour, "90m": 90 * time.Minute} {
		require.NoError(t, s.UnmarshalText([]byte(text)))
		assert.Equal(t, span(want), s)
	}
	for _, text := range []string{"", "7", "d", "-1d", "1d-1h", "1.5d", "65535d2000000h"} {
		require.Error(t, s.UnmarshalText([]byte(text)), text)
	}
}

func TestAKeyFileIsReadAsItWasSaved(t *testing.T) {
	for file, want := range map[string]string{
		"secret\n": "secret", "\ufeffsecret\r\n": "secret", "\xff\xfek\x00\r\x00\n\x00": "k", "\x80random\r\n": "\x80random\r\n",
	} {
		key, err := readKey(save(t, "key", file))
		require.NoError(t, err)
		assert.Equal(t, want, string(key))
	}
}
