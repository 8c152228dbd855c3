package playground

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/cmd/sim/internal/view"
	"github.com/latchkey/latchkey/replay"
	"github.com/latchkey/latchkey/replay/tooling"
	"github.com/latchkey/latchkey/world"
)

const (
	front   world.ID = 1
	oneDoor          = `objects: [{id: front, kind: door, at: [0, 0, 0]}]`
)

func TestATabIsAStrangerUntilItJoinsTheGroup(t *testing.T) {
	g := start(t, `objects: [{id: front, kind: door, at: [0, 0, 0], locked: true, owner: 1001, group: 18446744073709551615}]`)
	guest := g.enter()
	assert.Equal(t, prompt{Target: front, Action: "toggle", Open: true, Answer: "locked"}, guest.latest.Prompt)

	g.say(guest, `{"identity": {"name": " Ada ", "group": "18446744073709551615"}}`)
	g.step()
	assert.Equal(t, "allowed", guest.latest.Prompt.Answer)
	assert.Equal(t, "Ada", guest.me().Name)
}

func TestARequestPacketOpensADoorForEveryTab(t *testing.T) {
	g := start(t, oneDoor)
	opener, witness := g.enter(), g.enter()
	_, err := opener.replica.Submit(world.Request{Action: world.ActionToggle, Target: front, Open: true})
	require.NoError(t, err)
	g.until("the door is open", witness.sawDoorOpen)
	assert.Contains(t, witness.server, "front opens at guest 1's request")
}

func TestNoHeadingWalksFasterOrThroughADoor(t *testing.T) {
	g := start(t, oneDoor)
	guest := g.enter()
	require.Equal(t, view.Vec{0, 0, -1000}, guest.me().At)

	g.say(guest, `{"walk": [0, 127]}`)
	g.step()
	assert.Equal(t, view.Vec{0, 0, -900}, guest.me().At)
	for range 50 {
		g.step()
	}
	assert.InDelta(t, -505, int(guest.me().At[2]), 5)

	g.say(guest, `{"go": [2147483647, 2147483647, -1000]}`)
	g.step()
	assert.Equal(t, []world.Length{100, 0}, []world.Length{guest.me().At[0], guest.me().At[1]})
}

func TestAShotAtASwitchOpensItsDoor(t *testing.T) {
	g := start(t, `objects: [{id: front, kind: door, at: [0, 0, 0]}, {id: panel, kind: switch, at: [9, 0, -1], targets: [front]}]`)
	guest := g.enter()
	g.say(guest, `{"shoot": [9000, 250, -1000]}`)
	g.step()
	assert.Equal(t, []shot{{view.Vec{0, 1200, -1000}, view.Vec{9000, 250, -1000}}}, guest.latest.Shots)
	assert.Contains(t, guest.server, "front opens by a switch")
}

func TestLossAndLatencyAreEachTabsOwn(t *testing.T) {
	g := start(t, oneDoor+"\nsteps: [{tick: 10, do: open, target: front}]")
	near, far, cutOff := g.enter(), g.enter(), g.enter()
	g.say(far, `{"network": {"latency": 200}}`)
	g.say(cutOff, `{"network": {"loss": 100}}`)

	g.until("the near tab sees it", near.sawDoorOpen)
	assert.Equal(t, world.Tick(10), near.latest.Tick)
	g.until("the far tab sees it", far.sawDoorOpen)
	assert.Equal(t, world.Tick(20), far.latest.Tick)
	assert.False(t, cutOff.sawDoorOpen())

	g.say(cutOff, `{"network": {}}`)
	g.until("the loss is repaired", cutOff.sawDoorOpen)
}

func TestStepsSpawnAndRestoreAroundTheTabs(t *testing.T) {
	g := start(t, oneDoor+`
steps:
  - {tick: 3, do: spawn, object: {id: board, kind: sign, at: [5, 0, 0], text: "<color=red><b>Hi</b></color> <img>"}}
  - {tick: 5, do: restore}
  - {tick: 7, do: open, target: front}`)
	guest := g.enter()
	g.until("the door opens", guest.sawDoorOpen)
	assert.Equal(t, world.Tick(7), guest.latest.Tick)
	want := []view.Span{{Text: "Hi", Styles: []string{"bold"}, Color: "#ff0000ff"}, {Text: " <img>"}}
	require.Len(t, guest.signs, 1)
	assert.Equal(t, want, guest.signs[0].Spans)
	assert.Equal(t, guest.signs, g.enter().signs)
}

func TestAStalledTabLeavesAndTheOthersPlayOn(t *testing.T) {
	g := start(t, oneDoor)
	stalled, lively := g.enter(), g.enter()
	require.Contains(t, lively.actors, stalled.you)
	// A walker with many keys makes long news, which fills the kernel's buffers sooner.
	keys := make([]string, 30)
	for i := range keys {
		keys[i] = fmt.Sprintf(`"%d%s"`, i, strings.Repeat("<", 120))
	}
	g.say(stalled, `{"identity": {"keys": [`+strings.Join(keys, ",")+`]}}`)
	g.say(stalled, `{"walk": [-1, 0]}`)
	g.abandon(stalled)
	g.until("its actor has gone", func() bool { return len(lively.actors) == 1 })
	assert.Contains(t, lively.actors, lively.you)
}

func TestWhatThePageNeverSendsClosesThatTabAlone(t *testing.T) {
	g := start(t, oneDoor)
	witness := g.enter()
	for _, message := range []string{`{`, `{}`, `{"walk": [1000, 0]}`, `{"network": {"loss": 101}}`, `{"network": {"latency": 1001}}`} {
		guest := g.enter()
		g.abandon(guest)
		guest.Say(message)
		assert.Contains(t, guest.Closing().Reason, "bad message", message)
	}
	guest := g.enter()
	g.abandon(guest)
	require.NoError(t, guest.Write(t.Context(), websocket.MessageBinary, []byte{0x81}))
	g.say(guest, `{"walk": [0, 0]}`)
	g.step()
	assert.Equal(t, websocket.StatusPolicyViolation, guest.Closing().Code)
	g.until("their actors have gone", func() bool { return len(witness.actors) == 1 })
}

func TestARecordingReplaysAndNamesThePlayers(t *testing.T) {
	g := start(t, oneDoor)
	var file bytes.Buffer
	recorder, err := g.Record(&file)
	require.NoError(t, err)
	guest := g.enter()
	g.say(guest, `{"identity": {"name": "Ada", "keys": ["brass"]}}`)
	g.say(guest, `{"walk": [1, 0]}`)
	g.step()
	require.NoError(t, recorder.Close())

	player, err := replay.NewPlayer(bytes.NewReader(file.Bytes()))
	require.NoError(t, err)
	require.NoError(t, player.Seek(2))
	ada, _ := player.World().Actor(guest.you)
	assert.Equal(t, guest.me().At.World(), ada.At)
	assert.Equal(t, "Ada", player.Info().Names[guest.you])
}

func TestPlayersArriveApartAndOnTheAnchorsSideOfAWall(t *testing.T) {
	s := parse(t, `
objects: [{id: wall, kind: wall, at: [0, 0, 0.6], size: [100, 3, 0.2]}]
actors: [{id: zombie, class: npc, at: [50, 0, 50]}, {id: ada, at: [0, 0, 0]}]`)
	w, err := tooling.Build(s)
	require.NoError(t, err)
	spots := []world.Vec{{}}
	for range 32 {
		spot := freeSpot(w, anchorOf(s, 0), 0)
		assert.LessOrEqual(t, spot.Z, 100*world.Millimeter)
		assert.Less(t, max(spot.X, -spot.X, -spot.Z), 10*world.Meter)
		assert.False(t, slices.ContainsFunc(spots, func(other world.Vec) bool { return tooling.Toward(spot, other, 800) == other }))
		_, err := w.AddActor(world.Actor{At: spot})
		require.NoError(t, err)
		spots = append(spots, spot)
	}
}

func TestWithNoPlayerTheAnchorIsBeforeTheFirstDoor(t *testing.T) {
	assert.Equal(t, world.Meters(9, 2, 20), anchorOf(parse(t, `
objects: [{id: note, kind: note, at: [0, 0, 0]}, {id: door, kind: door, at: [10, 2, 20], yaw: 90}]`), 0))
	assert.Equal(t, world.Vec{}, anchorOf(parse(t, `name: nothing`), 0))
}
