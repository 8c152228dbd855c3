package script

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/latchkey/latchkey/replay/internal/journal"
	"github.com/latchkey/latchkey/replay/internal/yamltree"
)

const (
	maxEvidence = 3
	// maxSearches bounds the scans of a whole run for a failure's nearest events.
	maxSearches = 50
)

// Failure is a check that did not hold.
type Failure struct {
	File     string
	Pattern  Pattern
	Problem  string
	Matched  bool           // the evidence matches the pattern, rather than being near it
	Evidence []journal.Line // the first few
}

// String returns the failure on several lines, safe for a terminal.
func (f Failure) String() string {
	var b strings.Builder
	b.WriteString(located(f.File, f.Pattern.Line, f.Problem))
	label := "nearest"
	if f.Matched {
		label = "matched"
	}
	for _, l := range f.Evidence {
		fmt.Fprintf(&b, "\n    %s: %s", label, yamltree.Flow(lineNode(l)))
	}
	return b.String()
}

// lineNode spells a line as the pattern that would match it.
func lineNode(l journal.Line) *node {
	n := &node{Kind: yamltree.Map}
	n.Set("tick", literal(fmt.Sprint(l.Tick)))
	n.Set("event", quoted(l.Event))
	for _, f := range l.Fields {
		n.Set(f.Name, Condition{Field: f}.node())
	}
	return n
}

// Check returns the checks that the lines of a whole run fail.
func (s *Scenario) Check(lines []journal.Line) []Failure {
	var failures []Failure
	index := lineIndex{lines: lines, by: map[string]map[string][]int{}}
	for _, p := range s.Expect {
		count, evidence := index.matches(p)
		if p.Count == nil && count > 0 || p.Count != nil && p.Count.accepts(strconv.Itoa(count)) {
			continue
		}
		if count == 0 && len(failures) < maxSearches {
			evidence = nearest(p, lines)
		}
		failures = append(failures, Failure{s.File, p, fmt.Sprintf("expected %v, but %s", p, tally(count)), count > 0, evidence})
	}
	for _, p := range s.Never {
		if count, evidence := index.matches(p); count > 0 {
			failures = append(failures, Failure{s.File, p, fmt.Sprintf("expected never %v, but %s", p, tally(count)), true, evidence})
		}
	}
	return failures
}

func tally(count int) string {
	switch count {
	case 0:
		return "no event matches"
	case 1:
		return "1 event matches"
	}
	return fmt.Sprintf("%d events match", count)
}

// lineIndex keeps many checks of a long run from each reading all of it.
type lineIndex struct {
	lines []journal.Line
	by    map[string]map[string][]int // field, value, lines; a field is added on first use
}

func (x lineIndex) with(field, value string) []int {
	if x.by[field] == nil {
		x.by[field] = map[string][]int{}
		for i, l := range x.lines {
			if v, ok := l.Get(field); ok {
				x.by[field][v] = append(x.by[field][v], i)
			}
		}
	}
	return x.by[field][value]
}

// candidates returns the shortest list of lines that holds every match.
func (x lineIndex) candidates(p Pattern) []int {
	var lists [][]int
	for _, c := range p.Conditions {
		if !c.isRange() {
			lists = append(lists, x.with(c.Name, c.Value))
		}
	}
	if lists != nil {
		return slices.MinFunc(lists, func(a, b []int) int { return cmp.Compare(len(a), len(b)) })
	}
	all := make([]int, len(x.lines))
	for i := range all {
		all[i] = i
	}
	return all
}

func (x lineIndex) matches(p Pattern) (count int, first []journal.Line) {
	for _, i := range x.candidates(p) {
		if p.Matches(x.lines[i]) {
			if count++; count <= maxEvidence {
				first = append(first, x.lines[i])
			}
		}
	}
	return count, first
}

// nearest returns the lines that are most like a pattern, the best first.
func nearest(p Pattern, lines []journal.Line) []journal.Line {
	type scored struct {
		line       journal.Line
		likeness   int
		ticksApart float64
	}
	tick, _ := p.condition("tick")
	wanted, timed := parseReal(cmp.Or(tick.Value, tick.Min, tick.Max))
	var best []scored
	for _, l := range lines {
		s := scored{line: l, likeness: likeness(p, l)}
		if s.likeness <= 0 {
			continue
		}
		if timed {
			s.ticksApart = max(float64(l.Tick)-wanted, wanted-float64(l.Tick))
		}
		best = append(best, s)
		slices.SortStableFunc(best, func(a, b scored) int {
			return cmp.Or(cmp.Compare(b.likeness, a.likeness), cmp.Compare(a.ticksApart, b.ticksApart))
		})
		best = best[:min(len(best), maxEvidence)]
	}
	evidence := make([]journal.Line, len(best))
	for i, s := range best {
		evidence[i] = s.line
	}
	return evidence
}

func likeness(p Pattern, l journal.Line) int {
	score := 0
	for _, c := range p.Conditions {
		switch {
		case !c.holds(l):
		case c.Name == "event":
			score += 5
		default:
			score += 3
		}
	}
	if !p.concerns(l) {
		score -= 2
	} else if score > 0 && l.Event == "denied" {
		score++ // often the reason why something else did not happen
	}
	return score
}
