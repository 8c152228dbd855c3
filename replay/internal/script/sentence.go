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
	actor, target := names.Of(s.Actor), names.Of(s.Target)
	if wish := s.wish(names); wish != "" {
		return quote.Terminal(actor + when(s.Remote, "'s client") + " asks to " + wish + when(s.Code != "", ", with a code"))
	}
	return quote.Terminal(s.command(names, actor, target))
}

func (s *Step) wish(names journal.Names) string {
	target := names.Of(s.Target)
	switch s.Do {
	case Toggle:
		return when(s.Open, "open ") + when(!s.Open, "close ") + target
	case Write:
		return "write " + excerpt(s.Text) + " on " + target
	case OpenStorage:
		return "open " + target
	case CloseStorage:
		return "close " + target
	case Dress:
		return "dress " + target
	case Build:
		return "build " + s.creation(names)
	}
	return ""
}

func (s *Step) command(names journal.Names, actor, target string) string {
	switch s.Do {
	case Bolt:
		return "the host bolts " + target + when(s.Open, " open")
	case SetText:
		return "the host writes " + excerpt(s.Text) + " on " + target
	case SetKey, SetCode:
		return "the host changes " + target + "'s " + strings.TrimPrefix(string(s.Do), "set_")
	case Spawn:
		return "the host spawns " + s.creation(names)
	case Place:
		return actor + " is put at " + spot(s.To)
	case Move, Walk:
		return fmt.Sprintf("%s %ss toward %s", actor, s.Do, spot(s.To))
	case Kill, Revive, Update:
		return fmt.Sprintf("the host %ss %s", s.Do, actor)
	case Shoot:
		return "a shot flies from " + spot(s.From) + " toward " + spot(s.To)
	case Join:
		return actor + "'s client connects over " + s.Network.String() + when(s.Filter, ", filtering profanity")
	case SetNetwork:
		return actor + "'s client now has " + s.Network.String()
	case Hook:
		return "the host's hooks " + s.policy() + " " + target
	case Restore:
		return "the host saves the world and restores it"
	case Leave:
		return actor + "'s client disconnects"
	}
	return fmt.Sprintf("the host %ss %s", s.Do, target)
}

func (s *Step) policy() string {
	switch {
	case s.Veto:
		return "veto requests for"
	case s.Rewrite != nil:
		return "put " + excerpt(*s.Rewrite) + " for what is written on"
	}
	return "allow requests for"
}

func (s *Step) creation(names journal.Names) string {
	return fmt.Sprintf("the %v %s at %s", s.Object.Kind, names.Of(s.Object.ID), spot(s.Object.At))
}

// String describes the link in words.
func (n Network) String() string {
	percent := func(c Chance) string { return formatReal(float64(c)/float64(Certain/100)) + "%" }
	faults := when(n.Loss > 0, ", "+percent(n.Loss)+" loss") + when(n.Duplicate > 0, ", "+percent(n.Duplicate)+" duplicates") +
		when(n.Latency > 0, ", "+n.Latency.String()+" latency") + when(n.Jitter > 0, ", "+n.Jitter.String()+" jitter")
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
