package systems

import (
	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/markup"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
)

// write takes a player's text through the lock, the checks, the host's hook and the checks again.
func (v *validation) write() components.Reason {
	if reason := v.tryLock(); reason != components.Allowed {
		return reason
	}
	text, reason := checkText(v.s, v.target.Kind(), v.request.Text)
	if reason != components.Allowed {
		return reason
	}
	verdict := v.rewritten(text)
	if !verdict.Allow {
		return components.ReasonVetoed
	}
	if text, reason = checkText(v.s, v.target.Kind(), verdict.Text); reason != components.Allowed || v.dryRun {
		return reason
	}
	writeSign(v.s, v.target, text, v.request.Actor)
	return components.Allowed
}

// setText is the host's write: the same checks, with no lock and no hook.
func setText(s *server.State, o store.Object, text string) components.Reason {
	text, reason := checkText(s, o.Kind(), text)
	if reason == components.Allowed && text != o.Text() {
		writeSign(s, o, text, 0)
	}
	return reason
}

func checkText(s *server.State, kind components.Kind, text string) (string, components.Reason) {
	if len(text) > server.MaxTextBytes {
		return "", components.ReasonTooLong
	}
	return markup.Check(text, kind == components.KindNote, s.Rules.Text)
}

func writeSign(s *server.State, o store.Object, text string, author components.ID) {
	o.Touch()
	o.SetText(text)
	s.Emit(components.Event{Kind: components.EventSignWritten, Target: o.ID(), Actor: author, Text: text})
}
