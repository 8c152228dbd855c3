package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheChartShowsTheMedianOfEachSeries(t *testing.T) {
	const ticks = `goos: linux
BenchmarkTick/objects=10000-2   10   9000000 ns/op   100000 step-ns/op
BenchmarkTick/objects=10000-2   10   1000000 ns/op   100000 step-ns/op
BenchmarkTick/objects=10000-2   10    500000 ns/op   100000 step-ns/op
BenchmarkIdle/objects=10000-2   10         7 ns/op        7 step-ns/op
`
	var svg strings.Builder
	require.ErrorContains(t, chart(&svg, strings.NewReader(ticks)), "no results of BenchmarkBaseline")

	require.NoError(t, chart(&svg, strings.NewReader(ticks+"BenchmarkBaseline/objects=1000000-2 1 1e8 ns/op 1e8 step-ns/op\n")))
	assert.Contains(t, svg.String(), `<circle cx="110" cy="250" r="4"/><text x="110" y="242" text-anchor="middle">1.00</text>`)
	assert.Contains(t, svg.String(), `<circle cx="110" cy="350"`)
	assert.Contains(t, svg.String(), `<circle cx="510" cy="50"`)
}
