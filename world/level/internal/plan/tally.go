package plan

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

const (
	maxLabelsShown = 20
	maxLabelLength = 60
)

// Notice is the wording of a warning: a verb, the thing counted, and the rest.
type Notice struct{ Verb, Noun, Rest string }

// Skipped returns the notice for things that are left out.
func Skipped(noun, why string) Notice { return Notice{"skipped", noun, why} }

// Tally counts what a reader left out or changed, so that a thousand of a sort make one warning.
type Tally struct {
	order  []Notice
	counts map[Notice]map[string]int
}

// Count adds n things to a warning. The label, which may be empty, says which they are.
func (t *Tally) Count(notice Notice, label string, n int) {
	if n == 0 {
		return
	}
	if t.counts == nil {
		t.counts = map[Notice]map[string]int{}
	}
	if t.counts[notice] == nil {
		t.counts[notice] = map[string]int{}
		t.order = append(t.order, notice)
	}
	t.counts[notice][label[:min(len(label), 4*maxLabelLength)]] += n
}

// Lines returns one warning for each notice.
func (t *Tally) Lines() []string {
	var lines []string
	for _, notice := range t.order {
		total := 0
		for _, n := range t.counts[notice] {
			total += n
		}
		noun := notice.Noun
		if total != 1 {
			noun += "s"
		}
		line := fmt.Sprintf("%s %d %s %s", notice.Verb, total, noun, notice.Rest)
		if labels := List(t.counts[notice]); labels != "" {
			line += ": " + labels
		}
		lines = append(lines, line)
	}
	return lines
}

// List quotes names, the commonest first, each with its count if that is over one.
func List(counts map[string]int) string {
	labels := slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b))
	})
	labels = slices.DeleteFunc(labels, func(label string) bool { return label == "" })
	var shown []string
	for _, label := range labels[:min(len(labels), maxLabelsShown)] {
		text := fmt.Sprintf("%.*q", maxLabelLength, label)
		if counts[label] > 1 {
			text += fmt.Sprintf(" (%d)", counts[label])
		}
		shown = append(shown, text)
	}
	if more := len(labels) - len(shown); more > 0 {
		shown = append(shown, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(shown, ", ")
}
