package script

import (
	"fmt"
	"strings"

	"github.com/latchkey/latchkey/replay/internal/journal"
	"github.com/latchkey/latchkey/replay/internal/quote"
	"github.com/latchkey/latchkey/world"
)

// Sentence says what the step does, safe for a terminal. It never shows a code.
func (s *Step) Sentence(names journal.Names) string {
	components := s.Component
	for i, v := range s.With {
		components += when(i > 0, " and ") + v.Name()
	}
	return quote.Terminal(strings.NewReplacer(
		"{actor}", names.Of(s.Actor), "{target}", names.Of(s.Target), "{text}", excerpt(given(s.Rewrite, s.Text)),
		"{from}", spot(s.From), "{to}", spot(s.To), "{network}", s.Network.String(),
		"{object}", fmt.Sprintf("the %v %s at %s", s.Object.Kind, names.Of(s.Object.ID), spot(s.Object.At)),
		"{player}", fmt.Sprint(s.Player), "{blueprint}", s.Blueprint, "{components}", components,
	).Replace(tables().verbs[s.Do].wording(s)))
}

// wording returns a step's sentence, with the blanks that [Step.Sentence] fills.
type wording func(*Step) string

func says(sentence string) wording { return func(*Step) string { return sentence } }

func either(holds func(*Step) bool, yes, no string) wording {
	return func(s *Step) string { return when(holds(s), yes) + when(!holds(s), no) }
}

func asks(wish wording) wording {
	return func(s *Step) string {
		return "{actor}" + when(s.Remote, "'s client") + " asks to " + wish(s) + when(s.Code != "", ", with a code")
	}
}

func joins(s *Step) string {
	c := s.Connection
	return "{actor}'s client connects" + when(c.Reliable, " reliably") + when(c.Protocol == 1, " in protocol 1") + " over {network}" +
		when(c.Predict, ", predicting") + when(s.Filter, ", filtering profanity")
}

func hooks(s *Step) string {
	switch {
	case s.Veto:
		return "the host's hooks veto requests for {target}"
	case s.Rewrite != nil:
		return "the host's hooks put {text} for what is written on {target}"
	}
	return "the host's hooks allow requests for {target}"
}

func vetoes(verdict string) wording {
	return func(s *Step) string {
		return "the host's hook " + verdict + " every " + when(s.Action != 0, s.Action.String()+" ") + "request" +
			when(s.Actor != 0, " by {actor}") + when(s.Target != 0, " for {target}")
	}
}

// String describes the link in words.
func (n Network) String() string {
	percent := func(c Chance) string { return formatReal(float64(c)/float64(Certain/100)) + "%" }
	faults := when(n.Loss > 0, ", "+percent(n.Loss)+" loss") + when(n.Duplicate > 0, ", "+percent(n.Duplicate)+" duplicates") +
		when(n.Latency > 0, ", "+n.Latency.String()+" latency") + when(n.Jitter > 0, ", "+n.Jitter.String()+" jitter") +
		when(n.MaxBytes > 0, fmt.Sprintf(", %d bytes to a packet", n.MaxBytes)) + when(n.Interval > 0, ", a packet every "+n.Interval.String())
	if faults == "" {
		return "a perfect link"
	}
	return "a link with" + faults[1:]
}

func spot(v world.Vec) string {
	return fmt.Sprintf("[%s, %s, %s]", formatReal(v.X.Meters()), formatReal(v.Y.Meters()), formatReal(v.Z.Meters()))
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}
