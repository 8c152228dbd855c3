// Package journal turns events and states into the lines that people and
// programs read. Equal events and names give equal bytes, live or replayed.
package journal

import (
	"math"
	"strconv"
	"strings"

	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/replay/internal/quote"
	"github.com/latchkey/latchkey/world"
)

// Names gives objects and actors their names.
type Names map[world.ID]string

// Of returns an id's name, or one such as "#7" if it has none.
func (n Names) Of(id world.ID) string {
	if name, ok := n[id]; ok {
		return name
	}
	return "#" + strconv.FormatUint(uint64(id), 10)
}

// Line is one entry of the event stream.
type Line struct {
	Tick   world.Tick
	Event  string
	Fields []Field // the rest, in printing order
}

// Field is a named value of a [Line].
type Field struct {
	Name   string
	Value  string // the text, or the JSON literal of a number or a boolean
	IsText bool
}

// Get returns the value of a field, tick and event included.
func (l Line) Get(name string) (value string, ok bool) {
	switch name {
	case "tick":
		return strconv.FormatInt(int64(l.Tick), 10), true
	case "event":
		return l.Event, true
	}
	for _, f := range l.Fields {
		if f.Name == name {
			return f.Value, true
		}
	}
	return "", false
}

// AppendJSON appends the line as one JSON object, with no line break.
func (l Line) AppendJSON(dst []byte) []byte {
	dst = strconv.AppendInt(append(dst, `{"tick":`...), int64(l.Tick), 10)
	dst = quote.AppendJSON(append(dst, `,"event":`...), l.Event)
	for _, f := range l.Fields {
		dst = append(quote.AppendJSON(append(dst, ','), f.Name), ':')
		if f.IsText {
			dst = quote.AppendJSON(dst, f.Value)
		} else {
			dst = append(dst, f.Value...)
		}
	}
	return append(dst, '}')
}

func (l *Line) text(name, value string) {
	l.Fields = append(l.Fields, Field{Name: name, Value: value, IsText: true})
}

func (l *Line) literal(name, value string) {
	l.Fields = append(l.Fields, Field{Name: name, Value: value})
}

func (l *Line) flag(name string, value bool) { l.literal(name, strconv.FormatBool(value)) }

func (l *Line) whole(name string, value uint64) { l.literal(name, strconv.FormatUint(value, 10)) }

// number rounds to six places, so that 0.4 prints and matches as 0.4.
func (l *Line) number(name string, value float64) {
	l.literal(name, strconv.FormatFloat(math.Round(value*1e6)/1e6, 'f', -1, 64))
}

func (l *Line) point(at world.Vec) {
	l.number("x", at.X.Meters())
	l.number("y", at.Y.Meters())
	l.number("z", at.Z.Meters())
}

// Present is the one field that a line shows of a component that has none.
const Present = "present"

// AddComponentField adds a field of a game's component to a state line, given as package schema describes it.
func (l *Line) AddComponentField(name, value string) {
	switch {
	case store.IsOurs(name):
	case !strings.Contains(name, "."):
		l.flag(name+"."+Present, true)
	case strings.HasPrefix(value, `"`):
		text, _ := strconv.Unquote(value)
		l.text(name, text)
	default:
		l.literal(name, value)
	}
}

func (l *Line) id(name string, id world.ID, names Names) {
	if id != 0 {
		l.text(name, names.Of(id))
	}
}
