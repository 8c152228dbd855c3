package journal

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/latchkey/latchkey/replay/internal/quote"
)

// Sentence says what the line reports, in words that are safe for a terminal.
func (l Line) Sentence() string {
	sentence := fill(l.wording(), l)
	if l.is("immediate") && strings.HasPrefix(l.Event, "door_") {
		sentence += " (no animation)"
	}
	if l.is("predicted") {
		sentence += " (predicted)"
	}
	for _, f := range l.Fields {
		if strings.Contains(f.Name, ".") && f.IsText {
			sentence += ", " + f.Name + " " + quote.Text(f.Value)
		} else if strings.Contains(f.Name, ".") {
			sentence += ", " + f.Name + " " + f.Value
		}
	}
	if client, ok := l.Get("client"); ok {
		return "[" + quote.Terminal(client) + "'s client] " + sentence
	}
	return sentence
}

// fill replaces each {field} of a wording. What it puts in is not read again.
func fill(wording string, l Line) string {
	var b strings.Builder
	for {
		before, rest, found := strings.Cut(wording, "{")
		b.WriteString(before)
		if !found {
			return b.String()
		}
		var name string
		name, wording, _ = strings.Cut(rest, "}")
		if value, _ := l.Get(name); name == "text" || name == "display" {
			b.WriteString(quote.Text(value))
		} else {
			b.WriteString(quote.Terminal(value))
		}
	}
}

func (l Line) is(name string) bool {
	value, _ := l.Get(name)
	return value == "true"
}

func (l Line) has(name string) bool {
	_, ok := l.Get(name)
	return ok
}

func (l Line) either(name, yes, no string) string {
	if l.is(name) {
		return yes
	}
	return no
}

func (l Line) wording() string {
	switch l.Event {
	case "door_opened":
		return "{target} " + l.either("immediate", "is open", "opens") + l.cause()
	case "door_closed":
		return "{target} " + l.either("immediate", "is shut", "closes") + l.cause()
	case "barrier_on":
		return "{target}'s barrier seals the doorway"
	case "barrier_off":
		return "{target}'s barrier drops"
	case "colliders_on":
		return "{target} is solid again"
	case "colliders_off":
		return "{target} is intangible while it moves"
	case "noise":
		return "{target} is heard within {radius} m"
	case "alerted":
		return "{actor} hears {target}"
	case "denied":
		return l.denial()
	case "flooding":
		return "{actor} is flooding the server with requests"
	case "sign_written":
		return "{target} " + l.reading()
	case "transferred":
		return "{target} changes hands"
	case "switch_shot":
		return "{target} is hit and fires"
	case "shot_stopped":
		return "{target} stops the shot"
	case "storage_opened":
		return "{actor} opens {target}"
	case "storage_closed":
		return "{actor} no longer holds {target}"
	case "dressed":
		if l.has("actor") {
			return "{actor} dresses {target}"
		}
	case "granted":
		return "player {player} is now a guest of {target}"
	case "revoked":
		return "player {player} is no longer a guest of {target}"
	case "code_changed":
		return "{target} has a new code"
	case "switch_pressed":
		return "{target} is pressed"
	case "lock_jammed":
		return "{target} takes no more codes for now"
	case "component_added":
		return "{target} has {component}"
	case "component_changed":
		return "{target}'s {component} changes"
	case "component_removed":
		return "{target} no longer has {component}"
	case "corrected":
		return "the prediction for {target} was out by [{x}, {y}, {z}]"
	case "appeared", "actor_appeared":
		return "{target} comes into view"
	case "vanished", "actor_vanished":
		return "{target} is " + l.either("destroyed", "destroyed", "gone from view")
	case "accepted":
		return "the server grants the request"
	case EventState:
		return l.state()
	case EventEnd:
		return "the state hash is {hash}"
	}
	return "{target} is {event}"
}

func (l Line) cause() string {
	cause, _ := l.Get("cause")
	switch {
	case cause == "":
		return ""
	case cause == "request":
		return " at {actor}'s request"
	case cause == "host":
		return " at the host's command"
	case cause == "link":
		return " with the door it is linked to"
	case cause == "switch":
		return " by a switch"
	case l.has("actor"):
		return " by its {cause}, for {actor}"
	}
	return " by its {cause}"
}

func (l Line) denial() string {
	who := "the host"
	if l.has("actor") {
		who = "{actor}"
	} else if l.has("client") {
		who = "the request"
	}
	if l.has("target") {
		return who + " is refused at {target}: {reason}"
	}
	return who + " is refused: {reason}"
}

func (l Line) reading() string {
	text, _ := l.Get("text")
	if text == "" {
		return "is blank"
	}
	if display, ok := l.Get("display"); ok && display != text {
		return "reads {text}, shown as {display}"
	}
	return "reads {text}"
}

func (l Line) state() string {
	if !l.is("known") {
		return "{target} is gone or unseen"
	}
	if l.has("alive") {
		return "{target} is at [{x}, {y}, {z}]" + l.either("alive", "", ", dead")
	}
	lock := l.either("locked", "locked", "unlocked") + l.unlessZero("owner") + l.unlessZero("group")
	switch {
	case l.has("text"):
		return "{target} " + l.reading() + ", " + lock
	case l.has("open"):
		return "{target} is " + l.pose() + l.either("bolted", ", bolted", "") +
			", barrier " + l.either("barrier", "on", "off") + ", colliders " + l.either("colliders", "on", "off") +
			", " + lock + l.unlessZero("occupants")
	}
	return "{target} is " + lock
}

func (l Line) unlessZero(name string) string {
	if value, _ := l.Get(name); value == "0" {
		return ""
	}
	return ", " + name + " {" + name + "}"
}

func (l Line) pose() string {
	value, _ := l.Get("progress")
	if value == l.either("open", "1", "0") {
		return l.either("open", "open", "shut")
	}
	progress, _ := strconv.ParseFloat(value, 64) // written by Line.number
	return fmt.Sprintf("%s (%.0f%% open)", l.either("open", "opening", "closing"), 100*progress)
}
