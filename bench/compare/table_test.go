package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheTableJudgesMediansAndComparesResults(t *testing.T) {
	all := results{}
	for _, run := range []string{mainRun, "Players"} {
		all.add(then, run, "goos: linux\nBenchmarkTick-2 \t 2000 \t 1200000 step-ns/op 300000 replicate-ns/op 7 digest\nPASS\n")
		for _, step := range []string{"400000", "9000000", "300000"} {
			all.add(now, run, "BenchmarkTick-2 2000 "+step+" step-ns/op 200000 replicate-ns/op 7 digest\n")
		}
	}
	table, err := all.table()
	require.NoError(t, err)
	assert.Contains(t, table, "| step | 1.2 ms | 0.4 ms | 2 times faster | 3.0 times: met |")
	assert.Contains(t, table, "1.5 times: **missed** |")
	assert.Contains(t, table, "| NaN B | at most 160 B | **missed** |")

	all.add(then, "Players", "BenchmarkPlayers-2 300 8 digest\n")
	_, err = all.table()
	assert.ErrorContains(t, err, "different results in Players")
}
