package journal_test

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/latchkey/latchkey/replay/internal/journal"
	"github.com/latchkey/latchkey/world"
)

var (
	names  = journal.Names{1: "front", 2: "ada"}
	server = journal.Source{Names: names}
	client = journal.Source{Names: names, Client: 2, Display: strings.ToUpper}
)

func TestEachLineHasItsFieldsEvenWhenZero(t *testing.T) {
	event := func(kind world.EventKind, actor world.ID) world.Event {
		return world.Event{Tick: 3, Kind: kind, Target: 1, Actor: actor, Cause: world.CauseHost, Reason: world.ReasonBolted}
	}
	var ada world.ActorState
	ada.ID, ada.At = 2, world.Meters(-0.45, 0, 1e6)
	for want, line := range map[string]journal.Line{
		`"door_opened","target":"front","cause":"host"`:                                server.Event(event(world.EventDoorOpened, 0)),
		`"door_closed","target":"front","cause":"host","actor":"ada"`:                  server.Event(event(world.EventDoorClosed, 2)),
		`"door_opened","client":"ada","target":"front","immediate":false`:              client.Event(event(world.EventDoorOpened, 0)),
		`"noise","target":"front","radius":0`:                                          server.Event(event(world.EventNoise, 0)),
		`"denied","target":"front","reason":"bolted"`:                                  server.Event(event(world.EventDenied, 0)),
		`"denied","target":"front","actor":"#9","reason":"bolted"`:                     server.Event(event(world.EventDenied, 9)),
		`"flooding","actor":"ada"`:                                                     server.Event(event(world.EventFlooding, 2)),
		`"sign_written","target":"front","text":""`:                                    server.Event(event(world.EventSignWritten, 2)),
		`"dressed","target":"front","actor":"ada"`:                                     server.Event(event(world.EventDressed, 2)),
		`"state","target":"front","known":false`:                                       server.Unknown(3, 1),
		`"state","target":"ada","known":true,"x":-0.45,"y":0,"z":1000000,"alive":true`: server.Actor(3, ada),
		`"state","target":"front","known":true,"locked":false,"owner":18446744073709551615,"group":0,"open":false,` +
			`"bolted":false,"barrier":false,"colliders":false,"progress":0.333333,"occupants":0`: server.Object(3,
			world.ObjectState{ID: 1, Kind: world.Gate, Owner: math.MaxUint64, Progress: 1.0 / 3}),
		`"state","client":"ada","target":"front","known":true,"locked":false,"owner":0,"group":0,"text":"hi","display":"HI",` +
			`"immediate":false`: client.Object(3, world.ObjectState{ID: 1, Kind: world.Note, Text: "hi"}),
		`"end","hash":"00000000000000ff"`: journal.End(3, 255),
	} {
		assert.JSONEq(t, `{"tick":3,"event":`+want+`}`, string(line.AppendJSON(nil)))
		assert.Contains(t, string(line.AppendJSON(nil)), want, "the order is fixed and ids are exact")
	}
}

func TestUsersTextStaysTextInASentence(t *testing.T) {
	source := journal.Source{Names: journal.Names{1: "{text}\x1b[2J"}}
	line := source.Event(world.Event{Kind: world.EventSignWritten, Target: 1, Text: "a\n\u202e{target}"})
	assert.Equal(t, `{text}\x1b[2J reads "a\n\u202e{target}"`, line.Sentence())
}

func TestEverySentenceIsFilledIn(t *testing.T) {
	for _, line := range append(journal.Specimens(false), journal.Specimens(true)...) {
		assert.NotRegexp(t, `^ | $|  |[{}]`, line.Sentence(), line.Event)
	}
}

func TestAClientIsNotToldWhoDressedAMannequin(t *testing.T) {
	assert.Equal(t, "[ada's client] front is dressed", client.Event(world.Event{Kind: world.EventDressed, Target: 1}).Sentence())
}
