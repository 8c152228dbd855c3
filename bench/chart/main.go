// Chart draws the cost of a tick against the number of objects, as SVG, from the
// output of BenchmarkTick and BenchmarkBaseline on standard input.
package main

import (
	"bufio"
	"fmt"
	"io"
	"log"
	"maps"
	"math"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// series is one line of the chart.
type series struct {
	label, colour     string
	benchmark, metric string
	nanoseconds       map[int][]float64 // every run, by the number of objects
}

func main() {
	if err := chart(os.Stdout, os.Stdin); err != nil {
		log.Fatal(err)
	}
}

func chart(out io.Writer, in io.Reader) error {
	all := []series{
		{"textbook step", "#b45309", "Baseline", "step-ns/op", map[int][]float64{}},
		{"Latchkey step and packets", "#64748b", "Tick", "ns/op", map[int][]float64{}},
		{"Latchkey step", "#0f766e", "Tick", "step-ns/op", map[int][]float64{}},
	}
	result := regexp.MustCompile(`^Benchmark(\w+)/objects=(\d+)`)
	lines := bufio.NewScanner(in)
	for lines.Scan() {
		match, fields := result.FindStringSubmatch(lines.Text()), strings.Fields(lines.Text())
		for _, s := range all {
			if at := slices.Index(fields, s.metric); match != nil && match[1] == s.benchmark && at > 0 {
				objects, _ := strconv.Atoi(match[2])
				value, err := strconv.ParseFloat(fields[at-1], 64)
				if err != nil {
					return err
				}
				s.nanoseconds[objects] = append(s.nanoseconds[objects], value)
			}
		}
	}
	if err := lines.Err(); err != nil {
		return err
	}

	var svg strings.Builder
	drawAxes(&svg)
	for _, s := range all {
		if len(s.nanoseconds) == 0 {
			return fmt.Errorf("the input has no results of Benchmark%s", s.benchmark)
		}
		s.draw(&svg)
	}
	_, err := fmt.Fprintln(out, svg.String()+"</svg>")
	return err
}

// Both axes are logarithmic: 10,000 to 1,000,000 objects, and 0.1 to 100 ms.
func across(objects int) float64        { return 110 + 200*(math.Log10(float64(objects))-4) }
func down(milliseconds float64) float64 { return 350 - 100*(math.Log10(milliseconds)+1) }

func drawAxes(svg *strings.Builder) {
	svg.WriteString(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 730 400" font-family="sans-serif" font-size="13">
<rect width="730" height="400" fill="#fff"/>
<text x="16" y="26" font-size="15" font-weight="bold">One tick with 1,000 players on the walled map</text>
`)
	for _, ms := range []float64{0.1, 1, 10, 100} {
		fmt.Fprintf(svg, `<path d="M70 %.0fH530" stroke="#e2e8f0"/><text x="62" y="%.0f" text-anchor="end">%v ms</text>`+"\n", down(ms), down(ms)+4, ms)
	}
	for i, label := range []string{"10,000", "100,000", "1,000,000"} {
		fmt.Fprintf(svg, `<text x="%d" y="378" text-anchor="middle">%s objects</text>`+"\n", 110+200*i, label)
	}
}

// draw plots the median of the runs at each size.
func (s series) draw(svg *strings.Builder) {
	var points []string
	var x, y float64
	fmt.Fprintf(svg, "<g fill=%q>\n", s.colour)
	for _, objects := range slices.Sorted(maps.Keys(s.nanoseconds)) {
		runs := slices.Sorted(slices.Values(s.nanoseconds[objects]))
		ms := (runs[len(runs)/2] + runs[(len(runs)-1)/2]) / 2 / 1e6
		x, y = across(objects), down(ms)
		points = append(points, fmt.Sprintf("%.0f,%.0f", x, y))
		fmt.Fprintf(svg, `<circle cx="%.0f" cy="%.0f" r="4"/><text x="%.0f" y="%.0f" text-anchor="middle">%.2f</text>`+"\n", x, y, x, y-8, ms)
	}
	fmt.Fprintf(svg, `<polyline points=%q fill="none" stroke=%q stroke-width="2"/><text x="%.0f" y="%.0f">%s</text></g>`+"\n",
		strings.Join(points, " "), s.colour, x+24, y+4, s.label)
}
